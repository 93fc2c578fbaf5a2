//! Smooth art: filtering, mipmaps, soft edges and the window's own resolution.

use crate::support::{assert_near, scene::*};
use shortfuse::prelude::*;

fn checks(at: IVec2) -> Color {
    if (at.x + at.y) % 2 == 0 { WHITE } else { BLACK }
}

#[test]
fn a_picture_is_blended_when_enlarged_and_moves_by_less_than_a_pixel() {
    let mut stage = Stage::smooth(40, 4);
    let ramp = stage
        .assets()
        .paint(2, 1, |at| [BLACK, RED][at.x as usize])
        .unwrap();
    let mut level_at = |x: f32| {
        let picture = stage.picture(move |canvas| {
            canvas.sprite(ramp, vec2(x, 2.0)).size(vec2(40.0, 4.0));
        });
        f32::from(picture[(20, 2)][0])
    };
    assert_near(level_at(20.5), 127.5, 2.0);
    assert_near(level_at(20.25), 130.7, 2.0);
    assert_near(level_at(15.5), 191.0, 2.0);
}

#[test]
fn fine_detail_turns_grey_and_not_to_moire_in_sprites_tiles_targets_and_large_images() {
    let mut stage = Stage::smooth(160, 40);
    let fine = stage.assets().paint(250, 250, checks).unwrap();
    let large = stage.assets().paint(2100, 300, checks).unwrap();
    let target = stage.assets().target(250, 250).unwrap();
    let mut grid = Grid::default();
    grid.set(ivec2(1, 0), fine.into());
    for scale in [0.37, 0.21, 0.16] {
        let grid = grid.clone();
        let picture = stage.picture(move |canvas| {
            canvas.target(target).sprite(fine, Vec2::splat(125.0));
            canvas.sprite(fine, vec2(20.0, 20.0)).scale(scale);
            canvas.tiles(&grid, Vec2::splat(40.0), WHITE);
            canvas
                .sprite(target.sprite(), vec2(100.0, 20.0))
                .scale(scale);
            canvas
                .sprite(large, vec2(120.0, 20.0))
                .pivot(0.0, 0.5)
                .scale(scale);
        });
        assert!(
            picture.pixels().all(|pixel| pixel[0].abs_diff(128) <= 3),
            "at {scale}"
        );
    }
}

#[test]
fn no_frame_of_a_sheet_bleeds_at_any_size() {
    for side in [7, 32, 50] {
        let mut stage = Stage::smooth(200, 200);
        stage.folder.image("sheet.png", side * 3, side * 3, |x, y| {
            if (x / side, y / side) == (1, 1) {
                GREEN
            } else {
                RED
            }
        });
        stage.solid(40, RED);
        let middle = stage
            .assets()
            .sheet("sheet.png", side as u16, side as u16)
            .unwrap()
            .frame(4);
        stage.solid(41, RED);
        let mut grid = Grid::default();
        grid.fill(Area::at(IVec2::ZERO, ivec2(8, 8)), |_| middle.into());
        let picture = stage.picture(move |canvas| {
            let mut rng = Rng::new(5);
            for _ in 0..600 {
                let at = vec2(rng.range(0.0..200.0), rng.range(0.0..200.0));
                let angle = if rng.chance(0.5) {
                    rng.unit() * 7.0
                } else {
                    0.0
                };
                let size = Vec2::splat(rng.range(1.0..5.0).powi(2));
                canvas
                    .sprite(middle, at)
                    .size(size)
                    .rotate(angle)
                    .additive();
            }
            for cell in [1.3, 4.7, 11.0] {
                canvas
                    .turned(Vec2::splat(cell * 9.0), cell)
                    .blend(Blend::Add)
                    .tiles(&grid, Vec2::splat(cell), WHITE);
            }
        });
        assert!(
            picture.pixels().all(|pixel| pixel[0] == 0),
            "with frames of {side}"
        );
        assert!(count(&picture, GREEN) > 20_000);
    }
}

