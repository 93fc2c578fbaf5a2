//! What a profile holds besides times: passes and their calls, events, pictures, input, and the last ten seconds.

use crate::support::{Folder, assert_says, game::list, scene::assert_pixel};
use base64::{Engine, prelude::BASE64_STANDARD};
use shortfuse::prelude::*;
use std::time::Duration;

const FRAME: Duration = Duration::from_nanos(16_666_667);
const SCREEN: Rect = Rect::new(0.0, 0.0, 320.0, 180.0);
const CORNER: Rect = Rect::new(0.0, 0.0, 40.0, 30.0);

#[derive(Default, serde::Serialize, serde::Deserialize)]
struct Steps(u32);

impl Save for Steps {
    const NAME: &str = "steps";
}

/// Leaves a trail in a target as it walks, and saves at each stop.
struct Painter {
    x: f32,
    trail: Target,
    draw_more: fn(&mut Canvas),
}

impl Game for Painter {
    fn update(&mut self, ctx: &mut Context) {
        self.x += ctx.input.arrows().x;
        ctx.name_screen(if self.x > 30.0 { "far" } else { "near" });
        if ctx.input.released("right") {
            let Steps(steps) = ctx.saves.load();
            ctx.saves.store(&Steps(steps + 1));
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let dot = Rect::new(self.x, 100.0, 1.0, 10.0);
        canvas.paint_on(self.trail).rect(dot, Color::WHITE);
        canvas.sprite(self.trail.sprite(), SCREEN.center());
        (self.draw_more)(canvas);
    }

    fn state(&self) -> Value {
        json!({ "x": self.x })
    }
}

fn painter(folder: &Folder, args: &[&str], draw_more: fn(&mut Canvas)) -> Harness<Painter> {
    let data = folder.path("data");
    let args = ["--data-dir", &data]
        .into_iter()
        .chain(args.iter().copied());
    let app = App::new("Painter").window(320, 180).args(args);
    let load = move |ctx: &mut Context| {
        Ok(Painter {
            x: 0.0,
            trail: ctx.assets.target(320, 180)?,
            draw_more,
        })
    };
    Harness::new(app, load).unwrap()
}

fn play(game: &mut Harness<Painter>, frames: u32) {
    for _ in 0..frames {
        game.frame(FRAME).render().unwrap();
    }
}

fn tap(game: &mut Harness<Painter>, key: Button) {
    game.send(DeviceEvent::Down(key)).send(DeviceEvent::Up(key));
}

/// The data that a report's script reads.
fn page_data(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"id="data">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

/// Each picture shows a trail that is as long as the walk was by its tick.
#[track_caller]
fn assert_pictures_follow(data: &Value, x_at: impl Fn(u64) -> u64) {
    assert!(list(&data["pictures"]).len() >= 10);
    for picture in list(&data["pictures"]) {
        let png = BASE64_STANDARD.decode(picture["png"].as_str().unwrap());
        let pixels = image::load_from_memory(&png.unwrap()).unwrap().into_rgba8();
        let lit = (1..320).filter(|&x| pixels[(x, 105)].0 == [255; 4]).count();
        assert_eq!(lit as u64, x_at(picture["tick"].as_u64().unwrap()));
    }
}

#[test]
fn pictures_and_the_replay_come_from_the_tape_and_leave_the_game_and_its_saves_alone() {
    let folder = Folder::new();
    let mut game = painter(&folder, &["--profile", &folder.path("my run")], |_| {});
    play(game.send(DeviceEvent::Down(Button::D)), 50);
    play(game.send(DeviceEvent::Up(Button::D)), 20);
    game.finish().unwrap();
    assert_eq!(game.state(), json!({ "tick": 70, "x": 50.0 }));
    assert_eq!(folder.json("data/steps.json")["data"], 1);

    let data = page_data(&folder.read("my run/report.html"));
    assert_pictures_follow(&data, |tick| tick.min(50));
    let replay = folder.path("my run/run.replay");
    if cfg!(unix) {
        assert_says(
            data["command"].as_str().unwrap(),
            &[&format!("--replay '{replay}'")],
        );
    }
    let mut again = painter(&folder, &["--replay", &replay], |_| {});
    assert_eq!(again.step(u64::MAX).state(), game.state());

    let label = |event: &Value| data["names"][event[1].as_u64().unwrap() as usize].clone();
    let events = list(&data["lanes"]["events"]).iter();
    let events: Vec<_> = events
        .map(|event| json!([event[0], label(event)]))
        .collect();
    for event in [json!([30, "screen: far"]), json!([50, "save: steps"])] {
        assert!(events.contains(&event), "{events:?}");
    }
    assert_eq!(data["summary"]["startup"]["frames"], 8);
}

#[test]
fn a_capture_can_be_made_of_its_own_replay_which_stays_whole() {
    let folder = Folder::new();
    let text = "# mine\n0 +right\n90 end\n";
    let replay = folder.write("out/run.replay", text);
    let args = [
        "--profile",
        &folder.path("out"),
        "--replay",
        &replay,
        "--from",
        "10",
        "--ticks",
        "40",
    ];
    painter(&folder, &args, |_| {}).run_to_end().unwrap();
    assert_eq!(folder.read("out/run.replay"), text);
    assert_eq!(folder.json("out/summary.json")["ticks"], json!([10, 40]));
    assert_pictures_follow(&page_data(&folder.read("out/report.html")), |tick| tick);
}

#[test]
fn a_capture_leaves_a_recording_in_its_folder_alone() {
    let folder = Folder::new();
    let text = "0 +right\n90 end\n";
    folder.write("run.replay", text);
    let args = ["--profile", &folder.path(""), "--ticks", "9"];
    painter(&folder, &args, |_| {}).run_to_end().unwrap();
    assert_eq!(folder.read("run.replay"), text);
    assert!(folder.read("profiled.replay").ends_with("9 end\n"));
    assert_says(&folder.read("report.html"), &["profiled.replay"]);
}

#[test]
fn a_capture_replaces_the_replay_of_an_earlier_one() {
    let folder = Folder::new();
    for ticks in ["9", "12"] {
        let args = ["--profile", &folder.path("out"), "--ticks", ticks];
        painter(&folder, &args, |_| {}).run_to_end().unwrap();
    }
    assert!(folder.read("out/run.replay").ends_with("12 end\n"));
}

#[test]
fn each_draw_call_has_its_reason_and_each_pass_its_pixels() {
    let folder = Folder::new();
    let mut game = painter(
        &folder,
        &["--profile", &folder.path(""), "--ticks", "9"],
        |canvas| {
            // Half of it is off the screen.
            canvas.rect(CORNER.moved(vec2(-20.0, 0.0)), Color::WHITE);
            canvas.blend(Blend::Multiply).rect(CORNER, Color::WHITE);
            canvas
                .rect(CORNER.moved(vec2(99.0, 60.0)), Color::WHITE)
                .rotate(0.5);
            canvas.clip(CORNER).rect(SCREEN, Color::WHITE);
        },
    );
    game.run_to_end().unwrap();
    let data = page_data(&folder.read("report.html"));
    let label = |name: &Value| data["names"][name.as_u64().unwrap() as usize].clone();
    let frame: Value = serde_json::from_str(data["details"]["8"].as_str().unwrap()).unwrap();
    let calls = list(&frame["calls"]).iter();
    let calls: Value = calls
        .map(|calls| json!([calls[0], label(&calls[2]), calls[3]]))
        .collect();
    assert_eq!(
        calls,
        json!([
            [0, "the first of its pass", 1],
            [1, "the first of its pass", 1],
            [1, "a change of blend", 2],
            [1, "a change of clip", 1]
        ])
    );
    let passes = list(&data["summary"]["passes"]);
    let shaded =
        |name: &str| &passes.iter().find(|pass| pass["name"] == name).unwrap()["pixels_shaded"];
    assert_eq!(shaded("target"), 10.0);
    assert_eq!(shaded("screen"), 320.0 * 180.0 + 3.5 * 40.0 * 30.0);
}

#[test]
fn frames_with_no_tick_or_two_are_counted_and_input_waits_for_a_tick() {
    let folder = Folder::new();
    let mut game = painter(&folder, &["--profile", &folder.path("")], |_| {});
    play(&mut game, 10);
    tap(&mut game, Button::D);
    for ticks in [0, 0, 0, 2, 1, 3] {
        game.frame(FRAME * ticks).render().unwrap();
    }
    game.finish().unwrap();
    let pacing = &folder.json("summary.json")["pacing"];
    assert_eq!(pacing["frames_with_no_tick"], 3);
    assert_eq!(pacing["frames_with_two_ticks_or_more"], 2);
    assert_eq!(pacing["inputs"], 1);

    let csv = folder.read("frames.csv");
    let rows: Vec<Vec<&str>> = csv.lines().map(|row| row.split(',').collect()).collect();
    let value = |frame: usize, column: &str| {
        let column = rows[0].iter().position(|name| *name == column).unwrap();
        rows[frame + 1][column].parse::<f64>().unwrap()
    };
    let waited: f64 = (10..13).map(|frame| value(frame, "frame_ms")).sum();
    assert!(value(13, "input_to_present_ms") >= waited);
}

#[test]
fn a_key_writes_the_last_ten_seconds_of_any_run_and_the_game_goes_on() {
    let folder = Folder::new();
    let mut game = painter(&folder, &[], |_| {});
    play(game.press("right"), 20);
    std::thread::sleep(Duration::from_secs(11));
    play(&mut game, 60);
    tap(&mut game, Button::F10);
    play(&mut game, 1);
    assert_says(&game.messages().join("\n"), &["profile-0001"]);
    let file = |name: &str| format!("data/profiles/profile-0001/{name}");
    let summary = folder.json(&file("summary.json"));
    // The frame that slept is the first that reaches into them, unless this machine is very slow.
    assert!(summary["ticks"][0].as_u64() >= Some(19), "{summary:#}");
    assert_eq!(summary["ticks"][1], 80);
    assert_eq!(summary["startup"]["frames"], 0);
    assert!(folder.read(&file("run.replay")).ends_with("81 end\n"));

    crate::support::wait_until("the pictures", || {
        play(&mut game, 1);
        !list(&page_data(&folder.read(&file("report.html")))["pictures"]).is_empty()
    });
    assert_pictures_follow(&page_data(&folder.read(&file("report.html"))), |tick| tick);
    assert_eq!(game.state()["x"].as_f64(), game.state()["tick"].as_f64());
    assert_eq!(game.screen_name(), "far");
}

#[test]
fn the_overlay_shows_overdraw_as_a_heat_map_and_then_the_atlas() {
    let mut game = painter(&Folder::new(), &[], |canvas| {
        for (column, layers) in [1, 3, 7, 15, 31].into_iter().enumerate() {
            for _ in 0..layers {
                canvas.rect(
                    CORNER.moved(vec2(40.0 * column as f32, 0.0)),
                    Color::BLACK.faded(0.1),
                );
            }
        }
    });
    let green = game
        .context()
        .assets
        .paint(200, 200, |_| Color::hex(0x00ff00));
    green.unwrap();
    let mut picture_after = |key| {
        tap(&mut game, key);
        game.frame(FRAME).picture().unwrap()
    };
    let plain = picture_after(Button::F7);
    picture_after(Button::F3);
    let heat = picture_after(Button::F7);
    // The trail lies under them all.
    let colors = [0x1f8a8a, 0x4fb548, 0xffe15a, 0xf2612f, 0xffffff, 0x1d2b6b];
    for (column, color) in (0..).zip(colors) {
        assert_pixel(&heat, 40 * column + 20, 15, Color::hex(color));
    }
    let atlas = picture_after(Button::F7);
    assert!(
        atlas
            .pixels()
            .filter(|pixel| pixel.0 == [0, 255, 0, 255])
            .count()
            > 1000
    );
    assert!(picture_after(Button::F3) == plain);
}

/// Draws in a new way on each of its later ticks.
struct Latecomer {
    paint: Shader,
    effect: Shader,
}

impl Game for Latecomer {
    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(CORNER, Color::WHITE);
        match canvas.tick() {
            20 => drop(canvas.circle(Vec2::ZERO, 9.0, Color::WHITE)),
            21 => drop(canvas.polygon(&CORNER.corners(), Color::WHITE)),
            22 => drop(canvas.rect(CORNER, Color::WHITE).shader(self.paint)),
            23 => canvas.effect(self.effect, &[]),
            24 => canvas.tiles(&Grid::default(), Vec2::ONE, Color::WHITE),
            _ => {}
        }
    }
}

#[test]
fn the_usual_ways_to_draw_and_the_games_shaders_are_built_during_start_up() {
    let small = App::new("Late").resolution(160, 90);
    for app in [small.clone(), small.smooth(), App::new("Late")] {
        let folder = Folder::new();
        folder.write(
            "paint.wgsl",
            "fn paint(pixel: Pixel) -> vec4f { return pixel.color; }",
        );
        folder.write(
            "effect.wgsl",
            "fn effect(at: vec2f) -> vec4f { return scene(at); }",
        );
        let args = [
            "--assets",
            &folder.path(""),
            "--profile",
            &folder.path(""),
            "--ticks",
            "30",
        ];
        let load = |ctx: &mut Context| {
            Ok(Latecomer {
                paint: ctx.assets.shader("paint.wgsl")?,
                effect: ctx.assets.shader("effect.wgsl")?,
            })
        };
        let mut game = Harness::new(app.window(320, 180).args(args), load).unwrap();
        game.run_to_end().unwrap();
        let data = page_data(&folder.read("report.html"));
        let startup = data["summary"]["startup"]["frames"].as_u64();
        assert!(startup < Some(15));
        for event in list(&data["lanes"]["events"]) {
            assert!(
                event[0].as_u64() < startup,
                "{}",
                data["names"][event[1].as_u64().unwrap() as usize]
            );
        }
    }
}
