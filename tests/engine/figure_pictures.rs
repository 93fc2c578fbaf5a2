//! Polygons, curves, thick lines, meshes and panels.

use crate::support::{assert_near, assert_says, scene::*};
use image::RgbaImage;
use shortfuse::prelude::*;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

const MIDDLE: Vec2 = vec2(50.0, 50.0);
const ELL: [Vec2; 6] = [
    vec2(10.0, 10.0),
    vec2(30.0, 10.0),
    vec2(30.0, 60.0),
    vec2(80.0, 60.0),
    vec2(80.0, 80.0),
    vec2(10.0, 80.0),
];
const CORNER: [Vec2; 3] = [vec2(20.0, 20.0), vec2(70.0, 20.0), vec2(70.0, 70.0)];

fn pixel_art() -> Stage {
    Stage::of(App::new("").resolution(100, 100).window(100, 100))
}

fn frame() -> Curve {
    let square = |curve: Curve, rect: Rect| {
        let [a, b, c, d] = rect.corners();
        curve.move_to(a).line_to(b).line_to(c).line_to(d).close()
    };
    let outer = square(Curve::new(Vec2::ZERO), Rect::new(10.0, 10.0, 60.0, 60.0));
    square(outer, Rect::new(20.0, 20.0, 20.0, 20.0))
}

macro_rules! figures {
    ($($area:expr => |$canvas:ident| $draw:expr,)*) => {
        [$(($area, (|$canvas| { $draw; }) as fn(&mut Canvas)),)*]
    };
}

#[test]
fn each_figure_covers_its_area_with_hard_or_soft_edges() {
    let figures = figures![
        1500.0 => |canvas| canvas.triangle(vec2(10.0, 10.0), vec2(70.0, 10.0), vec2(33.0, 60.0), RED),
        2400.0 => |canvas| canvas.polygon(&ELL, RED).rotate(0.1),
        560.0 => |canvas| canvas.polygon(&ELL, RED).outline(2.0).rotate(0.1),
        2400.0 - (4.0 - PI) * 144.0 => |canvas| canvas.rounded_rect(Rect::new(20.0, 30.0, 60.0, 40.0), 12.0, RED),
        PI * 800.0 => |canvas| canvas.ellipse(MIDDLE, vec2(40.0, 20.0), RED),
        3200.0 => |canvas| canvas.sector(MIDDLE, 40.0, 1.0..5.0, RED),
        PI * 900.0 => |canvas| canvas.sector(MIDDLE, 30.0, 0.0..99.0, RED),
        360.0 => |canvas| canvas.arc(MIDDLE, 30.0, 1.0..-1.0, 6.0, RED),
        3200.0 => |canvas| canvas.fill(&frame(), RED).rotate(0.1),
        // A parabola has two thirds of its rectangle.
        1600.0 => |canvas| canvas.fill(&Curve::new(vec2(20.0, 80.0)).quadratic_to(vec2(50.0, 0.0), vec2(80.0, 80.0)), RED),
    ];
    for (mut stage, is_soft) in [(pixel_art(), false), (Stage::smooth(100, 100), true)] {
        for (number, (area, draw)) in figures.into_iter().enumerate() {
            let picture = stage.picture(draw);
            let covered = amount(&picture, 0);
            assert!(
                (covered / area - 1.0).abs() < 0.015,
                "{number} has {covered}, not {area}"
            );
            let blended = 10_000 - count(&picture, RED) - count(&picture, BLACK);
            assert!(
                if is_soft { blended > 50 } else { blended == 0 },
                "{number} has {blended}"
            );
        }
    }
}

