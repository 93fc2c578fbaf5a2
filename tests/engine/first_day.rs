//! What a newcomer tries on the first day does what it looks like.

use crate::support::{Folder, assert_near, scene::*};
use image::RgbaImage;
use shortfuse::prelude::*;
use std::{cell::Cell, rc::Rc, time::Duration};

const MIDDLE: Vec2 = vec2(40.0, 40.0);
#[cfg(target_os = "linux")]
const FONT: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";

/// The rectangle round all that isn't black.
fn ink(picture: &RgbaImage) -> Rect {
    let inked = picture
        .enumerate_pixels()
        .filter(|(_, _, pixel)| pixel.0[..3] != [0; 3]);
    let pixels = inked.map(|(x, y, _)| Rect::new(x as f32, y as f32, 1.0, 1.0));
    pixels.reduce(Rect::union).expect("nothing was drawn")
}

fn text_with(stage: &mut Stage, options: fn(&mut Text)) -> RgbaImage {
    stage.picture(move |canvas| options(&mut canvas.text("Fig\n7", MIDDLE)))
}

#[test]
fn text_turns_flips_and_scales_as_one_picture() {
    let mut stage = Stage::new(80, 80);
    let plain = text_with(&mut stage, |_| {});
    let turned = text_with(&mut stage, |text| {
        text.rotate(std::f32::consts::FRAC_PI_2);
    });
    assert_eq!(turned, image::imageops::rotate90(&plain));

    let flipped = text_with(&mut stage, |text| {
        text.flip_x(true).pivot(1.0, 0.0);
    });
    assert_eq!(flipped, image::imageops::flip_horizontal(&plain));
    let flipped = text_with(&mut stage, |text| {
        text.flip_y(true).pivot(0.0, 1.0);
    });
    assert_eq!(flipped, image::imageops::flip_vertical(&plain));

    let wide = text_with(&mut stage, |text| {
        text.scale(vec2(2.0, 1.0));
    });
    assert_eq!(ink(&wide).size(), ink(&plain).size() * vec2(2.0, 1.0));
}

#[test]
fn text_fades_flashes_and_glows_with_its_outline() {
    let mut stage = Stage::new(80, 80);
    let letters = count(&text_with(&mut stage, |_| {}), Color::WHITE);
    let half = text_with(&mut stage, |text| {
        text.opacity(0.5).tint(Color::RED);
    });
    assert_eq!(count(&half, Color::rgb(128, 0, 0)), letters);
    let flashed = text_with(&mut stage, |text| {
        text.tint(Color::RED).flash(1.0);
    });
    assert_eq!(count(&flashed, Color::WHITE), letters);
    let gone = text_with(&mut stage, |text| {
        text.outline(Color::RED).opacity(0.0);
    });
    assert_eq!(count(&gone, Color::BLACK), 80 * 80);
    let glowing = stage.picture(|canvas| {
        canvas.clear(Color::GREEN);
        canvas.text("Fig\n7", MIDDLE).tint(Color::RED).additive();
    });
    assert_eq!(count(&glowing, Color::YELLOW), letters);
}

#[test]
fn an_outline_takes_the_options_of_other_shapes() {
    let mut stage = Stage::new(80, 80);
    let wide = Rect::centered(MIDDLE, vec2(30.0, 10.0));
    let tall = Rect::centered(MIDDLE, vec2(20.0, 60.0));
    let expected = stage.picture(move |canvas| {
        canvas.rect(tall, Color::RED);
        canvas.rect(tall.grown(-4.0), Color::BLACK);
        canvas.rect(wide, Color::BLUE);
    });
    let drawn = stage.picture(move |canvas| {
        canvas.rect(wide, Color::BLUE);
        canvas
            .rect_outline(wide, 2.0, Color::RED)
            .scale(2.0)
            .rotate(std::f32::consts::FRAC_PI_2)
            .layer(-1);
    });
    assert_eq!(drawn, expected);
}

#[test]
fn draw_reads_the_time_the_frame_rate_and_the_theme() {
    let mut stage = Stage::new(80, 80);
    let seen = Rc::new(Cell::new(None));
    let report = seen.clone();
    let game =
        stage.show(move |canvas| report.set(Some((canvas.time(), canvas.fps(), canvas.theme()))));
    game.context().theme.accent = Color::PINK;
    game.step(90).picture().unwrap();
    let (time, fps, theme) = seen.get().unwrap();
    assert_eq!(time, 1.5);
    assert_eq!(game.context().time(), 1.5);
    assert_eq!(fps, 60.0);
    assert_eq!(theme.accent, Color::PINK);

    for _ in 0..3 {
        game.frame(Duration::ZERO);
        std::thread::sleep(Duration::from_millis(50));
    }
    let (_, fps, _) = seen.get().unwrap();
    assert!(fps > 0.0 && fps <= 20.0, "{fps}");
}

