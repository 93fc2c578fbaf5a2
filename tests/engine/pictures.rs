//! What drawing gives, through real wgpu.

use crate::support::{FONT, assert_near, rgba, scene::*};
use shortfuse::prelude::*;
use std::{f32::consts::FRAC_PI_2, rc::Rc};

#[test]
fn sprites_flip_turn_pivot_and_crop() {
    let mut stage = Stage::new(64, 16);
    let sprite = stage.quartered();
    let picture = stage.picture(move |canvas| {
        canvas.sprite(sprite, vec2(4.0, 4.0));
        canvas
            .sprite(sprite, vec2(8.0, 0.0))
            .pivot(0.0, 0.0)
            .flip_x(true);
        canvas.sprite(sprite, vec2(20.0, 4.0)).flip_y(true);
        canvas
            .sprite(sprite, vec2(32.0, 0.0))
            .pivot(0.0, 0.0)
            .rotate(FRAC_PI_2);
        canvas
            .sprite(sprite, vec2(36.0, 4.0))
            .crop(Area::at(ivec2(0, 4), ivec2(8, 4)))
            .size(vec2(8.0, 8.0));
    });
    let expected = [
        QUARTERS,
        [GREEN, RED, WHITE, BLUE],
        [BLUE, WHITE, RED, GREEN],
        [BLUE, RED, WHITE, GREEN],
        [BLUE, WHITE, BLUE, WHITE],
    ];
    for (index, quarters) in (0..).zip(expected) {
        assert_quarters(&picture, index * 8, 0, quarters);
    }
}

#[test]
fn tint_flash_and_both_blends_give_their_colours() {
    let mut stage = Stage::new(32, 8);
    let sprite = stage.solid(8, Color::hex(0x804020));
    let picture = stage.picture(move |canvas| {
        canvas.clear(Color::hex(0x202020));
        canvas
            .sprite(sprite, vec2(4.0, 4.0))
            .tint(Color::hex(0x80ff00));
        canvas.sprite(sprite, vec2(12.0, 4.0)).flash(1.0);
        canvas.sprite(sprite, vec2(20.0, 4.0)).opacity(0.5);
        canvas.sprite(sprite, vec2(28.0, 4.0)).additive();
    });
    for (index, rgb) in (0..).zip([0x404000, 0xffffff, 0x503020, 0xa06040]) {
        assert_pixel(&picture, index * 8 + 4, 4, Color::hex(rgb));
    }
}

#[test]
fn the_order_is_layer_then_depth_then_as_given() {
    #[derive(Clone)]
    struct Dot {
        layer: i32,
        depth: i32,
        x: u32,
        color: Color,
    }
    for count in [30, 3000] {
        let mut rng = Rng::new(count);
        let mut stage = Stage::new(16, 1);
        let dots: Vec<_> = (0..count as u32)
            .map(|index| Dot {
                layer: rng.int(-1..2),
                depth: rng.int(-3..4),
                x: rng.int(0..16) as u32,
                color: Color::hex(index * 4099),
            })
            .collect();
        let shown = dots.clone();
        let picture = stage.picture(move |canvas| {
            for dot in &shown {
                let mut draw = canvas.rect(Rect::new(dot.x as f32, 0.0, 1.0, 1.0), dot.color);
                draw.layer(dot.layer);
                if dot.depth != 0 {
                    draw.depth(dot.depth as f32 * 0.37);
                }
            }
        });
        for x in 0..16 {
            // Of equals, `max_by_key` gives the last.
            let top = dots
                .iter()
                .filter(|dot| dot.x == x)
                .max_by_key(|dot| (dot.layer, dot.depth));
            let expected = top.map_or(Color::BLACK, |dot| dot.color);
            assert_eq!(picture[(x, 0)].0, rgba(expected));
        }
    }
}

