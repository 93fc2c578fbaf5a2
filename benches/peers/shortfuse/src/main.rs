//! cpu_submit here is the CPU time per frame summed over the engine's own threads: events, update,
//! draw, wgpu and present. lavapipe shades and rasterises on threads of its own.
#[path = "../../common/bench.rs"]
mod bench;
mod scenes;
mod world;

use bench::{Args, H, Recorder, W};
use scenes::Scene;
use shortfuse::prelude::*;

const SCENES: &[&str] = &[
    "sprites",
    "sprites-offscreen",
    "sprites-zero",
    "mixed",
    "sorted",
    "tiles",
    "text",
    "text-still",
    "polygons",
    "polylines",
    "particles",
    "batch",
    "lights",
    "bloom",
    "heap",
    "terrain",
    "flow",
    "neighbors",
];

struct Peer {
    scene: Box<dyn Scene>,
    recorder: Recorder,
    threads: Vec<i32>,
}

impl Game for Peer {
    fn update(&mut self, _: &mut Context) {
        self.scene.update();
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.scene.draw(canvas);
    }

    fn presented(&mut self) {
        if self.recorder.is_warming_up() {
            self.threads = bench::threads_named(&["shortfuse", "gilrs", "cpal"]);
        }
        self.recorder.presented(
            self.threads
                .iter()
                .map(|&tid| bench::thread_cpu_ms(tid))
                .sum(),
        );
    }
}

fn main() -> Result<()> {
    let args = Args::parse(SCENES);
    let mut app = App::new("peer-shortfuse")
        .window(W as u16, H as u16)
        .uncapped()
        .args([""; 0]);
    match args.scene.as_str() {
        "heap" | "terrain" => return world::bodies(&args, app),
        "flow" => return world::flow(&args),
        "neighbors" => world::neighbors(&args),
        // With a resolution, shapes have hard edges, as the other engines' do.
        "polygons" | "polylines" => app = app.resolution(W as u16, H as u16),
        "bloom" => app = app.resolution(1920, 1080),
        _ => {}
    }
    let is_windowless = args.is_windowless();
    let load = move |ctx: &mut Context| {
        Ok(Peer {
            scene: scenes::load(&args, ctx)?,
            recorder: Recorder::new(&args),
            threads: Vec::new(),
        })
    };
    if !is_windowless {
        return app.run(load);
    }
    let mut harness = Harness::new(app, load)?;
    loop {
        harness.step(1).render()?;
    }
}