#[test]
fn joins_and_caps_have_their_shapes() {
    let mut stage = Stage::smooth(100, 100);
    for (join, cap, area) in [
        (Join::Miter, Cap::Butt, 2000.0),
        (Join::Bevel, Cap::Butt, 1950.0),
        (Join::Round, Cap::Butt, 1900.0 + PI * 25.0),
        (Join::Miter, Cap::Square, 2400.0),
        (Join::Miter, Cap::Round, 2000.0 + PI * 100.0),
    ] {
        let picture = stage.picture(move |canvas| {
            canvas.polyline(&CORNER, 20.0, RED).join(join).cap(cap);
        });
        assert_near(amount(&picture, 0), area, 6.0);
    }
    let dot = stage.picture(|canvas| {
        canvas.polyline(&[MIDDLE; 2], 20.0, RED).cap(Cap::Round);
    });
    assert_near(amount(&dot, 0), PI * 100.0, 6.0);
    let hairline = stage.picture(|canvas| {
        canvas.polyline(&CORNER, 0.25, RED);
    });
    assert_near(amount(&hairline, 0), 25.0, 1.0);
}

#[test]
fn a_curve_passes_through_its_points() {
    let points = [
        vec2(10.5, 80.5),
        vec2(30.5, 20.5),
        vec2(60.5, 70.5),
        vec2(90.5, 30.5),
    ];
    let picture = Stage::smooth(100, 100).picture(move |canvas| {
        canvas
            .curve(&Curve::through(&points), 3.0, RED)
            .cap(Cap::Round);
    });
    for point in points {
        assert_pixel(&picture, point.x as u32, point.y as u32, RED);
    }
    assert_pixel(&picture, 35, 29, BLACK);
}

/// The pixels that lie two or more inside what is red in a picture with hard edges.
fn well_inside(hard: &RgbaImage) -> impl Iterator<Item = (u32, u32)> {
    let is_red = |at: IVec2| hard[(at.x as u32, at.y as u32)][0] > 0;
    let cells = Area::at(IVec2::splat(2), IVec2::splat(96)).cells();
    let inside = cells.filter(move |&at| Area::at(at - 2, IVec2::splat(5)).cells().all(is_red));
    inside.map(|at| (at.x as u32, at.y as u32))
}

#[test]
fn any_scribble_is_even_inside_however_it_crosses_itself() {
    let (mut hard, mut soft) = (pixel_art(), Stage::smooth(100, 100));
    let mut rng = Rng::new(4);
    let mut checked = 0;
    for round in 0..60 {
        let points: Vec<Vec2> = (0..rng.int(3..9))
            .map(|_| MIDDLE + rng.direction() * rng.range(5.0..45.0))
            .collect();
        let join = [Join::Miter, Join::Round, Join::Bevel][round % 3];
        let width = rng.range(6.0..16.0);
        let scribble = |opacity: f32| {
            let (points, curve) = (points.clone(), Curve::through(&points));
            move |canvas: &mut Canvas| {
                let mut figure = match round % 4 {
                    0 => canvas.polygon(&points, RED),
                    1 => canvas.fill(&curve, RED),
                    2 => canvas.curve(&curve, width, RED),
                    _ => canvas.polyline(&points, width, RED),
                };
                figure.join(join).cap(Cap::Round).opacity(opacity);
            }
        };
        let outline = hard.picture(scribble(1.0));
        let flaws = |picture: RgbaImage, level: u8| {
            let darker = picture
                .pixels()
                .filter(|pixel| pixel[0].saturating_sub(level) > 40);
            let uneven = well_inside(&outline).filter(|&at| picture[at][0].abs_diff(level) > 2);
            (darker.count(), uneven.count())
        };
        assert_eq!(
            flaws(hard.picture(scribble(0.5)), 128),
            (0, 0),
            "round {round}"
        );
        for (opacity, level) in [(0.5, 128), (1.0, 255)] {
            // Soft edges meet where they cross, and show gaps that are too thin for hard ones.
            let (darker, uneven) = flaws(soft.picture(scribble(opacity)), level);
            assert!(
                darker <= 3 && uneven <= 20,
                "round {round}: {darker} and {uneven}"
            );
        }
        checked += well_inside(&outline).count();
    }
    assert!(checked > 30_000);
}

