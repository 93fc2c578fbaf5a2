//! Transforms, cameras, clips, masks, viewports and the ways to fill a window.

use crate::support::{assert_near, assert_says, scene::*};
use shortfuse::prelude::*;
use std::f32::consts::FRAC_PI_2;

fn everywhere(canvas: &mut Canvas, color: Color) {
    canvas.rect(canvas.visible().grown(1.0), color);
}

#[test]
fn transforms_nest_turn_mirror_and_skew_in_one_draw_call() {
    let mut stage = Stage::new(64, 16);
    let sprite = stage.quartered();
    let picture = stage.picture(move |canvas| {
        let mut turned = canvas.turned(vec2(8.0, 0.0), FRAC_PI_2);
        turned.sprite(sprite, vec2(4.0, 4.0));
        let mut back = turned.turned(vec2(0.0, -8.0), -FRAC_PI_2);
        back.transformed(vec2(2.0, 2.0), 2.0)
            .sprite(sprite, Vec2::ONE)
            .scale(0.5);
        canvas
            .transform(Affine2::from_scale(vec2(-1.0, 1.0)))
            .sprite(sprite, vec2(-36.0, 4.0));
        let skew = Affine2::from_cols(Vec2::X, Vec2::ONE, vec2(44.0, 0.0));
        canvas.transform(skew).sprite(sprite, vec2(4.25, 4.0));
    });
    assert_quarters(&picture, 0, 0, [BLUE, RED, WHITE, GREEN]);
    assert_quarters(&picture, 16, 0, QUARTERS);
    assert_quarters(&picture, 32, 0, [GREEN, RED, WHITE, BLUE]);
    for (x, y, color) in [
        (46, 0, RED),
        (50, 0, GREEN),
        (46, 7, BLACK),
        (53, 7, BLUE),
        (57, 7, WHITE),
    ] {
        assert_pixel(&picture, x, y, color);
    }
    assert_eq!(stage.stats().draw_calls, 1);
}

#[test]
fn under_any_transform_a_circle_lands_where_to_screen_says_with_its_area() {
    let mut stage = Stage::new(120, 120);
    let mut rng = Rng::new(3);
    for _ in 0..12 {
        let across = rng.direction() * rng.range(0.7..1.6);
        let down = across.perp() * rng.range(0.7..1.3) * if rng.chance(0.5) { 1.0 } else { -1.0 };
        let transform = Affine2::from_cols(
            across,
            down + across * rng.jitter(0.0, 0.6),
            vec2(60.0, 60.0),
        );
        let center = rng.direction() * 6.0;
        let picture = stage.picture(move |canvas| {
            let mut canvas = canvas.transform(transform);
            assert!(canvas.to_local(canvas.to_screen(center)).distance(center) < 0.01);
            assert!(
                canvas
                    .to_screen(center)
                    .distance(transform.transform_point2(center))
                    < 0.01
            );
            canvas.circle(center, 15.0, RED);
        });
        let area = 15.0 * 15.0 * std::f32::consts::PI * transform.matrix2.determinant().abs();
        assert_near(amount(&picture, 0), area, area / 100.0);
        assert!(
            ink(&picture)
                .unwrap()
                .center()
                .distance(transform.transform_point2(center))
                < 1.0
        );
    }
}

#[test]
fn a_stretched_circle_turns() {
    let picture = Stage::new(60, 60).picture(|canvas| {
        canvas
            .circle(vec2(30.0, 30.0), 10.0, RED)
            .scale(vec2(2.0, 0.5))
            .rotate(FRAC_PI_2);
    });
    assert_eq!(ink(&picture), Some(Rect::new(25.0, 10.0, 10.0, 40.0)));
}

#[test]
fn a_turned_camera_shows_tiles_and_sprites_where_it_says_with_no_seams() {
    let mut stage = Stage::new(120, 90);
    let tile = Tile::from(stage.solid(4, BLUE));
    let mut grid = Grid::default();
    grid.fill(Area::at(ivec2(-40, -40), ivec2(80, 80)), |_| tile);
    grid.set(ivec2(2, -3), stage.solid(4, GREEN).into());
    for angle in [0.3, FRAC_PI_2, -2.5] {
        let mut camera = Camera::new(vec2(120.0, 90.0));
        camera.angle = angle;
        camera.zoom = 1.5;
        camera.jump_to(vec2(3.0, -2.0));
        let (grid, shown) = (grid.clone(), camera.clone());
        let picture = stage.picture(move |canvas| {
            let mut world = canvas.camera(&shown);
            world.tiles(&grid, Vec2::splat(6.0), WHITE);
            world.rect(Rect::centered(vec2(-12.0, 8.0), Vec2::splat(4.0)), RED);
        });
        for (in_world, color) in [(vec2(15.0, -15.0), GREEN), (vec2(-12.0, 8.0), RED)] {
            let at = camera.to_screen(in_world);
            assert_pixel(&picture, at.x as u32, at.y as u32, color);
            assert!(camera.to_world(at).distance(in_world) < 0.001);
        }
        assert_eq!(count(&picture, BLACK), 0);
    }
}

