//! The scenes that draw nothing.

use crate::bench::{self, Args, TILE, world::*};
use shortfuse::prelude::*;

struct Nothing;

impl Game for Nothing {
    fn update(&mut self, _: &mut Context) {}
    fn draw(&self, _: &mut Canvas) {}
}

fn terrain(size: IVec2, is_solid: impl Fn(IVec2) -> bool) -> Result<Terrain> {
    let mut grid = Grid::default();
    grid.fill(Area::at(IVec2::ZERO, size), |cell| {
        if is_solid(cell) {
            Sprite::WHITE.into()
        } else {
            Tile::EMPTY
        }
    });
    let mut map = Map::new(size, Vec2::splat(TILE));
    map.layers
        .push(Layer::new("ground", LayerContent::Tiles(grid)));
    Terrain::new(map, &[("ground", Material::Breakable)])
}

pub fn bodies(args: &Args, app: App) -> Result<()> {
    let mut harness = Harness::new(app, |_| Ok(Nothing))?;
    let mut pit = Pit::new(&args.scene, args.n);
    let mut physics = Physics::new(TILE, vec2(0.0, GRAVITY));
    let body = |motion, shape, at| Body {
        friction: FRICTION,
        ..Body::new(motion, shape, at)
    };
    let mut ground = None;
    if pit.is_bumpy {
        let size = ivec2(pit.width, FLOOR + 2);
        ground = Some(terrain(size, |cell| cell.y >= pit.top(cell.x))?);
    } else {
        for [x, y, width, height] in pit.slabs() {
            let slab = Rect::new(x, y, width, height);
            physics.add(body(Motion::Fixed, Shape::Box(slab.size()), slab.center()));
        }
    }
    let shapes = [Shape::Circle(RADIUS), Shape::Box(Vec2::splat(SIDE))];
    let mut bodies = Vec::new();
    for index in 0..args.n {
        let at = pit.start_of(index).into();
        bodies.push(physics.add(body(Motion::Dynamic, shapes[index % 2], at)));
    }
    let mut step = || {
        for index in pit.kicked(bodies.len()) {
            physics.add_velocity(bodies[index], vec2(0.0, -KICK));
        }
        physics.step(harness.context(), ground.as_ref());
        let heights = bodies.iter().map(|&body| physics.center(body).y);
        f64::from(heights.sum::<f32>()) / bodies.len() as f64
    };
    for _ in 0..SETTLING {
        step();
    }
    bench::repeat(args, step)
}

pub fn flow(args: &Args) -> Result<()> {
    let side = args.n;
    let size = IVec2::splat(side as i32);
    let mut is_rock = rocks(side);
    let far = is_rock.iter().position(|is_rock| !is_rock).unwrap();
    let far = ivec2((far % side) as i32, (far / side) as i32);
    let mut cave = |is_closed| {
        for (x, y) in crater() {
            is_rock[y * side + x] = is_closed;
        }
        terrain(size, |cell| {
            is_rock[cell.y as usize * side + cell.x as usize]
        })
    };
    let caves = [cave(true)?, cave(false)?];
    let mut paths = Paths::of(&caves[1])?;
    let mut caves = caves.iter().cycle();
    bench::repeat(args, || {
        paths.follow(caves.next().unwrap());
        paths.lead_to(&[size / 2]);
        paths.distance(far).unwrap().into()
    })
}

pub fn neighbors(args: &Args) -> ! {
    let points: Vec<Vec2> = crowd(args.n).into_iter().map(Vec2::from).collect();
    let mut neighbors = Neighbors::new(REACH);
    bench::repeat(args, || {
        neighbors.fill(points.iter().copied());
        let near = |&point| neighbors.within(point, REACH).count();
        points.iter().map(near).sum::<usize>() as f64
    })
}