#[test]
fn gradients_run_between_their_points_and_fade_with_no_dark_fringe() {
    let picture = Stage::new(100, 100).picture(|canvas| {
        canvas.clear(WHITE);
        let bar = |y: f32| Rect::new(0.0, y, 100.0, 10.0);
        canvas
            .rounded_rect(bar(0.0), 0.0, RED)
            .gradient(vec2(20.5, 0.0), vec2(60.5, 0.0), BLUE);
        canvas.rounded_rect(bar(10.0), 0.0, RED).gradient(
            vec2(20.5, 0.0),
            vec2(60.5, 0.0),
            Color::CLEAR,
        );
        canvas
            .ellipse(vec2(50.0, 60.0), Vec2::splat(35.0), GREEN)
            .radial_gradient(vec2(50.5, 60.5), 20.0, BLACK);
    });
    for (x, y, rgb) in [
        (5, 5, 0xff0000),
        (30, 5, 0xbf0040),
        (90, 5, 0x0000ff),
        (40, 15, 0xff8080),
        (50, 60, 0x00ff00),
        (56, 68, 0x008000),
        (50, 85, 0),
    ] {
        assert_pixel(&picture, x, y, Color::hex(rgb));
    }
}

#[test]
fn figures_and_meshes_take_textures_and_vertex_colours() {
    let mut stage = Stage::new(64, 16);
    let sprite = stage.quartered();
    let picture = stage.picture(move |canvas| {
        canvas
            .rounded_rect(Rect::new(0.0, 0.0, 8.0, 8.0), 0.0, WHITE)
            .texture(sprite);
        canvas
            .polygon(&Rect::new(12.0, 0.0, 12.0, 16.0).corners(), WHITE)
            .repeat(sprite);
        let corners = Rect::new(0.0, 0.0, 1.0, 1.0).corners();
        let turned = corners.map(|uv| Vertex::textured(vec2(40.0 - uv.y * 8.0, uv.x * 8.0), uv));
        canvas.mesh(&turned, &[0, 1, 2, 2, 3, 0]).texture(sprite);
        let colored = [(48.5, 0.5, RED), (60.5, 0.5, GREEN), (48.5, 12.5, BLUE)];
        canvas.mesh(
            &colored.map(|(x, y, color)| Vertex::colored(vec2(x, y), color)),
            &[0, 1, 2],
        );
    });
    assert_quarters(&picture, 0, 0, QUARTERS);
    assert_quarters(&picture, 16, 8, QUARTERS);
    assert_quarters(&picture, 32, 0, [BLUE, RED, WHITE, GREEN]);
    assert_pixel(&picture, 52, 4, Color::hex(0x555555));
}

#[test]
fn figures_sort_among_sprites_and_text_in_one_draw_call() {
    let mut stage = pixel_art();
    let sprite = stage.solid(20, GREEN);
    let picture = stage.picture(move |canvas| {
        canvas.polygon(&ELL, RED).depth(2.0);
        canvas.sprite(sprite, vec2(30.0, 30.0)).depth(1.0);
        canvas.sprite(sprite, vec2(20.0, 70.0)).depth(3.0);
        canvas.sector(vec2(40.0, 20.0), 30.0, 0.0..TAU, BLUE);
        canvas.ring(MIDDLE, 4.0, 1.0, WHITE);
        canvas.text("Hi", vec2(70.0, 4.0));
    });
    for (x, y, color) in [
        (25, 30, RED),
        (35, 30, GREEN),
        (45, 30, BLUE),
        (20, 70, GREEN),
    ] {
        assert_pixel(&picture, x, y, color);
    }
    assert_eq!(stage.stats().draw_calls, 1);
}

#[test]
fn sprites_look_the_same_in_a_frame_that_has_a_mesh() {
    let mut stage = pixel_art();
    let sprite = stage.quartered();
    let sprites = move |canvas: &mut Canvas| {
        let mut rng = Rng::new(1);
        for _ in 0..60 {
            let at = MIDDLE + rng.direction() * rng.range(0.0..50.0);
            canvas
                .sprite(sprite, at)
                .scale(rng.int(1..3) as f32)
                .flash(rng.unit())
                .opacity(0.8);
            canvas.glow(at, 9.0, BLUE);
        }
    };
    let plain = stage.picture(sprites);
    let with_mesh = stage.picture(move |canvas| {
        sprites(canvas);
        canvas.polygon(&ELL, Color::CLEAR);
    });
    assert_eq!(differing(&plain, &with_mesh, 2), 0);
}