#[test]
fn still_sprites_keep_their_gap_under_a_following_camera() {
    let mut stage = Stage::new(80, 4);
    let mut camera = Camera::new(vec2(80.0, 4.0));
    camera.jump_to(vec2(480.0, 2.0));
    for tick in 0..30 {
        camera.follow(vec2(480.0 + tick as f32 * 0.77, 2.0));
        let camera = camera.clone();
        let picture = stage.picture(move |canvas| {
            let mut world = canvas.camera(&camera);
            world.rect(Rect::new(488.0, 0.0, 2.0, 2.0), RED);
            world.rect(Rect::new(488.4, 2.0, 2.0, 2.0), RED);
        });
        assert_eq!(
            ink(&picture).unwrap().size(),
            vec2(2.0, 4.0),
            "on tick {tick}"
        );
    }
}

#[test]
fn clips_nest_hold_tiles_and_follow_a_turn() {
    let mut stage = Stage::new(60, 40);
    let mut grid = Grid::default();
    let tile = Tile::from(stage.solid(1, BLUE));
    grid.fill(Area::at(IVec2::ZERO, ivec2(9, 9)), |_| tile);
    let picture = stage.picture(move |canvas| {
        let mut outer = canvas.clip(Rect::new(2.0, 2.0, 10.0, 10.0));
        outer.tiles(&grid, Vec2::splat(8.0), WHITE);
        let mut moved = outer.transformed(vec2(8.0, 8.0), 2.0);
        everywhere(&mut moved.clip(Rect::new(0.0, 0.0, 50.0, 50.0)), RED);
        let mut turned = canvas.turned(vec2(40.0, 20.0), 0.7);
        everywhere(&mut turned.clip(Rect::new(-10.0, -5.0, 20.0, 10.0)), GREEN);
        for bad in [
            Rect::new(5.0, 5.0, -3.0, 9.0),
            Rect::at(Vec2::NAN, Vec2::ONE),
            Rect::new(90.0, 0.0, 5.0, 5.0),
        ] {
            canvas
                .clip(bad)
                .rect(Rect::new(0.0, 0.0, 60.0, 40.0), WHITE);
        }
    });
    assert_eq!(count(&picture, RED), 16);
    assert_eq!(count(&picture, BLUE), 84);
    assert_near(count(&picture, GREEN) as f32, 200.0, 6.0);
}

#[test]
fn masks_cut_in_and_out_nest_and_can_be_soft() {
    let square = |x: f32, color: Color| {
        move |mask: &mut Canvas| {
            mask.rect(Rect::new(x, 70.0, 10.0, 10.0), color);
        }
    };
    let picture = Stage::new(200, 100).picture(move |canvas| {
        let mut outer = canvas.masked(square(100.0, WHITE));
        everywhere(&mut outer, RED);
        everywhere(&mut outer.masked_out(square(104.0, WHITE)), GREEN);
        everywhere(&mut canvas.masked(square(150.0, WHITE.faded(0.5))), BLUE);
        everywhere(&mut canvas.masked(|_| {}), WHITE);
    });
    assert_eq!((count(&picture, RED), count(&picture, GREEN)), (60, 40));
    assert_pixel(&picture, 103, 75, GREEN);
    assert_pixel(&picture, 155, 75, Color::hex(0x000080));
    assert_eq!(count(&picture, BLACK), 20_000 - 200);
}

#[test]
fn each_viewport_has_its_own_camera_lights_and_effects() {
    let mut stage = Stage::new(64, 16);
    let wgsl =
        "fn effect(at: vec2f) -> vec4f { return scene(vec2f(screen_size().x - at.x, at.y)).gbra; }";
    let mirror = stage.assets().shader_from("mirror", wgsl).unwrap();
    let picture = stage.picture(move |canvas| {
        let mut left = canvas.viewport(Rect::new(0.0, 0.0, 32.0, 16.0));
        assert_eq!(left.size(), vec2(32.0, 16.0));
        left.clear(Color::GRAY);
        left.lighting(BLACK);
        left.light(vec2(28.5, 8.5), 20.0, GREEN);

        let mut right = canvas.viewport(Rect::new(32.0, 0.0, 32.0, 16.0));
        let mut camera = Camera::new(right.size());
        camera.jump_to(vec2(500.0, 500.0));
        right
            .camera(&camera)
            .rect(Rect::new(400.0, 492.0, 88.0, 4.0), RED)
            .layer(-5);
        right.effect(mirror, &[]);
        canvas.rect(Rect::new(0.0, 0.0, 2.0, 2.0), WHITE);
    });
    assert_pixel(&picture, 28, 8, Color::hex(0x008000));
    assert_pixel(&picture, 4, 8, BLACK);
    assert_pixel(&picture, 33, 8, BLACK);
    assert_pixel(&picture, 62, 1, BLUE);
    assert_eq!((count(&picture, BLUE), count(&picture, WHITE)), (16, 4));
}