#[test]
fn no_frame_of_a_sheet_bleeds_into_another() {
    let mut stage = Stage::new(200, 200);
    stage.folder.image("sheet.png", 21, 21, |x, y| {
        if (x / 7, y / 7) == (1, 1) { GREEN } else { RED }
    });
    let middle = stage.assets().sheet("sheet.png", 7, 7).unwrap().frame(4);
    let picture = stage.picture(move |canvas| {
        let mut rng = Rng::new(5);
        for _ in 0..3000 {
            let at = vec2(rng.int(0..800) as f32, rng.int(0..800) as f32) / 4.0;
            let any_angle = rng.unit() * 7.0;
            let angle = if rng.chance(0.5) { any_angle } else { 0.0 };
            canvas
                .sprite(middle, at)
                .scale(rng.range(0.1..2.0).powi(2))
                .rotate(angle)
                .flip_x(rng.chance(0.5))
                .additive();
        }
    });
    assert!(picture.pixels().all(|pixel| pixel[0] == 0));
    assert!(count(&picture, GREEN) > 20_000);
}

#[test]
fn tile_layers_have_no_seams_at_any_zoom_or_position() {
    let mut stage = Stage::new(160, 120);
    stage.folder.image("sheet.png", 48, 48, |x, y| {
        if (x / 16, y / 16) == (1, 1) {
            GREEN
        } else {
            RED
        }
    });
    let sheet = stage.assets().sheet("sheet.png", 16, 16).unwrap();
    let tile = Tile::from(sheet.frame(4));
    let mut grid = Grid::default();
    let mut rng = Rng::new(9);
    grid.fill(Area::at(ivec2(-200, 300), ivec2(400, 400)), |_| {
        tile.flipped(rng.chance(0.5), rng.chance(0.5), rng.chance(0.5))
    });
    for zoom in [0.05, 0.125, 0.37, 1.0, 1.5, 2.0, 3.3, 41.0] {
        for _ in 0..4 {
            let grid = grid.clone();
            let mut camera = Camera::new(vec2(160.0, 120.0));
            camera.zoom = zoom;
            // Four pages of the layer meet here.
            let corner = vec2(0.0, 512.0 * 16.0);
            let nudge = vec2(rng.int(-8..8) as f32 / 4.0, rng.jitter(0.0, 2.0));
            camera.jump_to(corner + nudge);
            let picture = stage.picture(move |canvas| {
                canvas
                    .camera(&camera)
                    .tiles(&grid, Vec2::splat(16.0), WHITE.faded(0.5));
            });
            assert!(
                picture
                    .pixels()
                    .all(|pixel| pixel[0] == 0 && pixel[1].abs_diff(128) <= 1),
                "at zoom {zoom}"
            );
        }
    }
}

#[test]
fn tiles_have_all_eight_orientations() {
    let mut stage = Stage::new(64, 8);
    let tile = Tile::from(stage.quartered());
    let mut grid = Grid::default();
    for bits in 0..8 {
        grid.set(
            ivec2(bits, 0),
            tile.flipped(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0),
        );
    }
    let picture = stage.picture(move |canvas| canvas.tiles(&grid, Vec2::splat(8.0), WHITE));
    for bits in 0..8 {
        // A quarter's number has its column in bit 0 and its row in bit 1, as the flips do.
        let expected = [0, 1, 2, 3].map(|quarter: usize| {
            let mirrored = quarter ^ (bits & 3);
            let is_diagonal = bits & 4 != 0;
            let source = if is_diagonal {
                [0, 2, 1, 3][mirrored]
            } else {
                mirrored
            };
            QUARTERS[source]
        });
        assert_quarters(&picture, bits as u32 * 8, 0, expected);
    }
}

#[test]
fn shapes_cover_their_areas() {
    let mut stage = Stage::new(100, 100);
    let mut area = |draw: fn(&mut Canvas)| {
        stage
            .picture(draw)
            .pixels()
            .map(|pixel| f32::from(pixel[0]) / 255.0)
            .sum::<f32>()
    };
    let rect = area(|canvas| {
        canvas.rect(Rect::new(10.0, 10.0, 30.0, 7.0), RED);
    });
    assert_eq!(rect, 210.0);
    let border = area(|canvas| {
        canvas.border(Rect::new(10.0, 10.0, 20.0, 20.0), 2.0, RED);
    });
    assert_eq!(border, 144.0);
    let line = area(|canvas| {
        canvas.line(vec2(10.0, 10.0), vec2(70.0, 90.0), 4.0, RED);
    });
    assert_near(line, 400.0, 8.0);
    let circle = area(|canvas| {
        canvas.circle(vec2(50.0, 50.0), 30.0, RED);
    });
    assert_near(circle, 2827.4, 8.0);
    let ring = area(|canvas| {
        canvas.ring(vec2(50.0, 50.0), 30.0, 10.0, RED);
    });
    assert_near(ring, 1570.8, 8.0);
}

