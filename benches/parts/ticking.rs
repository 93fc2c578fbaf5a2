//! What has a state, and draws it.

use crate::{
    FRAME,
    support::{Folder, scene::Stage},
};
use criterion::Criterion;
use shortfuse::prelude::*;

/// One burst, half way through its life.
fn one_burst(bench: &mut Criterion) {
    for count in [100, 1_000_000] {
        let mut particles = Particles::default();
        particles.emit(
            &Burst {
                count,
                ..Burst::DEFAULT
            },
            vec2(640.0, 360.0),
        );
        particles.update(0.2);
        let mut stage = Stage::new(1280, 720);
        let harness = stage.show(move |canvas| canvas.particles(&particles));
        bench.bench_function(&format!("one burst of particles/{count}"), |timer| {
            timer.iter(|| {
                harness.frame(FRAME);
            });
        });
    }
}

struct Sparks {
    particles: Particles,
    count: u32,
}

impl Game for Sparks {
    fn update(&mut self, ctx: &mut Context) {
        let burst = Burst {
            count: self.count / 60,
            life: 0.999..1.0,
            gravity: vec2(0.0, 90.0),
            drag: 1.0,
            color: [Color::WHITE, Color::CLEAR],
            ..Burst::DEFAULT
        };
        self.particles.emit(&burst, ctx.screen / 2.0);
        self.particles.update(ctx.dt);
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.particles(&self.particles);
    }
}

struct Rows {
    menu: Menu,
    count: u32,
}

impl Game for Rows {
    fn update(&mut self, ctx: &mut Context) {
        let mut ui = self.menu.update(ctx);
        for row in 0..self.count {
            ui.slider(format_args!("Row {row}"), &mut 0.5, 0.0..=1.0, 0.1);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.menu(&self.menu);
    }
}

struct Buttons {
    widgets: Widgets,
    count: u32,
}

impl Game for Buttons {
    fn update(&mut self, ctx: &mut Context) {
        let mut ui = self.widgets.update(ctx);
        ui.list(Rect::new(0.0, 0.0, 200.0, 400.0), 2.0, |ui, rows| {
            for row in 0..self.count {
                ui.button(rows.take(18.0), format_args!("Row {row}"))
                    .tooltip("A row");
            }
        });
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.widgets(&self.widgets);
    }
}

struct Scopes {
    count: u32,
}

impl Game for Scopes {
    fn update(&mut self, ctx: &mut Context) {
        for _ in 0..self.count {
            let _scope = ctx.profiler.scope("part");
        }
    }

    fn draw(&self, _: &mut Canvas) {}
}

fn frames<G: Game>(
    bench: &mut Criterion,
    name: &str,
    usual: u32,
    args: &[&str],
    make: fn(u32) -> G,
) {
    for count in [usual, usual * 10] {
        let mut harness =
            Harness::new(App::new("Bench").args(args), move |_| Ok(make(count))).unwrap();
        harness.step(60);
        bench.bench_function(&format!("{name}/{count}"), |timer| {
            timer.iter(|| {
                harness.frame(FRAME);
            });
        });
    }
}

pub fn run(bench: &mut Criterion) {
    frames(bench, "buttons in a list", 100, &[], |count| Buttons {
        widgets: Widgets::default(),
        count,
    });
    frames(bench, "particles", 10_000, &[], |count| Sparks {
        particles: Particles::default(),
        count,
    });
    frames(bench, "menu rows", 12, &[], |count| Rows {
        menu: Menu::new(vec2(640.0, 20.0), 300.0),
        count,
    });
    frames(bench, "scopes", 20, &[], |count| Scopes { count });
    frames(
        bench,
        "scopes, captured",
        20,
        &["--profile", &Folder::new().path("")],
        |count| Scopes { count },
    );
    one_burst(bench);
}