#[test]
fn a_viewport_of_a_bad_size_draws_nothing_or_says_so() {
    let mut stage = Stage::new(16, 16);
    let picture = stage.picture(|canvas| {
        for side in [0.0, -4.0, f32::NAN, 1e6] {
            let mut viewport = canvas.viewport(Rect::new(0.0, 0.0, side, side));
            viewport.clear(RED);
            viewport.lighting(WHITE);
            viewport.blur(3.0);
        }
    });
    assert_eq!(ink(&picture), None);
    assert_says(&stage.messages(), &["viewport of 1000000x1000000", "limit"]);
}

#[test]
fn a_screen_is_enlarged_by_whole_numbers_or_grows_to_fill_the_window() {
    for (scaling, screen, blue, dot) in [
        (
            Scaling::Whole,
            vec2(20.0, 10.0),
            Rect::new(20.0, 2.0, 60.0, 30.0),
            9,
        ),
        (
            Scaling::ExpandWhole,
            vec2(34.0, 12.0),
            Rect::new(0.0, 0.0, 100.0, 35.0),
            9,
        ),
        (
            Scaling::Expand,
            vec2(29.0, 10.0),
            Rect::new(0.0, 0.0, 100.0, 35.0),
            9,
        ),
    ] {
        let mut stage = Stage::of(
            App::new("")
                .resolution(20, 10)
                .window(100, 35)
                .scaling(scaling),
        );
        assert_eq!(stage.harness.step(1).context().screen, screen);
        let picture = stage.picture(move |canvas| {
            assert_eq!(canvas.size(), screen);
            canvas.clear(BLUE);
            canvas.rect(Rect::new(2.0, 2.0, 1.0, 1.0), RED);
        });
        assert_eq!(ink(&picture), Some(blue), "{scaling:?}");
        assert_eq!(count(&picture, RED), dot, "{scaling:?}");
    }
}

#[test]
fn subpixel_art_scrolls_by_the_windows_pixels_and_stays_crisp() {
    let mut stage = Stage::of(App::new("").resolution(20, 10).window(80, 40).subpixel());
    let sprite = stage.quartered();
    for step in 0..5 {
        let mut camera = Camera::new(vec2(20.0, 10.0));
        camera.jump_to(vec2(step as f32 / 4.0, 0.0));
        let picture = stage.picture(move |canvas| {
            canvas.camera(&camera).sprite(sprite, Vec2::ZERO);
        });
        assert_eq!(
            ink(&picture),
            Some(Rect::new(24.0 - step as f32, 4.0, 32.0, 32.0))
        );
        assert_eq!(QUARTERS.map(|color| count(&picture, color)), [256; 4]);
    }
}

#[test]
fn opacity_holds_before_and_after_a_tint() {
    let picture = Stage::new(2, 1).picture(|canvas| {
        canvas
            .rect(Rect::new(0.0, 0.0, 1.0, 1.0), WHITE)
            .opacity(0.5)
            .tint(RED);
        canvas
            .rect(Rect::new(1.0, 0.0, 1.0, 1.0), WHITE)
            .tint(RED)
            .opacity(0.5);
    });
    assert_pixel(&picture, 0, 0, Color::hex(0x800000));
    assert_pixel(&picture, 1, 0, Color::hex(0x800000));
}

#[test]
fn a_glow_is_a_soft_mask_or_eraser() {
    let mut stage = Stage::new(40, 40);
    let spot = |mask: &mut Canvas| {
        mask.glow(vec2(20.0, 20.0), 16.0, WHITE);
    };
    let glow = stage.picture(spot);
    let shown = stage.picture(move |canvas| everywhere(&mut canvas.masked(spot), WHITE));
    assert_eq!(differing(&glow, &shown, 2), 0);
    let hidden = stage.picture(move |canvas| everywhere(&mut canvas.masked_out(spot), WHITE));
    assert_near(amount(&hidden, 0), 1600.0 - amount(&glow, 0), 2.0);
}

#[test]
fn plain_shapes_with_bad_sizes_draw_nothing_and_a_thick_border_stays_inside() {
    let mut stage = Stage::new(40, 40);
    let (middle, square) = (vec2(20.0, 20.0), Rect::new(10.0, 10.0, 10.0, 16.0));
    let picture = stage.picture(move |canvas| {
        for bad in [f32::NAN, -3.0, 0.0] {
            canvas.circle(middle, bad, RED);
            canvas.glow(middle, bad, RED);
            canvas.ring(middle, 9.0, bad, RED);
            canvas.line(Vec2::ZERO, middle, bad, RED);
            canvas.rect_outline(square, bad, RED);
        }
        canvas.rect(square, RED).rotate(f32::NAN);
    });
    assert_eq!(ink(&picture), None);
    let picture = stage.picture(move |canvas| {
        canvas.rect_outline(square, 20.0, RED).opacity(0.5);
        canvas.line(vec2(0.0, 30.0), vec2(10.0, 30.0), 1.0, BLUE);
        canvas.line(vec2(10.0, 30.0), vec2(0.0, 30.0), 1.0, BLUE);
    });
    assert_eq!(
        [Color::hex(0x800000), BLUE, BLACK].map(|color| count(&picture, color)),
        [160, 10, 1430]
    );
}
