//! Pictures that are made, changed, read back and freed, and what that leaves in memory.

use crate::support::{Folder, as_people_save, assert_says, error_of, maps, rgba, scene::*};
use shortfuse::prelude::*;

fn filled(pixels: usize, color: Color) -> Vec<u8> {
    rgba(color).repeat(pixels)
}

fn top_left(sprite: Sprite) -> impl Fn(&mut Canvas) {
    move |canvas| {
        canvas.sprite(sprite, Vec2::ZERO).pivot(0.0, 0.0);
    }
}

#[test]
fn a_texture_from_bytes_uploads_only_what_is_updated() {
    for width in [8, 3000] {
        let mut stage = Stage::new(8, 8);
        let sprite = stage
            .assets()
            .texture(width, 8, &filled(usize::from(width) * 8, RED))
            .unwrap();
        assert_eq!(count(&stage.picture(top_left(sprite)), RED), 64);
        let steady = stage.stats().bytes_uploaded;
        for x in [2, 4] {
            let part = Area::at(ivec2(x, 1), ivec2(2, 3));
            stage
                .assets()
                .update_part(sprite, part, &filled(6, GREEN.faded(0.5)))
                .unwrap();
        }
        assert_eq!(stage.stats().bytes_uploaded - steady, 12 * 4);
        let picture = stage.picture_again();
        assert_eq!(count(&picture, RED), 52);
        assert_pixel(&picture, 5, 3, Color::hex(0x008000));
        let read = stage.assets().read(sprite).unwrap().take().unwrap();
        assert_eq!(read[(5, 3)].0, rgba(GREEN.faded(0.5)));
    }
}

#[test]
fn an_update_reaches_the_mipmaps() {
    let mut stage = Stage::smooth(10, 10);
    let sprite = stage
        .assets()
        .texture(100, 100, &filled(10_000, RED))
        .unwrap();
    stage.picture(move |canvas| {
        canvas.sprite(sprite, vec2(5.0, 5.0)).scale(0.1);
    });
    let part = Area::at(ivec2(50, 0), ivec2(50, 100));
    stage
        .assets()
        .update_part(sprite, part, &filled(5000, BLUE))
        .unwrap();
    let picture = stage.picture_again();
    assert_pixel(&picture, 1, 9, RED);
    assert_pixel(&picture, 8, 9, BLUE);
}

#[test]
fn wrong_sizes_and_shared_or_freed_sprites_are_refused_by_name() {
    let mut stage = Stage::new(8, 8);
    let shared = stage.solid(2, RED);
    stage.solid(2, RED);
    let assets = stage.assets();
    assert_says(
        &error_of(assets.texture(2, 2, &[0; 12])),
        &["2x2", "16 bytes", "12"],
    );
    assert_says(&error_of(assets.target(0, 4)), &["0x4"]);
    assert_says(&error_of(assets.target(20_000, 4)), &["20000x4", "limit"]);
    assert_says(&error_of(assets.update(shared, &[0; 16])), &["shared"]);
    assert_says(
        &error_of(assets.update(Sprite::WHITE, &[0; 4])),
        &["shared"],
    );
    let target = assets.target(1, 1).unwrap();
    assert_says(
        &error_of(assets.update(target.sprite(), &[0; 4])),
        &["paint_on"],
    );
    assert_says(
        &error_of(assets.part(shared, Area::at(IVec2::ONE, ivec2(2, 2)))),
        &["not inside", "2x2"],
    );
    assets.free(shared);
    assert_says(&error_of(assets.read(shared)), &["freed"]);
}

#[test]
fn a_freed_sprite_draws_nothing_even_when_another_has_its_place() {
    let mut stage = Stage::new(24, 8);
    let old = stage.solid(8, RED);
    stage.picture(top_left(old));
    stage.assets().free(old);
    let new = stage.solid(8, GREEN);
    let mut grid = Grid::default();
    grid.set(ivec2(1, 0), old.into());
    grid.set(ivec2(2, 0), new.into());
    let picture = stage.picture(move |canvas| {
        top_left(old)(canvas);
        canvas.tiles(&grid, Vec2::splat(8.0), WHITE);
    });
    assert_eq!(ink(&picture), Some(Rect::new(16.0, 0.0, 8.0, 8.0)));

    stage.assets().free(new);
    let target = stage.assets().target(8, 8).unwrap();
    assert_eq!(ink(&stage.picture(top_left(target.sprite()))), None);
    let again = stage.solid(8, RED);
    assert_eq!(count(&stage.picture(top_left(again)), RED), 64);
}

