//! Lamps: their shadows and their cones.

use crate::support::{assert_near, assert_says, maps, scene::*};
use image::RgbaImage;
use shortfuse::prelude::*;
use std::f32::consts::FRAC_PI_2;

/// So large that it lights the whole picture nearly alike.
const FAR: f32 = 2000.0;
const LAMP: Vec2 = vec2(20.0, 50.0);
const BOX: Rect = Rect::new(40.0, 40.0, 10.0, 20.0);

fn lit(stage: &mut Stage, lamps: impl Fn(&mut Canvas) + 'static) -> RgbaImage {
    stage.picture(move |canvas| {
        canvas.clear(WHITE);
        lamps(canvas);
        canvas.lighting(BLACK);
    })
}

fn level(picture: &RgbaImage, at: Vec2) -> u8 {
    picture[(at.x as u32, at.y as u32)][0]
}

#[test]
fn a_lamp_that_nothing_blocks_is_a_light() {
    let mut stage = Stage::new(100, 100);
    let light = lit(&mut stage, |canvas| {
        canvas.light(vec2(50.3, 49.0), 45.0, Color::ORANGE);
    });
    let lamp = lit(&mut stage, |canvas| {
        canvas.lamp(vec2(50.3, 49.0), 45.0, Color::ORANGE);
    });
    assert_eq!(differing(&light, &lamp, 2), 0);
}

#[test]
fn a_shadow_is_soft_by_the_lamps_size_and_its_caster_is_lit() {
    let mut stage = Stage::new(100, 100);
    let mut half_lit = |softness: f32| {
        let picture = lit(&mut stage, move |canvas| {
            canvas
                .lamp(LAMP, FAR, WHITE)
                .softness(softness)
                .blocked_by(&BOX);
        });
        assert!(level(&picture, BOX.center()) > 250);
        assert_eq!(level(&picture, vec2(70.0, 50.0)), 0);
        // The edge of the shadow passes through the box's near corner, and between these two.
        let on_edge = picture[(80, 19)][0].midpoint(picture[(81, 19)][0]);
        assert_near(f32::from(on_edge), 128.0, 6.0);
        (0..50)
            .filter(|&y| (8..247).contains(&picture[(80, y)][0]))
            .count()
    };
    let widths = [0.0, 2.0, 4.0].map(&mut half_lit);
    assert!(
        widths[0] <= 3 && widths[1] >= 6 && widths[2] >= widths[1] * 3 / 2,
        "{widths:?}"
    );
}

#[test]
fn any_polygon_shades_just_what_lies_behind_it_under_any_transform() {
    let mut stage = Stage::new(100, 100);
    let mut rng = Rng::new(6);
    let mut dark = 0;
    for round in 0..12 {
        let center = rng.direction() * 22.0;
        let way = if round % 2 == 0 { 1.0 } else { -1.0 };
        let corner =
            |index: i32| center + direction(index as f32 * way * 0.89) * rng.range(4.0..16.0);
        let polygon: Vec<Vec2> = (0..7).map(corner).collect();
        let mirror = vec2(if round % 3 == 0 { -1.0 } else { 1.0 }, 1.0);
        let transform =
            Affine2::from_scale_angle_translation(mirror, rng.unit() * 6.0, vec2(50.0, 50.0));
        let shown = polygon.clone();
        let picture = lit(&mut stage, move |canvas| {
            canvas
                .transform(transform)
                .lamp(Vec2::ZERO, FAR, WHITE)
                .softness(0.0)
                .blocked_by(&shown);
        });
        // A ray that has left the polygon has crossed two of its edges.
        let is_shaded = |pixel: Vec2| {
            let ray = [Vec2::ZERO, transform.inverse().transform_point2(pixel)];
            let edges = (0..7).map(|index| [polygon[index], polygon[(index + 1) % 7]]);
            edges.filter(|&edge| crossing(ray, edge).is_some()).count() >= 2
        };
        for at in Area::at(IVec2::ZERO, ivec2(100, 100)).cells() {
            let pixel = at.as_vec2() + 0.5;
            let around = Rect::centered(pixel, Vec2::splat(7.0)).corners();
            let expected = is_shaded(pixel);
            let level = level(&picture, pixel);
            // Between the two lies the soft edge.
            if around.iter().all(|&near| is_shaded(near) == expected) && !(8..240).contains(&level)
            {
                assert_eq!(level < 8, expected, "round {round} at {at}");
                dark += usize::from(expected);
            }
        }
    }
    assert!(dark > 5000);
}