#[test]
fn a_logical_screen_is_enlarged_crisply_between_black_bars() {
    for (width, height, bar) in [(100, 40, 10), (111, 50, 5)] {
        let app = App::new("").resolution(20, 10).window(width, height);
        let picture = Stage::of(app).picture(|canvas| {
            canvas.clear(BLUE);
            canvas.rect(Rect::new(1.0, 1.0, 2.0, 1.0), RED);
        });
        let scale = usize::from(height / 10);
        assert_eq!(count(&picture, RED), 2 * scale * scale);
        assert_eq!(count(&picture, BLUE), 198 * scale * scale);
        assert_pixel(&picture, bar - 1, 20, Color::BLACK);
        assert_pixel(&picture, bar, 20, BLUE);
    }
}

#[test]
fn an_image_larger_than_a_page_is_drawn_whole() {
    let mut stage = Stage::new(64, 8);
    let stripes = |at: IVec2| QUARTERS[((at.x / 8 + at.y / 2048) % 4) as usize];
    let huge = stage.assets().paint(4200, 2052, stripes).unwrap();
    for flip in [false, true] {
        let left = if flip { 4200 - 2080 } else { 2016 };
        let picture = stage.picture(move |canvas| {
            canvas
                .sprite(huge, -ivec2(left, 2044).as_vec2())
                .pivot(0.0, 0.0)
                .flip_x(flip);
        });
        for at in Area::at(IVec2::ZERO, ivec2(64, 8)).cells() {
            let source_x = if flip { 2079 - at.x } else { 2016 + at.x };
            let expected = stripes(ivec2(source_x, 2044 + at.y));
            assert_pixel(&picture, at.x as u32, at.y as u32, expected);
        }
    }
}

#[test]
fn more_images_than_fit_on_a_page_are_still_one_draw_call() {
    let mut stage = Stage::new(7, 1);
    let mut sprites = Vec::new();
    for index in 0..7 {
        sprites.push(stage.solid(1100, Color::hex(0x112233 * (index + 1))));
        let shown = sprites.clone();
        let harness = stage.show(move |canvas| {
            for (x, sprite) in shown.iter().enumerate() {
                canvas
                    .sprite(*sprite, vec2(x as f32 + 0.5, 0.5))
                    .size(Vec2::ONE);
            }
        });
        let picture = harness.picture().unwrap();
        for x in 0..=index {
            assert_pixel(&picture, x, 0, Color::hex(0x112233 * (x + 1)));
        }
        assert_eq!(harness.render().unwrap().draw_calls, 1);
    }
}

#[test]
fn lighting_darkens_what_is_under_it_except_near_a_light() {
    let picture = Stage::new(64, 16).picture(|canvas| {
        canvas.clear(Color::hex(0x808080));
        canvas.rect(Rect::new(60.0, 0.0, 4.0, 4.0), WHITE).layer(2);
        canvas.layer(1).lighting(Color::hex(0x404040));
        canvas.light(vec2(8.5, 8.5), 16.0, RED);
    });
    assert_pixel(&picture, 40, 8, Color::hex(0x202020));
    assert_pixel(&picture, 8, 8, Color::hex(0xa02020));
    assert_pixel(&picture, 62, 2, WHITE);
}

#[test]
fn effects_chain_and_leave_higher_layers_alone() {
    let mut stage = Stage::new(8, 1);
    let wgsl = "fn effect(at: vec2f) -> vec4f { return scene(at - vec2f(param(5u), 0.0)).gbra; }";
    let shift = stage.assets().shader_from("shift", wgsl).unwrap();
    let picture = stage.picture(move |canvas| {
        canvas.rect(Rect::new(1.0, 0.0, 1.0, 1.0), RED);
        canvas.rect(Rect::new(7.0, 0.0, 1.0, 1.0), RED).layer(1);
        for by in [1.0, 2.0] {
            canvas.effect(shift, &[0.0, 0.0, 0.0, 0.0, 0.0, by]);
        }
    });
    assert_eq!(count(&picture, GREEN), 1);
    assert_eq!(count(&picture, RED), 1);
    assert_pixel(&picture, 4, 0, GREEN);
    assert_pixel(&picture, 7, 0, RED);
}

