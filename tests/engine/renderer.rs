//! What drawing costs: draw calls, passes, bytes and textures.

use crate::support::{assert_says, error_of, scene::*};
use shortfuse::prelude::*;

#[test]
fn sprites_from_sixteen_images_with_text_and_shapes_are_one_draw_call() {
    let mut stage = Stage::new(200, 100);
    let images: Vec<_> = (0..16)
        .map(|index| stage.solid(8, Color::hex(index * 0x0f0f0f)))
        .collect();
    let harness = stage.show(move |canvas| {
        for (index, image) in images.iter().enumerate() {
            let at = vec2(index as f32 * 10.0, 50.0);
            canvas
                .sprite(*image, at)
                .rotate(0.3)
                .flash(0.5)
                .layer(index as i32 % 3);
            canvas.text("A", at);
            canvas.circle(at, 3.0, RED).additive();
            canvas.line(at, Vec2::ZERO, 1.0, BLUE).y_sort();
        }
    });
    let stats = harness.render().unwrap();
    assert_eq!(stats.draw_calls, 1);
    assert_eq!(stats.passes, 1);
    assert_eq!(stats.sprites, 64);
}

#[test]
fn what_is_off_screen_or_not_a_number_is_culled() {
    let mut stage = Stage::new(100, 100);
    let sprite = stage.solid(10, RED);
    let harness = stage.show(move |canvas| {
        for at in [
            vec2(-5.1, 50.0),
            vec2(50.0, 105.1),
            Vec2::NAN,
            Vec2::INFINITY,
            vec2(f32::MAX, 0.0),
            vec2(-4.0, 50.0),
        ] {
            canvas.sprite(sprite, at).y_sort();
        }
        for bad in [f32::NAN, f32::INFINITY, 0.0] {
            canvas.sprite(sprite, vec2(50.0, 50.0)).scale(bad);
            canvas.ring(vec2(50.0, 50.0), bad, bad, RED);
            canvas.text("x", vec2(50.0, 50.0)).scale(bad).wrap(bad);
            let mut grid = Grid::default();
            grid.set(IVec2::ZERO, sprite.into());
            canvas
                .transformed(Vec2::splat(bad), bad)
                .tiles(&grid, Vec2::ONE, RED);
        }
    });
    assert_eq!(harness.render().unwrap().sprites, 1);
    assert_eq!(count(&harness.picture().unwrap(), RED), 10);
}

#[test]
fn a_sprite_is_32_bytes_and_any_number_of_them_is_drawn() {
    let mut stage = Stage::new(400, 250);
    let mut bytes = |sprites: u32| {
        let harness = stage.show(move |canvas| {
            for index in 0..sprites {
                let x = (index % 400) as f32;
                let y = (index / 400) as f32;
                canvas.rect(Rect::new(x, y, 1.0, 1.0), RED);
            }
        });
        assert_eq!(count(&harness.picture().unwrap(), RED), sprites as usize);
        harness.render().unwrap().bytes_uploaded
    };
    assert_eq!(bytes(100_000) - bytes(1000), 99_000 * 32);
}

#[test]
fn a_tile_layer_costs_by_the_screen_and_an_edit_by_its_cells() {
    for (side, zoom, draw_calls) in [
        (64, 1.0, 1),
        (2048, 1.0, 1),
        (2048, 1.0 / 16.0, 1),
        (2048, 1.0 / 64.0, 4),
    ] {
        let mut stage = Stage::new(256, 256);
        let tile = stage.solid(16, GREEN).into();
        let mut grid = Grid::default();
        grid.fill(Area::at(IVec2::ZERO, IVec2::splat(side)), |_| tile);
        let mut render = |grid: &Grid<Tile>| {
            let grid = grid.clone();
            let harness = stage.show(move |canvas| {
                canvas
                    .transformed(Vec2::ZERO, zoom)
                    .tiles(&grid, Vec2::splat(16.0), Color::WHITE);
            });
            harness.render().unwrap()
        };
        render(&grid);
        let steady = render(&grid);
        assert_eq!(steady.draw_calls, draw_calls);
        assert_eq!(steady.sprites, 0);
        assert_eq!(steady.bytes_uploaded, u64::from(draw_calls) * 256);
        let before = grid.clone();
        grid.fill(Area::at(ivec2(3, 4), ivec2(2, 3)), |_| Tile::EMPTY);
        assert_eq!(render(&grid).bytes_uploaded - steady.bytes_uploaded, 6 * 4);
        assert_eq!(
            render(&before).bytes_uploaded - steady.bytes_uploaded,
            6 * 4,
            "a snapshot is put back as cheaply"
        );
    }
}