#[test]
fn a_figure_in_a_batch_keeps_an_edge_of_one_pixel_at_any_zoom() {
    let mut stage = Stage::smooth(100, 100);
    let draw = |canvas: &mut Canvas| {
        canvas.sector(Vec2::ZERO, 10.0, 0.5..5.0, RED);
    };
    let batch = stage.harness.context().batch(draw).unwrap();
    for zoom in [1.0, 4.0] {
        let batch = batch.clone();
        let direct = stage.picture(move |canvas| draw(&mut canvas.transformed(MIDDLE, zoom)));
        let batched = stage.picture(move |canvas| {
            canvas.transformed(MIDDLE, zoom).batch(&batch);
        });
        assert_eq!(differing(&direct, &batched, 40), 0);
    }
}

#[test]
fn a_nine_slice_keeps_its_corners_and_a_repeated_frame_scrolls() {
    let mut stage = Stage::new(80, 40);
    let slice = |at: IVec2| match (at.cmplt(IVec2::splat(2)) | at.cmpgt(IVec2::splat(3))).bitmask()
    {
        0 => BLUE,
        3 => RED,
        _ => GREEN,
    };
    let frame = stage.assets().paint(6, 6, slice).unwrap();
    for (size, zoom, expected) in [
        (vec2(30.0, 20.0), 1.0, [16, 168, 416]),
        (vec2(30.0, 20.0), 2.0, [64, 272, 264]),
        (vec2(2.0, 2.0), 1.0, [4, 0, 0]),
    ] {
        let picture = stage.picture(move |canvas| {
            canvas
                .nine_slice(frame, Rect::at(vec2(3.5, 3.3), size), 2.0)
                .zoom(zoom);
        });
        assert_eq!(
            [RED, GREEN, BLUE].map(|color| count(&picture, color)),
            expected
        );
    }
    let turned = stage.picture(move |canvas| {
        canvas
            .nine_slice(frame, Rect::new(20.0, 15.0, 30.0, 10.0), 2.0)
            .rotate(FRAC_PI_2);
    });
    assert_eq!(ink(&turned), Some(Rect::new(30.0, 5.0, 10.0, 30.0)));

    let sprite = stage.quartered();
    let picture = stage.picture(move |canvas| {
        canvas
            .repeat(sprite, Rect::new(0.0, 0.0, 78.0, 40.0))
            .scroll(vec2(8003.2, -7.0));
    });
    assert_quarters(&picture, 3, 1, QUARTERS);
    assert_quarters(&picture, 67, 25, QUARTERS);
    assert_eq!(count(&picture, BLACK), 80);
}

#[test]
fn bad_values_draw_nothing_or_are_named() {
    let mut stage = Stage::smooth(100, 100);
    let picture = stage.picture(|canvas| {
        let rect = Rect::new(10.0, 10.0, 50.0, 50.0);
        for bad in [f32::NAN, f32::INFINITY, -f32::INFINITY, 1e30] {
            let points = [MIDDLE, vec2(bad, 20.0), Vec2::ZERO];
            canvas.polygon(&points, RED);
            canvas.curve(&Curve::through(&points), 2.0, RED);
            canvas.polyline(&CORNER, bad, RED).join(Join::Round);
            canvas.ellipse(MIDDLE, Vec2::splat(bad), RED);
            canvas.polygon(&ELL, RED).scale(bad);
        }
        for bad in [f32::NAN, 0.0, -5.0] {
            canvas.polyline(&CORNER, bad, RED);
            canvas.sector(MIDDLE, bad, 0.0..1.0, RED);
            canvas.repeat(Sprite::WHITE, rect).zoom(bad);
        }
        canvas.rounded_rect(rect, f32::NAN, RED);
        canvas.nine_slice(Sprite::WHITE, rect, f32::NAN);
        canvas.sector(MIDDLE, 20.0, 1.0..1.0, RED);
        canvas.polygon(&ELL, RED).gradient(MIDDLE, MIDDLE, BLUE);
        for count in 0..3 {
            canvas.polygon(&CORNER[..count], RED);
        }
    });
    assert_eq!(ink(&picture), None);
    assert_eq!(stage.messages(), "");

    let vertices = CORNER.map(|at| Vertex::colored(at, RED));
    let many: Vec<Vec2> = (0..200_000).map(|index| CORNER[index % 3]).collect();
    let picture = stage.picture(move |canvas| {
        canvas.mesh(&vertices, &[0, 1, 3]);
        canvas.mesh(&vertices, &[0, 1, 2, 0]);
        canvas.polygon(&many, RED);
    });
    assert_eq!(ink(&picture), None);
    assert_says(
        &stage.messages(),
        &["index 3", "4 indices", "100000 points"],
    );
}