#[test]
fn what_is_turned_has_soft_edges_and_what_lies_side_by_side_has_no_seam() {
    let mut stage = Stage::smooth(60, 60);
    let turned = stage.picture(|canvas| {
        canvas
            .rect(Rect::new(15.0, 20.0, 30.0, 20.0), RED)
            .rotate(0.2);
    });
    assert_near(amount(&turned, 0), 600.0, 2.0);
    assert!(3600 - count(&turned, RED) - count(&turned, BLACK) > 70);
    let hair = stage.picture(|canvas| {
        canvas.line(vec2(5.0, 30.2), vec2(55.0, 30.2), 0.3, RED);
    });
    assert_near(amount(&hair, 0), 15.0, 0.5);
    let row = stage.picture(|canvas| {
        for index in 0..9 {
            canvas.rect(Rect::new(index as f32 * 7.3 - 1.0, 0.0, 7.3, 60.0), RED);
        }
    });
    assert_eq!(count(&row, RED), 3600);
}

#[test]
fn a_resolution_is_drawn_in_the_windows_own_pixels_at_4k() {
    let mut stage = Stage::of(
        App::new("")
            .resolution(960, 540)
            .window(3840, 2160)
            .smooth(),
    );
    let fine = stage.assets().paint(16, 16, checks).unwrap();
    let picture = stage.picture(move |canvas| {
        assert_eq!(canvas.size(), vec2(960.0, 540.0));
        canvas.sprite(fine, vec2(958.0, 538.0)).scale(0.25);
    });
    assert_eq!(count(&picture, WHITE), 128);
    assert_pixel(&picture, 3839, 2159, WHITE);
    assert_eq!(stage.stats().passes, 1);
}

#[test]
fn lights_effects_clips_and_bars_keep_the_games_units() {
    let mut stage = Stage::of(App::new("").resolution(20, 10).window(70, 25).smooth());
    let wgsl =
        "fn effect(at: vec2f) -> vec4f { return scene(at - vec2f(screen_size().x / 2.0, 0.0)); }";
    let shift = stage.assets().shader_from("shift", wgsl).unwrap();
    let picture = stage.picture(move |canvas| {
        canvas
            .clip(Rect::new(2.0, 2.0, 4.0, 4.0))
            .rect(Rect::new(0.0, 0.0, 20.0, 10.0), WHITE);
        canvas.lighting(BLACK);
        canvas.light(vec2(4.2, 4.2), 4.0, RED);
        canvas.effect(shift, &[]);
    });
    assert_eq!(ink(&picture), Some(Rect::new(40.0, 5.0, 10.0, 10.0)));
    assert_pixel(&picture, 45, 10, RED);
}

#[test]
fn either_kind_of_game_can_draw_the_other_kind_of_art() {
    for (mut stage, filter, pure) in [
        (Stage::smooth(32, 32), Filter::Nearest, 256),
        (Stage::new(32, 32), Filter::Linear, 196),
    ] {
        let sprite = stage.quartered();
        let picture = stage.picture(move |canvas| {
            canvas
                .filter(filter)
                .sprite(sprite, vec2(16.0, 16.0))
                .scale(4.0);
        });
        assert_eq!(count(&picture, RED), pure);
    }
}

#[test]
fn at_any_window_size_the_screen_is_filled_and_a_screen_target_is_as_sharp() {
    for (width, height, scaling) in [
        (200, 113, Scaling::Fit),
        (101, 77, Scaling::Expand),
        (77, 43, Scaling::Expand),
    ] {
        let mut stage = Stage::of(
            App::new("")
                .resolution(32, 18)
                .window(width, height)
                .scaling(scaling)
                .smooth(),
        );
        let target = stage.assets().screen_target().unwrap();
        let scene = |canvas: &mut Canvas| {
            canvas.rect(Rect::at(Vec2::ZERO, canvas.size()), BLUE);
            canvas.text("Sharp", vec2(3.0, 5.0));
        };
        let direct = stage.picture(scene);
        assert_eq!(count(&direct, BLACK), 0, "at {width}x{height}");
        let kept = stage.picture(move |canvas| {
            scene(&mut canvas.target(target));
            canvas.sprite(target.sprite(), canvas.size() / 2.0);
        });
        assert_eq!(differing(&direct, &kept, 4), 0, "at {width}x{height}");
    }
}
