//! cpu_submit here is the CPU time per frame summed over the engine's own threads: events, update,
//! draw, wgpu and present. lavapipe shades and rasterises on threads of its own.
#[path = "../../common/bench.rs"]
mod bench;

use bench::{Args, H, MAP, Recorder, TILE, View, W};
use shortfuse::prelude::*;

const SCENES: &[&str] = &[
    "sprites",
    "sprites-offscreen",
    "sprites-zero",
    "mixed",
    "mixed-atlas",
    "sorted",
    "tiles",
    "tiles-chunked",
];

/// `bench::Mover`, with its tint in the engine's own colour type.
struct Mover {
    at: Vec2,
    velocity: Vec2,
    tint: Color,
}

enum Scene {
    Sprites {
        images: Vec<Sprite>,
        movers: Vec<Mover>,
        size: Vec2,
    },
    Sorted {
        images: Vec<Sprite>,
        movers: Vec<Mover>,
    },
    Tiles {
        layers: [Grid<Tile>; 2],
        view: View,
    },
}

struct Peer {
    scene: Scene,
    camera: Camera,
    recorder: Recorder,
    threads: Vec<i32>,
}

fn load(args: &Args, ctx: &mut Context) -> Result<Peer> {
    let scene = if args.scene.starts_with("tiles") {
        let tiles = ctx.assets.sheet("tiles.png", TILE as u16, TILE as u16)?;
        let layers = bench::map().map(|cells| {
            let tile = |cell: IVec2| cells[cell.y as usize * MAP + cell.x as usize].checked_sub(1);
            let mut grid = Grid::default();
            grid.fill(Area::at(IVec2::ZERO, IVec2::splat(MAP as i32)), |cell| {
                tile(cell).map_or(Tile::EMPTY, |index| tiles.frame(index.into()).into())
            });
            grid
        });
        Scene::Tiles {
            layers,
            view: View::new(args.n),
        }
    } else {
        let images = (0..args.textures())
            .map(|i| ctx.assets.sprite(&format!("sprite{i}.png")))
            .collect::<Result<_>>()?;
        let movers = bench::movers(args.n)
            .iter()
            .map(|m| Mover {
                at: m.pos.into(),
                velocity: m.vel.into(),
                tint: m.tint.into(),
            })
            .collect();
        let size = Vec2::splat(8.0 * args.sprite_scale());
        if args.scene == "sorted" {
            Scene::Sorted { images, movers }
        } else {
            Scene::Sprites {
                images,
                movers,
                size,
            }
        }
    };
    let mut camera = Camera::new(ctx.screen);
    camera.jump_to(vec2(args.camera_x(), 0.0) + ctx.screen / 2.0 - 4.0);
    Ok(Peer {
        scene,
        camera,
        recorder: Recorder::new(args),
        threads: Vec::new(),
    })
}

impl Game for Peer {
    fn update(&mut self, _: &mut Context) {
        match &mut self.scene {
            Scene::Sprites { movers, .. } | Scene::Sorted { movers, .. } => {
                for m in movers {
                    bench::bounce(&mut m.at.x, &mut m.velocity.x, W);
                    bench::bounce(&mut m.at.y, &mut m.velocity.y, H);
                }
            }
            Scene::Tiles { layers, view } => {
                for (x, y) in view.step() {
                    layers[1].set(ivec2(x as i32, y as i32), Tile::EMPTY);
                }
                self.camera.zoom = W / view.w;
                self.camera
                    .jump_to(vec2(view.x + view.w / 2.0, view.y + view.h / 2.0));
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let mut world = canvas.camera(&self.camera);
        match &self.scene {
            Scene::Sprites {
                images,
                movers,
                size,
            } => {
                for (m, image) in movers.iter().zip(images.iter().cycle()) {
                    world.sprite(*image, m.at).size(*size).tint(m.tint);
                }
            }
            Scene::Sorted { images, movers } => {
                for (m, image) in movers.iter().zip(images.iter().cycle()) {
                    world
                        .sprite(*image, m.at)
                        .tint(m.tint)
                        .rotate(bench::angle(m.at.x))
                        .y_sort();
                }
            }
            Scene::Tiles { layers, .. } => {
                for layer in layers {
                    world.tiles(layer, Vec2::splat(TILE), Color::WHITE);
                }
            }
        }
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
    let app = App::new("peer-shortfuse")
        .window(W as u16, H as u16)
        .uncapped()
        .args([""; 0]);
    let is_windowless = args.is_windowless();
    let load = move |ctx: &mut Context| load(&args, ctx);
    if !is_windowless {
        return app.run(load);
    }
    let mut harness = Harness::new(app, load)?;
    loop {
        harness.step(1).render()?;
    }
}