#[test]
fn a_crater_lets_light_through_on_the_next_frame() {
    let mut stage = Stage::new(100, 100);
    let wall = |cell: IVec2| {
        if cell.x == 12 {
            Material::Breakable
        } else {
            Material::Empty
        }
    };
    let mut terrain =
        maps::terrain(stage.assets(), ivec2(100, 100), wall).with_cell_size(Vec2::splat(4.0));
    let mut behind = |terrain: &Terrain| {
        let terrain = terrain.clone();
        let picture = lit(&mut stage, move |canvas| {
            canvas
                .lamp(LAMP, FAR, WHITE)
                .softness(1.0)
                .blocked_by(&terrain);
        });
        [50.0, 10.0].map(|y| level(&picture, vec2(80.0, y)))
    };
    assert_eq!(behind(&terrain), [0, 0]);
    terrain.carve(vec2(50.0, 50.0), 7.0);
    let [through, beside] = behind(&terrain);
    assert!(through > 250 && beside == 0, "{through} and {beside}");
}

#[test]
fn a_terrains_edges_go_clockwise_round_just_what_is_solid() {
    use shortfuse::Occluder;
    let mut stage = Stage::new(8, 8);
    maps::write_tiles(&stage.folder, "tiles.png");
    let shapes = r#"<tile id="1"><objectgroup><object x="0" y="8"><polygon points="0,0 8,0 8,-8"/></object></objectgroup></tile>
        <tile id="2"><objectgroup><object x="0" y="4" width="8" height="4"/></objectgroup></tile></tileset>"#;
    let mut rng = Rng::new(2);
    let mut edges_of = |width: usize, cells: &[i32]| {
        let csv: Vec<String> = cells.iter().map(i32::to_string).collect();
        let body = maps::TILESET.replace("</tileset>", shapes)
            + &maps::csv_layer("ground", "", &csv.join(","));
        let size = format!("width=\"{width}\" height=\"{}\"", cells.len() / width);
        stage.folder.write("a.tmx", maps::tmx(&size, &body));
        let terrain = Terrain::new(
            stage.assets().map("a.tmx").unwrap(),
            &[("ground", Material::Solid)],
        )
        .unwrap();
        let mut edges = Vec::new();
        terrain.edges(terrain.bounds(), &mut |from, to| edges.push([from, to]));
        edges
    };
    // A slope and a half block on two full cells: nothing is left of the sides that they share.
    let length: f32 = edges_of(2, &[2, 3, 1, 1])
        .iter()
        .map(|[from, to]| from.distance(*to))
        .sum();
    assert_near(length, 16.0 + 8.0 + 128_f32.sqrt() + 4.0 + 8.0 + 12.0, 0.01);

    let cells: Vec<i32> = (0..70 * 70).map(|_| rng.int(0..4)).collect();
    let area: f32 = cells
        .iter()
        .map(|&tile| [0.0, 64.0, 32.0, 32.0][tile as usize])
        .sum();
    let enclosed: f64 = edges_of(70, &cells)
        .iter()
        .map(|[from, to]| f64::from(from.perp_dot(*to)) / 2.0)
        .sum();
    assert_near(enclosed as f32, area, 1.0);
}

#[test]
fn a_cone_lights_its_own_way_and_turns_with_the_camera() {
    let mut stage = Stage::new(100, 100);
    let picture = lit(&mut stage, |canvas| {
        canvas
            .turned(vec2(50.0, 50.0), FRAC_PI_2)
            .lamp(Vec2::ZERO, FAR, WHITE)
            .cone(FRAC_PI_2, 0.6);
    });
    let at_angle = |angle: f32| level(&picture, vec2(50.0, 50.0) - direction(angle) * 40.0);
    for side in [1.0, -1.0] {
        assert!(at_angle(0.4 * side) > 250);
        assert!((20..235).contains(&at_angle(0.53 * side)));
        assert_eq!([0.65, 2.0, 3.1].map(|angle| at_angle(angle * side)), [0; 3]);
    }
}