#[test]
fn a_render_target_is_a_sprite_that_keeps_its_picture() {
    let mut stage = Stage::new(16, 8);
    let sprite = stage.quartered();
    let target = stage.assets().target(8, 8).unwrap();
    let show = move |canvas: &mut Canvas| {
        canvas.sprite(target.sprite(), vec2(12.0, 4.0)).flip_x(true);
    };
    let first = stage.picture(move |canvas| {
        show(canvas);
        canvas.target(target).sprite(sprite, vec2(4.0, 4.0));
    });
    assert_quarters(&first, 8, 0, [GREEN, RED, WHITE, BLUE]);
    stage.solid(600, RED);
    assert_eq!(stage.picture(show), first);
}

#[test]
fn text_is_measured_wrapped_and_aligned_as_it_is_drawn() {
    let mut stage = Stage::new(300, 120);
    let file = stage.assets().font(FONT, 18.0).unwrap();
    for font in [Font::default(), file] {
        let word = stage.assets().measure("Hémi", font, f32::INFINITY);
        let line = stage
            .assets()
            .measure("Hémi Hémi Hémi", font, f32::INFINITY);
        let wrapped = stage.assets().measure("Hémi Hémi Hémi", font, line.x - 1.0);
        assert_eq!(line.y, word.y);
        assert_eq!(wrapped.y, word.y * 2.0);
        assert!(wrapped.x > word.x * 2.0);
        assert!(wrapped.x < line.x - word.x);
        for (align, left) in [
            (Align::Left, 150.0),
            (Align::Center, 150.0 - wrapped.x / 2.0),
            (Align::Right, 150.0 - wrapped.x),
        ] {
            let picture = stage.picture(move |canvas| {
                canvas
                    .text("Hémi Hémi Hémi", vec2(150.0, 10.0))
                    .font(font)
                    .align(align)
                    .wrap(line.x - 1.0);
            });
            let ink = picture
                .enumerate_pixels()
                .filter(|(.., pixel)| pixel[0] > 0)
                .map(|(x, y, _)| vec2(x as f32, y as f32));
            let ink = Rect::around(ink).unwrap();
            assert_near(ink.min.x, left, 3.0);
            assert_near(ink.max.x, left + wrapped.x, 3.0);
            assert!(ink.min.y >= 10.0);
            assert!(ink.max.y > 10.0 + word.y);
            assert!(ink.max.y < 10.0 + wrapped.y);
        }
    }
}

#[test]
fn a_lost_device_is_rebuilt_with_all_that_was_on_it() {
    let mut stage = Stage::new(72, 64);
    let circle = stage.assets().circle().unwrap();
    let mut grid = Grid::default();
    grid.set(ivec2(8, 0), stage.quartered().into());
    let draw = move |canvas: &mut Canvas| {
        canvas.sprite(circle, vec2(32.0, 32.0));
        canvas.tiles(&grid, Vec2::splat(8.0), WHITE);
    };
    let before = stage.picture(draw.clone());
    assert_quarters(&before, 64, 0, QUARTERS);
    stage
        .show(|canvas| canvas.raw(Rc::new(|raw| raw.device.destroy())))
        .render()
        .unwrap();
    assert_eq!(stage.picture(draw), before);
}

#[test]
fn the_highest_layer_shows_however_the_layers_change_from_frame_to_frame() {
    let mut stage = Stage::new(16, 1);
    for seed in 0..20 {
        let mut rng = Rng::new(seed);
        let dot = |_| {
            (
                rng.int(0..16),
                rng.int(-30..30),
                Color::hex(rng.bits() >> 8),
            )
        };
        let dots: Vec<_> = (0..80).map(dot).collect();
        let drawn = dots.clone();
        let picture = stage.picture(move |canvas| {
            for &(x, layer, color) in &drawn {
                canvas
                    .rect(Rect::new(x as f32, 0.0, 1.0, 1.0), color)
                    .layer(layer);
            }
        });
        for x in 0..16 {
            let top = dots.iter().filter(|dot| dot.0 == x).max_by_key(|dot| dot.1);
            assert_pixel(&picture, x as u32, 0, top.map_or(BLACK, |dot| dot.2));
        }
    }
}