#[test]
fn only_scaling_and_effects_add_a_pass() {
    let passes = |app: App| Stage::of(app).harness.render().unwrap().passes;
    assert_eq!(passes(App::new("").window(320, 180)), 1);
    assert_eq!(
        passes(App::new("").resolution(320, 180).window(320, 180)),
        1
    );
    assert_eq!(
        passes(App::new("").resolution(320, 180).window(640, 360)),
        2
    );
}

#[test]
fn the_circle_is_generated_once() {
    let mut stage = Stage::new(64, 64);
    let circle = stage.assets().circle().unwrap();
    assert_eq!(circle.size(), vec2(64.0, 64.0));
    assert_eq!(stage.assets().circle().unwrap(), circle);
    stage.show(move |canvas| {
        canvas.sprite(circle, vec2(32.0, 32.0));
    });
    assert_eq!(stage.harness.render().unwrap().generated, 1);
    stage.solid(900, RED);
    assert_eq!(stage.harness.render().unwrap().generated, 0);
    assert_pixel(&stage.harness.picture().unwrap(), 32, 32, Color::WHITE);
}

/// The picture tests run again in a process of their own, since the backend comes from its environment.
#[test]
#[cfg(target_os = "linux")]
fn the_gl_backend_draws_the_same_pictures() {
    let mut tests = std::process::Command::new(std::env::current_exe().unwrap());
    tests
        .args(["pictures::", "--test-threads=1"])
        .env("WGPU_BACKEND", "gl")
        .env("EGL_PLATFORM", "surfaceless");
    let (status, out, err) = crate::support::run(&mut tests);
    let out = out.replace("test result", "inner result");
    assert_eq!(status, Some(0), "{out}{err}");
    assert!(!out.contains(" 0 passed"), "{out}{err}");
}

#[test]
#[cfg(target_os = "linux")]
fn an_opengl_that_would_draw_wrong_pictures_is_refused() {
    let folder = crate::support::Folder::new();
    for (extensions, status) in [("", 1), ("-GL_ARB_compute_shader", 0)] {
        let mut game = crate::support::program("bomb-massacre");
        game.args(["--headless", "--ticks", "1", "--screenshot"])
            .arg(folder.path("a.png"))
            .env("WGPU_BACKEND", "gl")
            .env("EGL_PLATFORM", "surfaceless")
            .env("MESA_GL_VERSION_OVERRIDE", "3.3")
            .env("MESA_GLSL_VERSION_OVERRIDE", "330")
            .env("MESA_EXTENSION_OVERRIDE", extensions);
        let (code, _, err) = crate::support::run(&mut game);
        assert_eq!(code, Some(status), "{err}");
        assert_eq!(
            err.contains("needs its Vulkan driver"),
            status == 1,
            "{err}"
        );
    }
}

#[test]
fn a_large_resolution_works_or_is_refused_by_name() {
    let mut stage = Stage::of(App::new("Large").resolution(2560, 1440).window(2560, 1440));
    assert_eq!(stage.harness.context().screen, vec2(2560.0, 1440.0));
    let picture = stage.picture(|canvas| {
        canvas.rect(Rect::new(2559.0, 1439.0, 1.0, 1.0), RED);
    });
    assert_eq!(count(&picture, RED), 1);
    assert_eq!(picture[(2559, 1439)].0, [255, 0, 0, 255]);
    let mut too_large = Stage::of(App::new("Huge").resolution(60_000, 100).window(64, 64));
    assert_says(
        &error_of(too_large.harness.picture()),
        &["resolution of 60000x100"],
    );
}

#[test]
fn nine_million_sprites_are_refused_in_words_and_the_game_goes_on() {
    let mut stage = Stage::new(8, 8);
    let dots = |count: u32| {
        move |canvas: &mut Canvas| {
            for _ in 0..count {
                canvas.rect(Rect::new(0.0, 0.0, 1.0, 1.0), RED);
            }
        }
    };
    assert_eq!(count(&stage.picture(dots(9_000_000)), RED), 0);
    assert_says(&stage.messages(), &["limit of 8388608 sprites"]);
    assert_eq!(count(&stage.picture(dots(1)), RED), 1);
}