/// The memory that is left over after many rounds, on the GPU and on the heap.
fn assert_stays_flat<G: Game>(
    harness: &mut Harness<G>,
    mut round: impl FnMut(&mut Harness<G>, u32),
) {
    let mut rounds = |harness: &mut Harness<G>, numbers: std::ops::Range<u32>| {
        for number in numbers {
            round(harness, number);
            if number % 50 == 49 {
                harness.render().unwrap();
            }
        }
        harness.render().unwrap().texture_bytes
    };
    let at_first = rounds(harness, 0..100);
    let mut at_last = 0;
    let heap = allocation_counter::measure(|| at_last = rounds(harness, 100..1000));
    assert_eq!(at_last, at_first);
    assert!(
        heap.bytes_current < 32 << 10,
        "{} more bytes",
        heap.bytes_current
    );
}

#[test]
fn a_thousand_restarts_leave_memory_flat() {
    let app = App::new("").window(8, 8).args([""; 0]);
    let load = |ctx: &mut Context| {
        ctx.assets.target(600, 600)?;
        ctx.assets.screen_target()?;
        ctx.assets.circle()?;
        ctx.assets.paint(16, 16, |_| Color::hex(ctx.tick as u32))?;
        Ok(())
    };
    assert_stays_flat(&mut Harness::new(app, load).unwrap(), |harness, _| {
        harness.context().restart();
        assert_eq!(harness.step(1).messages(), [""; 0]);
    });
}

#[test]
fn a_thousand_levels_that_free_their_art_leave_memory_flat() {
    let folder = Folder::new();
    maps::write_tiles(&folder, "tiles.png");
    let body = maps::TILESET.to_owned() + &maps::csv_layer("a", "", "1,2");
    folder.write("a.tmx", maps::tmx("width=\"2\" height=\"1\"", &body));
    folder.image("sheet.png", 32, 32, |_, _| RED);
    assert_stays_flat(&mut folder.harness(), |harness, number| {
        let assets = &mut harness.context().assets;
        let painted = assets.paint(40, 40, |_| Color::hex(number)).unwrap();
        let sheet = assets.sheet("sheet.png", 8, 8).unwrap();
        let map = assets.map("a.tmx").unwrap();
        let tile = map.layers[0].tiles().unwrap().get(IVec2::ZERO);
        assert!(assets.pixel(tile, IVec2::ZERO).is_some());
        assets.free(painted);
        assets.free(sheet.frame(3));
        assets.free_file("a.tmx");
        for freed in [tile, painted.into(), sheet.frame(0).into()] {
            assert_eq!(assets.pixel(freed, IVec2::ZERO), None);
        }
    });
}

#[test]
fn freeing_a_map_spares_the_images_that_others_use() {
    let mut stage = Stage::new(8, 8);
    maps::write_tiles(&stage.folder, "tiles.png");
    let body = maps::TILESET.to_owned() + &maps::csv_layer("a", "", "1");
    for name in ["a.tmx", "b.tmx"] {
        stage
            .folder
            .write(name, maps::tmx("width=\"1\" height=\"1\"", &body));
    }
    let assets = stage.assets();
    assets.map("a.tmx").unwrap();
    let tile = assets.map("b.tmx").unwrap().layers[0]
        .tiles()
        .unwrap()
        .get(IVec2::ZERO);
    assets.free_file("a.tmx");
    assert!(assets.pixel(tile, IVec2::ZERO).is_some());
    assets.sprite("tiles.png").unwrap();
    assets.free_file("b.tmx");
    assert!(assets.pixel(tile, IVec2::ZERO).is_some());
}

