//! What can't be seen isn't shaded, and the picture is as if it were.

use crate::support::{
    Folder, rgba,
    scene::{BLUE, GREEN, RED, Stage, WHITE, assert_pixel, differing},
};
use shortfuse::prelude::*;
use std::rc::Rc;

const SCREEN: IVec2 = ivec2(300, 200);

/// Patches that are clear, opaque or speckled, inside a clear margin.
fn patchwork(seed: u64, size: IVec2, margin: i32) -> impl Fn(IVec2) -> Color {
    move |at| {
        let inside = Area::at(IVec2::splat(margin), size - 2 * margin);
        let patch = Rng::new(seed * 1000 + (at.x / 37 * 31 + at.y / 41) as u64).int(0..5);
        let alpha = match patch {
            _ if !inside.contains(at) => 0,
            0 => 0,
            1 => at.element_sum() % 3 * 127,
            _ => 255,
        };
        Color::rgba(at.x as u8, (at.y * 3) as u8, (seed * 70) as u8, alpha as u8)
    }
}

fn write(stage: &mut Stage, sprite: Sprite, at: IVec2, color: Color) {
    let pixel = Area::at(at, IVec2::ONE);
    stage
        .assets()
        .update_part(sprite, pixel, &rgba(color))
        .unwrap();
}

/// The engine assumes nothing of a sprite whose pixels the game has written.
fn have_it_drawn_whole(stage: &mut Stage, sprite: Sprite) {
    let color = stage.assets().pixel(sprite, IVec2::ZERO).unwrap();
    write(stage, sprite, IVec2::ZERO, color);
}

fn paint(stage: &mut Stage, size: IVec2, color: impl Fn(IVec2) -> Color) -> Sprite {
    stage
        .assets()
        .paint(size.x as u16, size.y as u16, color)
        .unwrap()
}

struct Art {
    backdrops: Vec<Sprite>,
    grids: Vec<Grid<Tile>>,
}

fn art(stage: &mut Stage) -> Art {
    let sizes = [
        (ivec2(330, 210), 0),
        (ivec2(171, 150), 9),
        (ivec2(90, 70), 20),
    ];
    let backdrops = (0..)
        .zip(sizes)
        .map(|(seed, (size, margin))| paint(stage, size, patchwork(seed, size, margin)));
    let backdrops = backdrops.collect();
    let side = IVec2::splat(8);
    let opaque = paint(stage, side, |at| Color::rgba(at.x as u8 * 30, 200, 0, 255));
    let holed = paint(stage, side, |at| BLUE.faded(at.x as f32 / 7.0));
    let grids = (0..10).map(|seed| {
        let noise = Noise::new(seed, 9.0);
        let mut grid = Grid::default();
        let area = Area::at(ivec2(-20, -20 + seed as i32), ivec2(50 + seed as i32, 40));
        grid.fill(area, |cell| match noise.at(cell.as_vec2()) {
            0.3.. => opaque.into(),
            0.2.. => Tile::from(holed).flipped(cell.x % 2 == 0, false, cell.y % 2 == 0),
            _ => Tile::EMPTY,
        });
        grid
    });
    Art {
        backdrops,
        grids: grids.collect(),
    }
}

/// A few backdrops and tile layers, in any order and with any options.
fn draw_at_random(canvas: &mut Canvas, art: &Art, seed: u64) {
    let mut rng = Rng::new(seed);
    canvas.clear(Color::hex(0x203040));
    for _ in 0..rng.int(2..9) {
        let at = vec2(rng.unit(), rng.unit()) * SCREEN.as_vec2();
        let mut canvas = canvas.layer(rng.int(0..3));
        let mut canvas = match rng.int(0..12) {
            0 => canvas.clip(Rect::centered(at, vec2(151.0, 97.0))),
            1 => canvas.blend(Blend::Multiply),
            2 => canvas.masked(|mask| {
                mask.circle(at, 70.0, WHITE);
            }),
            3 => canvas.viewport(Rect::new(20.0, 10.0, 250.0, 170.0)),
            4 => canvas.turned(at, 0.3),
            _ => canvas.transformed(Vec2::ZERO, 1.0),
        };
        let tint = *rng.pick(&[WHITE, WHITE, RED, WHITE.faded(0.9)]).unwrap();
        let scale = *rng.pick(&[1.0, 1.0, 1.0, 2.0, -1.0, 1.3]).unwrap();
        match rng.int(0..12) {
            0 => canvas.blur(3.0),
            1 => canvas.lighting(Color::GRAY),
            2..6 => {
                let mut canvas = canvas.transformed(at, scale);
                for grid in &art.grids[rng.int(5..10) as usize..] {
                    canvas.tiles(grid, Vec2::splat(8.0), tint);
                }
            }
            kind => {
                let mut draw = canvas.sprite(*rng.pick(&art.backdrops).unwrap(), at);
                draw.scale(scale).tint(tint).flip_x(rng.chance(0.3));
                match kind {
                    6 => draw.additive(),
                    7 if rng.chance(0.3) => draw.y_sort(),
                    _ => &mut draw,
                };
            }
        }
        canvas.rect(Rect::at(at, Vec2::splat(5.0)), GREEN);
    }
}