#[test]
fn lamps_share_a_draw_call_and_bad_ones_stay_dark() {
    let mut stage = Stage::new(100, 100);
    lit(&mut stage, |canvas| {
        for index in 0..50 {
            canvas
                .lamp(vec2(index as f32, 9.0), 60.0, BLUE)
                .blocked_by(&[BOX]);
            canvas.light(LAMP, 5.0, RED);
        }
    });
    assert_eq!(stage.stats().draw_calls, 3);

    let thicket: Vec<Rect> = (0..3000)
        .map(|index| BOX.moved(Vec2::splat(index as f32 / 100.0)))
        .collect();
    let picture = lit(&mut stage, move |canvas| {
        for bad in [f32::NAN, 0.0, -4.0] {
            canvas.lamp(LAMP, bad, WHITE).blocked_by(&BOX);
            canvas.lamp(LAMP, FAR, WHITE).cone(0.0, bad);
        }
        canvas.lamp(Vec2::NAN, f32::INFINITY, WHITE);
        canvas
            .lamp(LAMP, FAR, WHITE)
            .blocked_by(&[Vec2::NAN, LAMP])
            .blocked_by(&thicket);
    });
    assert_eq!(ink(&picture), None);
    assert_says(&stage.messages(), &["4096 edges"]);
}

#[test]
fn lights_keep_to_their_mask_and_each_lighting_has_its_own_ambient() {
    let mut stage = Stage::new(100, 100);
    let picture = lit(&mut stage, |canvas| {
        canvas.light(Vec2::NAN, 1.0, WHITE);
        let mut holed = canvas.masked_out(|mask| {
            mask.rect(BOX, WHITE);
        });
        holed.light(LAMP, FAR, RED);
        holed.lamp(LAMP, FAR, BLUE);
        canvas
            .transformed(vec2(50.0, 50.0), -1.0)
            .lamp(Vec2::splat(-40.0), 5.0, GREEN);
    });
    assert_eq!(count(&picture, BLACK), 200);
    assert!(picture[(90, 90)][1] > 200);

    let halves = stage.picture(|canvas| {
        canvas.clear(WHITE);
        canvas.clip(Rect::new(0.0, 0.0, 50.0, 100.0)).lighting(RED);
        canvas
            .clip(Rect::new(50.0, 0.0, 50.0, 100.0))
            .lighting(BLUE);
    });
    assert_pixel(&halves, 10, 10, RED);
    assert_pixel(&halves, 90, 10, BLUE);
}

#[test]
fn a_large_screen_has_coarse_soft_lights_that_look_the_same_and_sharp_ones_in_full() {
    let mut stage = Stage::new(1281, 721);
    let mut picture = |extra: fn(&mut Canvas)| {
        let picture = lit(&mut stage, move |canvas| {
            canvas.light(vec2(1250.0, 700.0), 90.0, WHITE);
            canvas
                .lamp(vec2(600.0, 300.0), 250.0, WHITE)
                .blocked_by(&Rect::new(640.0, 280.0, 30.0, 30.0));
            extra(canvas);
        });
        image::imageops::crop_imm(&picture, 200, 0, 1081, 721).to_image()
    };
    let coarse = picture(|_| {});
    let hard = picture(|canvas| {
        canvas.lamp(vec2(50.0, 50.0), 40.0, WHITE).softness(0.0);
    });
    let tiny = picture(|canvas| canvas.light(vec2(50.0, 50.0), 3.0, WHITE));
    let clipped = picture(|canvas| {
        canvas
            .clip(Rect::new(0.0, 0.0, 51.0, 51.0))
            .light(vec2(50.0, 50.0), 400.0, WHITE);
    });
    assert_eq!(
        differing(&hard, &tiny, 0) + differing(&hard, &clipped, 0),
        0
    );
    assert!(differing(&coarse, &hard, 0) > 0);
    // Along the rock, where the shadow starts.
    assert!(
        differing(&coarse, &hard, 12) < 400,
        "{}",
        differing(&coarse, &hard, 12)
    );
}