#[test]
fn a_restart_keeps_what_is_asked_for_again_and_undoes_updates() {
    struct Level([Sprite; 3]);
    impl Game for Level {
        fn update(&mut self, _: &mut Context) {}

        fn draw(&self, canvas: &mut Canvas) {
            for (x, sprite) in self.0.into_iter().enumerate() {
                canvas.sprite(sprite, vec2(x as f32 + 0.5, 0.5));
            }
        }
    }
    let folder = Folder::new();
    folder.image("ground.png", 1, 1, |_, _| RED);
    let app = App::new("")
        .window(3, 1)
        .args(["--assets", &folder.path("")]);
    let load = |ctx: &mut Context| {
        let assets = &mut ctx.assets;
        Ok(Level([
            assets.sprite("ground.png")?,
            assets.paint(1, 1, |_| GREEN)?,
            assets.paint(1, 1, |_| BLUE)?,
        ]))
    };
    let mut harness = Harness::new(app, load).unwrap();
    let at_first = harness.picture().unwrap();
    for _ in 0..3 {
        for index in 0..2 {
            let sprite = harness.game().0[index];
            harness.context().assets.update(sprite, &[255; 4]).unwrap();
        }
        assert_eq!(count(&harness.picture().unwrap(), WHITE), 2);
        harness.context().restart();
        assert_eq!(harness.step(1).picture().unwrap(), at_first);
    }
}

#[test]
fn a_target_that_is_painted_on_over_many_ticks_shows_all_of_them_and_reads_back() {
    for mut stage in [
        Stage::new(16, 4),
        Stage::of(App::new("").resolution(16, 4).window(32, 8).smooth()),
    ] {
        let large = stage.assets().target(2500, 4).unwrap();
        let screen = stage.assets().screen_target().unwrap();
        let small = stage.assets().target(16, 4).unwrap();
        for target in [large, screen, small] {
            let first = stage.harness.context().tick;
            let harness = stage.show(move |canvas| {
                let x = (canvas.tick() - first) as f32;
                canvas
                    .paint_on(target)
                    .rect(Rect::new(x - 1.0, 0.0, 1.0, 4.0), RED);
                top_left(target.sprite())(&mut canvas.filter(Filter::Nearest));
            });
            let picture = harness.step(10).picture().unwrap();
            assert_eq!(count(&picture, RED) * 16, picture.pixels().len() * 10);

            let readback = stage.assets().read(target.sprite()).unwrap();
            assert!(readback.take().is_none());
            stage.show(|_| {}).step(2);
            let read = readback.take().unwrap();
            let density = read.height() as usize / 4;
            assert_eq!(count(&read, RED), 40 * density * density);
            assert_eq!(
                density,
                if target == screen {
                    picture.height() as usize / 4
                } else {
                    1
                }
            );
        }
    }
}

#[test]
fn a_headless_screenshot_has_all_that_was_drawn_into_a_target() {
    struct Trail(Target);
    impl Game for Trail {
        fn update(&mut self, _: &mut Context) {}

        fn draw(&self, canvas: &mut Canvas) {
            let x = canvas.tick() as f32;
            let mut trail = canvas.target(self.0);
            top_left(self.0.sprite())(&mut trail);
            trail.rect(Rect::new(x, 0.0, 1.0, 1.0), RED);
            top_left(self.0.sprite())(canvas);
        }
    }
    let folder = Folder::new();
    let file = folder.path("shot.png");
    let app = App::new("")
        .window(32, 1)
        .args(["--ticks", "20", "--screenshot", &file]);
    let mut harness = Harness::new(app, |ctx| Ok(Trail(ctx.assets.target(32, 1)?))).unwrap();
    harness.run_to_end().unwrap();
    assert_eq!(count(&image::open(file).unwrap().into_rgba8(), RED), 20);
}

#[test]
fn lighting_in_a_target_lights_that_target() {
    let mut stage = Stage::new(32, 8);
    let target = stage.assets().target(16, 8).unwrap();
    let picture = stage.picture(move |canvas| {
        let mut inside = canvas.target(target);
        inside.clear(WHITE);
        inside.lighting(BLACK);
        inside.light(vec2(4.5, 4.5), 6.0, RED);
        canvas.clear(Color::GRAY);
        canvas.sprite(target.sprite(), vec2(24.0, 4.0));
        canvas.lighting(WHITE);
    });
    assert_pixel(&picture, 4, 4, Color::GRAY);
    assert_pixel(&picture, 20, 4, RED);
    assert_pixel(&picture, 30, 4, BLACK);
}