#[test]
fn leaving_out_what_is_clear_or_hidden_changes_no_pixel() {
    let mut stage = Stage::new(SCREEN.x as u16, SCREEN.y as u16);
    let art = Rc::new(art(&mut stage));
    let scene = |stage: &mut Stage, seed| {
        let art = art.clone();
        let picture = stage.picture(move |canvas| draw_at_random(canvas, &art, seed));
        (picture, stage.stats().sprites)
    };
    let scenes: Vec<_> = (0..150).map(|seed| scene(&mut stage, seed)).collect();
    for &backdrop in &art.backdrops {
        have_it_drawn_whole(&mut stage, backdrop);
    }
    let mut scenes_cut = 0;
    for (seed, (cut, pieces)) in (0..).zip(scenes) {
        let (whole, sprites) = scene(&mut stage, seed);
        assert_eq!(differing(&cut, &whole, 0), 0, "seed {seed}");
        scenes_cut += u32::from(pieces > sprites);
    }
    assert!(scenes_cut > 50, "{scenes_cut}");
}

#[test]
fn neighbouring_tile_layers_are_one_call_with_the_picture_of_several() {
    for mut stage in [Stage::new(300, 200), Stage::smooth(300, 200)] {
        let grids = art(&mut stage).grids;
        for (count, angle, tint) in [
            (2, 0.0, WHITE),
            (8, 0.0, RED.faded(0.6)),
            (10, 0.4, WHITE),
            (3, 0.0, WHITE),
        ] {
            let mut draw = |are_apart: bool| {
                let grids = grids[..count].to_vec();
                let picture = stage.picture(move |canvas| {
                    // The view has a corner of each of four pages.
                    let mut canvas = canvas.turned(vec2(140.0, 90.0), angle);
                    for (layer, grid) in (0..).zip(&grids) {
                        let layer = if are_apart { layer } else { 0 };
                        canvas.layer(layer).tiles(grid, Vec2::splat(8.0), tint);
                    }
                });
                (picture, stage.stats().draw_calls as usize)
            };
            let (apart, _) = draw(true);
            let (stacked, calls) = draw(false);
            assert_eq!(calls, 4 * count.div_ceil(8));
            // Each texture has an origin of its own, so a turned pixel on a texel's edge can round either way.
            let on_edges = if angle == 0.0 { 0 } else { 5 };
            assert!(differing(&stacked, &apart, 2) <= on_edges, "{count} layers");
        }
    }
}

#[test]
fn smooth_art_without_its_margin_looks_the_same_at_any_size_and_angle() {
    let mut stage = Stage::smooth(300, 200);
    let size = ivec2(120, 100);
    let sprite = paint(&mut stage, size, patchwork(3, size, 25));
    let picture = |stage: &mut Stage, seed| {
        let mut rng = Rng::new(seed);
        let scale = rng.range(0.2..2.0);
        let angle = rng.range(-3.0..3.0).max(0.0);
        let at = vec2(rng.range(100.0..200.0), 100.0);
        stage.picture(move |canvas| {
            canvas
                .sprite(sprite, at)
                .scale(scale)
                .rotate(angle)
                .pivot(0.3, 0.6)
                .flip_y(scale > 1.0);
        })
    };
    let trimmed: Vec<_> = (0..30).map(|seed| picture(&mut stage, seed)).collect();
    have_it_drawn_whole(&mut stage, sprite);
    for (seed, trimmed) in (0..).zip(trimmed) {
        // The two quads have other corners, and a GPU rounds each to a fraction of a pixel.
        let differences = differing(&trimmed, &picture(&mut stage, seed), 2);
        assert!(differences <= 5, "seed {seed}: {differences}");
    }
}

#[test]
fn what_a_game_writes_into_a_margin_or_a_tile_shows_at_once() {
    let mut stage = Stage::new(200, 200);
    let sky = stage.solid(200, RED);
    let ghost = stage.solid(64, Color::CLEAR);
    let rock = stage.solid(16, BLUE);
    let mut grid = Grid::default();
    grid.fill(Area::at(IVec2::ZERO, IVec2::splat(13)), |_| {
        Tile::from(rock)
    });
    let picture = stage.picture(move |canvas| {
        canvas.sprite(sky, Vec2::splat(100.0));
        canvas.tiles(&grid, Vec2::splat(16.0), WHITE);
        canvas.sprite(ghost, Vec2::splat(32.0));
    });
    assert_pixel(&picture, 60, 60, BLUE);
    write(&mut stage, ghost, ivec2(60, 60), GREEN);
    write(&mut stage, rock, ivec2(4, 4), Color::CLEAR);
    let picture = stage.picture_again();
    assert_pixel(&picture, 60, 60, GREEN);
    assert_pixel(&picture, 100, 100, RED);
}

#[test]
fn a_clear_margin_and_a_sky_behind_rock_are_not_shaded() {
    let folder = Folder::new();
    let app = App::new("Test").window(256, 256);
    let mut stage = Stage::with_args(app, &["--profile", &folder.path(""), "--ticks", "9"]);
    let sky = stage.solid(256, RED);
    let inside = Area::at(ivec2(20, 30), IVec2::splat(10));
    let spark = paint(&mut stage, IVec2::splat(64), |at| {
        WHITE.faded(f32::from(inside.contains(at)))
    });
    let rock = Tile::from(stage.solid(16, BLUE));
    let mut grid = Grid::default();
    grid.fill(Area::at(IVec2::ZERO, ivec2(16, 12)), |_| rock);
    let harness = stage.show(move |canvas| {
        canvas.sprite(sky, Vec2::splat(128.0));
        canvas.tiles(&grid, Vec2::splat(16.0), WHITE);
        canvas.tiles(&grid, Vec2::splat(16.0), WHITE);
        canvas.sprite(spark, Vec2::splat(100.0));
    });
    harness.run_to_end().unwrap();
    let shaded = &folder.json("summary.json")["passes"][0]["pixels_shaded"];
    assert_eq!(shaded, 256.0 * 256.0 + 100.0);
}