#[test]
fn a_tangle_is_even_through_a_mask_and_a_long_plain_line_needs_none() {
    let mut stage = Stage::smooth(100, 100);
    let mut rng = Rng::new(1);
    let mut at = MIDDLE;
    let mut walk = Vec::new();
    for _ in 0..1000 {
        at += rng.direction();
        walk.push(at);
    }
    let picture = stage.picture(move |canvas| {
        canvas
            .polyline(&walk, 12.0, RED)
            .join(Join::Round)
            .opacity(0.5);
    });
    assert!(picture.pixels().all(|pixel| pixel[0] <= 128));
    assert!(count(&picture, Color::hex(0x800000)) > 500);
    assert_eq!(stage.stats().passes, 2);

    let spiral: Vec<Vec2> = (0..600)
        .map(|step| MIDDLE + direction(step as f32 / 20.0) * step as f32 / 14.0)
        .collect();
    stage.picture(move |canvas| {
        canvas.polyline(&spiral, 3.0, RED).opacity(0.5);
    });
    assert_eq!(stage.stats().passes, 1);
}

#[test]
fn a_thin_soft_line_keeps_its_ink_round_corners() {
    const WAY: [Vec2; 4] = [
        vec2(10.0, 10.3),
        vec2(80.0, 10.3),
        vec2(80.0, 50.3),
        vec2(40.0, 80.3),
    ];
    let mut stage = Stage::smooth(100, 100);
    for join in [Join::Round, Join::Miter] {
        for width in [0.4, 0.9, 1.0, 1.05, 1.3] {
            let picture = stage.picture(move |canvas| {
                canvas
                    .polyline(&WAY, width, RED.faded(0.8))
                    .join(join)
                    .cap(Cap::Round);
            });
            let expected = 160.0 * width * 0.8;
            assert_near(amount(&picture, 0), expected, 0.08 * expected);
        }
    }
}

#[test]
fn a_simple_polygon_or_line_is_the_same_alone_and_as_a_part_of_a_curve() {
    let mut rng = Rng::new(5);
    for mut stage in [pixel_art(), Stage::smooth(100, 100)] {
        for round in 0..60 {
            let count = rng.int(3..12);
            let corner = |index| {
                let angle = (index as f32 + rng.unit()) / count as f32 * std::f32::consts::TAU;
                Vec2::splat(32.0) + direction(angle) * rng.range(8.0..22.0)
            };
            let points: Vec<Vec2> = (0..count).map(corner).collect();
            let width = rng.range(1.5..5.0);
            let cap = *rng.pick(&[Cap::Butt, Cap::Square]).unwrap();
            let color = *rng.pick(&[WHITE, WHITE.faded(0.5)]).unwrap();
            let line = |curve: Curve, &point| curve.line_to(point);
            let alone = points[1..].iter().fold(Curve::new(points[0]), line);
            // A second part, out of sight, has the general tessellator do it all.
            let with_more = alone
                .clone()
                .move_to(vec2(-50.0, 0.0))
                .line_to(vec2(-60.0, 9.0))
                .line_to(vec2(-70.0, 0.0));
            let [alone, with_more] = [alone, with_more].map(|curve| {
                stage.picture(move |canvas| {
                    if round % 2 == 0 {
                        canvas.fill(&curve, color);
                    } else {
                        canvas.curve(&curve, width, color).cap(cap);
                    }
                })
            });
            assert!(amount(&alone, 0) > 5.0);
            // A sharp tip's soft edge depends on how it was cut.
            assert!(
                differing(&alone, &with_more, 40) <= 3,
                "{round}: {points:?}"
            );
        }
    }
}