#[test]
fn a_small_tile_layer_takes_little_memory_and_can_grow() {
    let mut stage = Stage::new(64, 8);
    let tile = Tile::from(stage.solid(1, RED));
    let without = stage.stats().texture_bytes;
    let mut grid = Grid::default();
    grid.fill(Area::at(ivec2(33, 0), ivec2(3, 3)), |_| tile);
    for (more, red) in [(ivec2(33, 0), 9), (ivec2(1, 1), 10)] {
        grid.set(more, tile);
        let grid = grid.clone();
        let picture = stage.picture(move |canvas| canvas.tiles(&grid, Vec2::ONE, WHITE));
        assert_eq!(count(&picture, RED), red);
        assert!(stage.stats().texture_bytes - without <= 8 << 10);
    }
}

pub const HASH: &str = r#"{"frames": {
    "Hero/Run_10.png": {"frame": {"x": 0, "y": 0, "w": 4, "h": 2}, "rotated": true, "trimmed": true,
        "spriteSourceSize": {"x": 1, "y": 3, "w": 4, "h": 2}, "sourceSize": {"w": 8, "h": 6}},
    "hero\\run_9.png": {"frame": {"x": 2, "y": 0, "w": 2, "h": 4}}
}, "meta": {"image": "page.png"}}
"#;

const SEVERAL: &str = r#"{"textures": [{"image": "page.png", "frames": [
    {"filename": "hero/run_10", "frame": {"x": 0, "y": 0, "w": 4, "h": 2}, "rotated": true,
        "spriteSourceSize": {"x": 1, "y": 3, "w": 4, "h": 2}, "sourceSize": {"w": 8, "h": 6}}]},
    {"image": "page.png", "frames": [{"filename": "hero/run_9", "frame": {"x": 2, "y": 0, "w": 2, "h": 4}}]}]}
"#;

/// On the left, a frame with a red left end, turned clockwise. On the right, a blue one.
fn write_page(stage: &Stage, rest: Color) {
    let color_at = |x, y| match (x, y) {
        (0..2, 0) => RED,
        (0..2, _) => rest,
        _ => BLUE,
    };
    stage.folder.image("art/page.png", 4, 4, color_at);
}

#[test]
fn a_packers_frames_are_upright_and_untrimmed_and_follow_their_image() {
    let mut stage = Stage::new(8, 8);
    for (number, text) in as_people_save(HASH)
        .into_iter()
        .chain([SEVERAL.to_owned()])
        .enumerate()
    {
        let path = format!("art/{number}.json");
        stage.folder.write(&path, text);
        write_page(&stage, GREEN);
        let packed = stage.assets().packed(&path).unwrap();
        let sprite = packed.sprite("hero/run_10.PNG").unwrap();
        assert_eq!(sprite.size(), vec2(8.0, 6.0));
        let picture = stage.picture(top_left(sprite));
        assert_eq!(ink(&picture), Some(Rect::new(1.0, 3.0, 4.0, 2.0)));
        assert_pixel(&picture, 1, 4, RED);
        assert_pixel(&picture, 4, 3, GREEN);
        let run = packed.clip("hero/run", 1.0).unwrap();
        assert_eq!(
            [run.at(0.5), run.at(1.5)],
            [packed.sprite("hero/run_9").unwrap(), sprite]
        );
        assert_says(
            &error_of(packed.sprite("run")),
            &[&path, "`run`", "hero/run_9"],
        );

        if number == 0 {
            write_page(&stage, Color::PINK);
            stage.harness.reload();
            assert_eq!(
                stage
                    .assets()
                    .packed(&path)
                    .unwrap()
                    .sprite("hero/run_10")
                    .unwrap(),
                sprite
            );
            assert_eq!(count(&stage.picture(top_left(sprite)), Color::PINK), 6);
        }
    }
}

#[test]
fn a_bad_packer_file_is_refused_with_its_frame() {
    let mut stage = Stage::new(8, 8);
    write_page(&stage, GREEN);
    for (from, to, says) in [
        ("\"x\": 2", "\"x\": 3", ["run_9", "4x4"]),
        ("\"x\": 2", "\"x\": -2", ["run_9", "-2"]),
        ("\"w\": 8", "\"w\": 80000", ["Run_10", "limit"]),
        ("run_9", "RUN_10", ["RUN_10", "same name"]),
        ("\"frames\"", "\"frams\"", ["art/a.json", "`frames`"]),
        ("page.png", "gone.png", ["art/a.json", "art/gone.png"]),
        ("true,", "true", ["not JSON", "line 2"]),
    ] {
        stage.folder.write("art/a.json", HASH.replace(from, to));
        assert_says(&error_of(stage.assets().packed("art/a.json")), &says);
    }
}
