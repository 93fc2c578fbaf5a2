//! The scenes that draw.

use crate::bench::{self, Args, H, MAP, TILE, View, W};
use shortfuse::prelude::*;

pub trait Scene {
    fn update(&mut self);
    fn draw(&self, canvas: &mut Canvas);
}

/// `bench::Mover`, with its tint in the engine's own colour type.
struct Mover {
    at: Vec2,
    velocity: Vec2,
    tint: Color,
}

fn movers(count: usize) -> Vec<Mover> {
    let convert = |mover: bench::Mover| Mover {
        at: mover.pos.into(),
        velocity: mover.vel.into(),
        tint: mover.tint.into(),
    };
    bench::movers(count).into_iter().map(convert).collect()
}

struct Moving<F> {
    movers: Vec<Mover>,
    draw: F,
}

impl<F: Fn(&mut Canvas, &[Mover])> Scene for Moving<F> {
    fn update(&mut self) {
        for mover in &mut self.movers {
            bench::bounce(&mut mover.at.x, &mut mover.velocity.x, W);
            bench::bounce(&mut mover.at.y, &mut mover.velocity.y, H);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        (self.draw)(canvas, &self.movers);
    }
}

fn moving(count: usize, draw: impl Fn(&mut Canvas, &[Mover]) + 'static) -> Box<dyn Scene> {
    let movers = movers(count);
    Box::new(Moving { movers, draw })
}

struct Tiles {
    layers: [Grid<Tile>; 2],
    view: View,
    camera: Camera,
}

impl Scene for Tiles {
    fn update(&mut self) {
        let view = &mut self.view;
        for (x, y) in view.step() {
            self.layers[1].set(ivec2(x as i32, y as i32), Tile::EMPTY);
        }
        self.camera.zoom = W / view.w;
        self.camera
            .jump_to(vec2(view.x + view.w / 2.0, view.y + view.h / 2.0));
    }