#[test]
fn colours_have_the_usual_ways_to_be_named() {
    assert_eq!(Color::rgb(1, 2, 3), Color::hex(0x010203));
    assert_eq!(Color::hex(0xff0000ff), Color::RED);
    assert_eq!(Color::hex_rgba(0x00ff0080), Color::rgba(0, 255, 0, 128));
    let wheel = [
        Color::RED,
        Color::YELLOW,
        Color::GREEN,
        Color::CYAN,
        Color::BLUE,
        Color::MAGENTA,
    ];
    for sixth in -6..12 {
        assert_eq!(
            Color::hsv(sixth as f32 * 60.0, 1.0, 1.0),
            wheel[(sixth + 6) as usize % 6]
        );
    }
    assert_eq!(Color::hsv(30.0, 1.0, 1.0), Color::ORANGE);
    assert_eq!(Color::hsv(210.0, 0.5, 0.8), Color::rgb(102, 153, 204));
    assert_eq!(Color::hsv(77.0, 0.0, 0.5), Color::GRAY);
}

fn four_frames() -> Sheet {
    let folder = Folder::new();
    folder.image("sheet.png", 4, 1, |_, _| RED);
    folder
        .harness()
        .context()
        .assets
        .sheet("sheet.png", 1, 1)
        .unwrap()
}

#[test]
fn a_clip_that_is_made_anew_on_every_tick_plays_on() {
    let sheet = four_frames();
    let mut animator = Animator::new(&sheet.clip(0..4, 10.0));
    for _ in 0..15 {
        animator.play(&sheet.clip(0..4, 10.0));
        animator.update(DT);
    }
    assert_eq!(animator.sprite(), sheet.frame(2));
}

#[test]
fn a_clip_that_has_ended_starts_again_unless_it_is_asked_for_on_every_tick() {
    let sheet = four_frames();
    let clip = sheet.clip(0..4, 10.0).once();
    let mut punch = Animator::new(&clip);
    let mut fall = Animator::new(&clip);
    for _ in 0..60 {
        fall.play(&clip);
        fall.update(DT);
        punch.update(DT);
    }
    punch.play(&clip);
    fall.play(&clip);
    assert_eq!(punch.sprite(), sheet.frame(0));
    assert_eq!(fall.sprite(), sheet.frame(3));
}

struct Quake {
    camera: Camera,
    dot: Cell<Vec2>,
}

impl Game for Quake {
    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, canvas: &mut Canvas) {
        self.dot.set(canvas.camera(&self.camera).to_screen(MIDDLE));
    }
}

#[test]
fn a_camera_that_follows_nothing_shakes_and_comes_to_rest() {
    let load = |ctx: &mut Context| {
        Ok(Quake {
            camera: Camera::new(ctx.screen),
            dot: Cell::default(),
        })
    };
    // Smooth, so that the view isn't rounded to whole pixels.
    let mut game = Harness::new(App::new("Quake").resolution(80, 80).smooth(), load).unwrap();
    for (pixels, shown) in [
        (8.0, 8.0),
        (f32::INFINITY, 80.0),
        (2.0, 2.0),
        (f32::NAN, 0.0),
    ] {
        game.game_mut().camera.shake(pixels);
        let mut offsets = Vec::new();
        for _ in 0..60 {
            game.step(1).frame(Duration::ZERO);
            offsets.push(game.game().dot.get().distance(MIDDLE));
        }
        assert_near(offsets[0], shown, 0.01);
        assert!(
            offsets.is_sorted_by(|earlier, later| earlier >= later),
            "{offsets:?}"
        );
        assert_eq!(offsets[59], 0.0);
    }
}

/// Writes down what it reads of A from the start, and of B only from its tenth tick.
struct Typist(String);

impl Game for Typist {
    fn update(&mut self, ctx: &mut Context) {
        for key in [Button::A, Button::B] {
            if key == Button::A || ctx.tick >= 10 {
                let input = &ctx.input;
                let state = [
                    input.key_pressed(key),
                    input.key_held(key),
                    input.key_released(key),
                ];
                self.0 += &format!("{state:?}");
            }
        }
    }

    fn draw(&self, _: &mut Canvas) {}
}

fn typist(args: &[&str]) -> Harness<Typist> {
    Harness::new(App::new("Typist").args(args), |_| Ok(Typist(String::new()))).unwrap()
}