    fn draw(&self, canvas: &mut Canvas) {
        let mut world = canvas.camera(&self.camera);
        for layer in &self.layers {
            world.tiles(layer, Vec2::splat(TILE), Color::WHITE);
        }
    }
}

fn tiles(args: &Args, ctx: &mut Context) -> Result<Box<dyn Scene>> {
    let tiles = ctx.assets.sheet("tiles.png", TILE as u16, TILE as u16)?;
    let layers = bench::map().map(|cells| {
        let tile = |cell: IVec2| cells[cell.y as usize * MAP + cell.x as usize].checked_sub(1);
        let mut grid = Grid::default();
        grid.fill(Area::at(IVec2::ZERO, IVec2::splat(MAP as i32)), |cell| {
            tile(cell).map_or(Tile::EMPTY, |index| tiles.frame(index.into()).into())
        });
        grid
    });
    Ok(Box::new(Tiles {
        layers,
        view: View::new(args.n),
        camera: Camera::new(ctx.screen),
    }))
}

struct Fountain {
    burst: Burst,
    particles: Particles,
}

impl Scene for Fountain {
    fn update(&mut self) {
        self.particles.emit(&self.burst, vec2(W, H) / 2.0);
        self.particles.update(DT);
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.particles(&self.particles);
    }
}

fn fountain(count: usize, image: Sprite) -> Box<dyn Scene> {
    let burst = Burst {
        count: count as u32 / 60,
        sheet: Some(image.into()),
        speed: 100.0..400.0,
        life: 0.999..1.0,
        gravity: vec2(0.0, 200.0),
        size: [8.0, 2.0],
        color: [Color::hex(0xffcc33), Color::hex(0xff0000).faded(0.0)],
        ..Burst::DEFAULT
    };
    let particles = Particles::default();
    let mut fountain = Fountain { burst, particles };
    for _ in 0..60 {
        fountain.update();
    }
    Box::new(fountain)
}

fn text(args: &Args, ctx: &mut Context) -> Result<Box<dyn Scene>> {
    let file = std::fs::read(bench::FONT).at(bench::FONT)?;
    let font = ctx.assets.font_from("sans", file, bench::FONT_PIXELS)?;
    let changes = args.scene == "text";
    Ok(moving(args.n, move |canvas, movers| {
        let frame = if changes { canvas.tick() as usize } else { 0 };
        for (index, mover) in movers.iter().enumerate() {
            canvas
                .text(bench::label(index, frame), mover.at)
                .font(font)
                .tint(mover.tint);
        }
    }))
}

fn lights(count: usize) -> Box<dyn Scene> {
    let rect = |[x, y, width, height]: [f32; 4]| Rect::new(x, y, width, height);
    let rocks: Vec<Rect> = bench::rocks().into_iter().map(rect).collect();
    moving(count, move |canvas, movers| {
        canvas.clear(Color::hex(0x808080));
        for mover in movers {
            canvas
                .lamp(mover.at, bench::LAMP_RADIUS, mover.tint.faded(0.5))
                .blocked_by(&rocks);
        }
        canvas.lighting(Color::BLACK);
        for &rock in &rocks {
            canvas.rect(rock, Color::hex(0x333333));
        }
    })
}

pub fn load(args: &Args, ctx: &mut Context) -> Result<Box<dyn Scene>> {
    let images: Vec<Sprite> = (0..args.textures())
        .map(|i| ctx.assets.sprite(&format!("sprite{i}.png")))
        .collect::<Result<_>>()?;
    let image = images[0];
    // The other engines place a sprite by its corner.
    let mut camera = Camera::new(ctx.screen);
    camera.jump_to(vec2(args.camera_x(), 0.0) + ctx.screen / 2.0 - 4.0);
    let star = |mover: &Mover| bench::star(mover.at.into()).map(Vec2::from);
    let count = args.n;
    Ok(match args.scene.as_str() {
        "tiles" => tiles(args, ctx)?,
        "text" | "text-still" => text(args, ctx)?,
        "particles" => fountain(count, image),
        "lights" => lights(count),
        "polygons" => moving(count, move |canvas, movers| {
            for mover in movers {
                canvas.polygon(&star(mover), mover.tint);
            }
        }),
        "polylines" => moving(count, move |canvas, movers| {
            for mover in movers {
                let opaque = Color {
                    a: 255,
                    ..mover.tint
                };
                canvas.polyline(&star(mover), bench::LINE_WIDTH, opaque);
            }
        }),
        "batch" => {
            let batch = ctx.batch(|canvas| {
                for mover in movers(count) {
                    canvas.sprite(image, mover.at + 4.0).tint(mover.tint);
                }
            })?;
            moving(0, move |canvas, _| {
                let scroll = vec2(canvas.tick() as f32, 0.0);
                canvas.transformed(scroll, 1.0).batch(&batch);
            })
        }
        "bloom" => moving(300, move |canvas, movers| {
            for mover in movers {
                canvas
                    .sprite(image, mover.at * 1.5)
                    .scale(3.0)
                    .tint(mover.tint);
            }
            if count > 0 {
                canvas.bloom(Bloom::DEFAULT);
            }
        }),
        "sorted" => moving(count, move |canvas, movers| {
            let mut world = canvas.camera(&camera);
            for (mover, image) in movers.iter().zip(images.iter().cycle()) {
                world
                    .sprite(*image, mover.at)
                    .tint(mover.tint)
                    .rotate(bench::angle(mover.at.x))
                    .y_sort();
            }
        }),
        _ => {
            let size = Vec2::splat(8.0 * args.sprite_scale());
            moving(count, move |canvas, movers| {
                let mut world = canvas.camera(&camera);
                for (mover, image) in movers.iter().zip(images.iter().cycle()) {
                    world.sprite(*image, mover.at).size(size).tint(mover.tint);
                }
            })
        }
    })
}