#[test]
fn a_key_is_read_with_no_action_and_the_shortest_tap_is_held_for_a_tick() {
    let mut game = typist(&[]);
    game.send(DeviceEvent::Down(Button::A))
        .send(DeviceEvent::Up(Button::A))
        .step(3);
    assert_eq!(
        game.game().0,
        "[true, true, false][false, false, true][false, false, false]"
    );
}

#[test]
fn a_recording_repeats_the_keys_that_were_asked_about_and_holds_no_others() {
    let folder = Folder::new();
    let file = folder.path("keys.replay");
    for seed in 0..100 {
        let mut rng = Rng::new(seed);
        let mut live = typist(&["--record", &file]);
        for _ in 0..20 {
            for _ in 0..rng.int(0..5) {
                let key = *rng.pick(&[Button::A, Button::B, Button::P]).unwrap();
                live.send(if rng.chance(0.5) {
                    DeviceEvent::Down(key)
                } else {
                    DeviceEvent::Up(key)
                });
            }
            live.step(1);
        }
        live.finish().unwrap();
        let mut replayed = typist(&["--replay", &file]);
        replayed.run_to_end().unwrap();
        assert_eq!(replayed.game().0, live.game().0, "seed {seed}");
        assert!(!folder.read("keys.replay").contains(" P\n"));
    }
}

#[test]
fn a_click_while_listening_is_the_same_in_the_harness_as_in_a_window() {
    let mut game = Folder::new().harness();
    game.context().input.listen();
    game.press("click").step(1);
    let input = &game.context().input;
    assert!(!input.pressed("click"));
    assert_eq!(input.button(), Some(Button::MouseLeft));
}

struct OneRow {
    menu: Menu,
    describe: fn(&mut Ui),
}

impl Game for OneRow {
    fn update(&mut self, ctx: &mut Context) {
        (self.describe)(&mut self.menu.update(ctx));
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.menu(&self.menu);
    }
}

fn one_row(describe: fn(&mut Ui)) -> Harness<OneRow> {
    let load = move |_: &mut Context| {
        Ok(OneRow {
            menu: Menu::new(vec2(200.0, 10.0), 380.0),
            describe,
        })
    };
    Harness::new(App::new("Row").window(400, 80), load).unwrap()
}

#[test]
fn a_slider_shows_a_share_as_a_percentage_and_any_other_number_as_it_is() {
    let picture = |describe| one_row(describe).step(2).picture().unwrap();
    let pairs: [[fn(&mut Ui); 2]; 3] = [
        [
            |ui| {
                ui.slider("A", &mut 3.0, 1.0..=4.0, 1.0);
            },
            |ui| {
                ui.slider_with("A", &mut 3.0, 1.0..=4.0, 1.0, |_| "3");
            },
        ],
        [
            |ui| {
                ui.slider("A", &mut 1.5, 1.0..=4.0, 0.25);
            },
            |ui| {
                ui.slider_with("A", &mut 1.5, 1.0..=4.0, 0.25, |_| "1.50");
            },
        ],
        [
            |ui| {
                ui.slider("A", &mut 0.5, 0.0..=1.0, 0.1);
            },
            |ui| {
                ui.slider_with("A", &mut 0.5, 0.0..=1.0, 0.1, |_| "50%");
            },
        ],
    ];
    for [plain, spelled_out] in pairs {
        assert_eq!(picture(plain), picture(spelled_out));
    }
    assert_ne!(
        picture(pairs[0][1]),
        picture(|ui| {
            ui.slider_with("A", &mut 3.0, 1.0..=4.0, 1.0, |_| "300%");
        })
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_menu_in_a_large_font_keeps_values_clear_of_their_controls() {
    let mut game = one_row(|ui| {
        ui.slider("", &mut 1.0, 0.0..=1.0, 0.1);
        ui.button("");
    });
    let ctx = game.context();
    ctx.theme.font = ctx.assets.font(FONT, 32.0).unwrap();
    ctx.theme.accent = Color::GREEN;
    let value = ctx.assets.measure("100%", ctx.theme.font, f32::INFINITY);
    game.game_mut().menu.focus = 1;
    let picture = game.step(2).picture().unwrap();

    let row = game.game().menu.row_rect(0).unwrap();
    assert!(row.size().y >= value.y);
    let y = row.center().y as u32;
    let bar_end = (0..400)
        .rfind(|&x| picture[(x, y)].0 == [0, 255, 0, 255])
        .unwrap();
    assert!((bar_end as f32) < row.max.x - value.x - 6.0, "{bar_end}");
}
