//! The tape that is always on, seeking, the timeline, and the flags that use them.

use crate::support::{Folder, assert_says, error_of, maps, program, run, wait_until};
use Button::*;
use DeviceEvent::{Down, Pointer, Up};
use shortfuse::prelude::*;
use std::time::Duration;

const FRAME: Duration = Duration::from_nanos(16_666_667);

#[derive(Default, serde::Serialize, serde::Deserialize)]
struct Record(f32);

impl Save for Record {
    const NAME: &str = "record";
}

#[derive(Clone, Copy, serde::Deserialize)]
struct Feel {
    speed: f32,
}

#[derive(Clone)]
struct Walker {
    x: f32,
    record: f32,
    rng: Rng,
    luck: u32,
    beep: Sound,
    feel: Tuning<Feel>,
}

impl Game for Walker {
    fn update(&mut self, ctx: &mut Context) {
        self.x += ctx.input.axis("left", "right") * self.feel.get().speed;
        if ctx.input.key_held(K) {
            self.luck = self.rng.bits();
        }
        if ctx.input.pressed("up") {
            ctx.audio.play(self.beep);
            self.record = ctx.saves.load::<Record>().0 + self.x;
            ctx.saves.store(&Record(self.record));
        }
        if ctx.input.pressed("down") {
            ctx.restart();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.circle(vec2(self.x, 20.0), 8.0, Color::WHITE);
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn state(&self) -> Value {
        json!({ "x": self.x, "record": self.record, "luck": self.luck })
    }
}

type Test = Harness<Walker>;

fn load(ctx: &mut Context) -> Result<Walker> {
    let beep = ctx.assets.synth(&[Voice {
        hold: 1.0,
        ..Voice::DEFAULT
    }])?;
    Ok(Walker {
        x: 0.0,
        record: 0.0,
        rng: Rng::new(ctx.seed),
        luck: 0,
        beep,
        feel: ctx.assets.tuning("feel.toml")?,
    })
}

fn app(folder: &Folder, args: &[&str]) -> App {
    if !std::path::Path::new(&folder.path("feel.toml")).exists() {
        folder.write("feel.toml", "speed = 1");
    }
    let own = [
        "--assets",
        &folder.path(""),
        "--data-dir",
        &folder.path("data"),
    ]
    .map(String::from);
    App::new("Walk")
        .resolution(640, 360)
        .window(640, 360)
        .timeline(true)
        .args(
            own.into_iter()
                .chain(args.iter().map(|arg| arg.to_string())),
        )
}

fn walker(folder: &Folder, args: &[&str]) -> Test {
    Harness::new(app(folder, args), load).unwrap()
}

fn keys(game: &mut Test, keys: &[Button]) {
    for &key in keys {
        game.send(Down(key)).send(Up(key)).frame(Duration::ZERO);
    }
}

fn frames(game: &mut Test, count: u32) {
    for _ in 0..count {
        game.frame(FRAME);
    }
}

fn tick(game: &Test) -> u64 {
    game.state()["tick"].as_u64().unwrap()
}

#[test]
fn a_live_run_can_be_rewound_and_taken_over_again_and_again_and_still_replays() {
    for seed in 0..12 {
        let folder = Folder::new();
        let mut game = walker(&folder, &["--seed", "5"]);
        if seed % 2 == 0 {
            game.keep_snapshots();
        }
        let mut rng = Rng::new(seed);
        let mut hashes = vec![game.hash()];
        for _ in 0..5 {
            for _ in 0..rng.int(300..1500) {
                let button = [D, A, W, K, K, D, W, S][rng.int(0..8) as usize];
                if rng.chance(0.1) {
                    game.send(if rng.chance(0.5) {
                        Down(button)
                    } else {
                        Up(button)
                    });
                }
                hashes.push(game.step(1).hash());
            }
            for _ in 0..4 {
                let goal = rng.int(0..hashes.len() as i32) as usize;
                assert_eq!(game.seek(goal as u64).hash(), hashes[goal], "seed {seed}");
            }
            hashes.truncate(tick(&game) as usize + 1);
            game.take_over();
        }
        game.step(10);
        let file = folder.write("run.replay", game.replay());
        let mut again = walker(&folder, &["--replay", &file]);
        assert_eq!(again.step(u64::MAX).state(), game.state(), "seed {seed}");
        assert_eq!(again.messages(), [""; 0]);
    }
}

#[test]
fn seeking_plays_no_sound_and_a_run_that_did_it_earns_no_record() {
    let folder = Folder::new();
    let mut game = walker(&folder, &[]);
    game.press("right").step(10).tap("up").step(200);
    assert_eq!(folder.json("data/record.json")["data"], 11.0);
    game.seek(5).seek(12);
    assert_eq!(game.game().record, 11.0);
    assert!(game.hear(20).iter().all(|frame| *frame == [0.0; 2]));
    game.take_over().step(1).tap("up");
    assert!(game.hear(5).iter().any(|[left, _]| left.abs() > 0.05));
    assert_eq!(game.game().record, 43.0);
    game.finish().unwrap();
    assert_eq!(folder.json("data/record.json")["data"], 11.0);
    assert_says(
        &game.messages().join("\n"),
        &["Nothing more of this run will be saved"],
    );

    keys(&mut game, &[F8]);
    game.press("right").step(3).tap("up").finish().unwrap();
    assert_eq!(folder.json("data/record.json")["data"], 15.0);
}

#[test]
fn the_timeline_steps_scrubs_slows_and_takes_over() {
    let folder = Folder::new();
    let mut game = walker(&folder, &[]);
    game.send(Down(D)).step(200);
    keys(&mut game, &[F2, ArrowLeft, ArrowLeft, PageUp]);
    frames(&mut game, 10);
    assert_eq!(game.game().x, 138.0);

    let on_the_bar = vec2(320.0, 338.0);
    game.send(Pointer(on_the_bar))
        .send(Down(MouseLeft))
        .frame(FRAME)
        .send(Up(MouseLeft));
    assert_eq!(tick(&game), 100);
    keys(&mut game, &[ArrowDown, Space]);
    frames(&mut game, 40);
    assert_eq!(tick(&game), 120);

    // Closing it goes back to the present, with the key that was let go meanwhile up.
    keys(&mut game, &[Escape]);
    assert_eq!(game.step(5).game().x, 200.0);
    keys(&mut game, &[F2, PageUp, Enter]);
    assert_eq!(game.send(Down(A)).step(5).game().x, 140.0);
}

#[test]
fn a_loop_plays_again_with_each_change_of_tuning() {
    for (has_snapshots, start) in [(true, 100.0), (false, 300.0)] {
        let folder = Folder::new();
        let mut game = walker(&folder, &[]);
        if has_snapshots {
            game.keep_snapshots();
        }
        game.press("right").step(220);
        keys(&mut game, &[F2, PageUp, PageUp, I, PageDown, O]);
        let mut seen = Vec::new();
        for _ in 0..150 {
            seen.push(tick(game.frame(FRAME)));
        }
        assert_eq!(
            [seen.iter().min(), seen.iter().max()],
            [Some(&100), Some(&160)]
        );

        folder.edit("feel.toml", "1", "3");
        wait_until("the reload", || {
            game.reload()
                .context()
                .assets
                .tuning::<Feel>("feel.toml")
                .unwrap()
                .get()
                .speed
                == 3.0
        });
        assert_eq!(game.frame(FRAME).game().x, start);
        frames(&mut game, 10);
        assert_eq!(game.game().x, start + 30.0);
    }
}

/// Walks right, by the width of its map on each tick.
#[derive(Clone)]
struct MapWalker {
    map: Map,
    x: i64,
}

impl Game for MapWalker {
    fn update(&mut self, _: &mut Context) {
        self.x += i64::from(self.map.area.size().x);
    }

    fn draw(&self, _: &mut Canvas) {}

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}

#[test]
fn a_loop_plays_again_from_the_start_of_the_run_with_each_change_of_a_map() {
    let folder = Folder::new();
    folder.write("a.tmx", maps::tmx(r#"width="2""#, ""));
    let load = |ctx: &mut Context| {
        let map = ctx.assets.map("a.tmx")?;
        Ok(MapWalker { map, x: 0 })
    };
    let mut game = Harness::new(app(&folder, &[]), load).unwrap();
    game.keep_snapshots().step(220);
    for key in [F2, PageUp, PageUp, I, PageDown, O] {
        game.send(Down(key)).send(Up(key)).frame(Duration::ZERO);
    }
    for width in [3, 5] {
        folder.write("a.tmx", maps::tmx(&format!(r#"width="{width}""#), ""));
        wait_until("the reload", || {
            game.reload().frame(Duration::ZERO).game().map.area.size().x == width
        });
        let mut seen = Vec::new();
        for _ in 0..150 {
            let x = game.frame(FRAME).game().x;
            assert_eq!(x, game.context().tick as i64 * i64::from(width));
            seen.push(game.context().tick);
        }
        assert_eq!(seen[0], 101);
        assert_eq!(seen.iter().max(), Some(&160));
        assert!(seen.contains(&100), "it goes round");
    }
}

#[test]
fn the_tools_keys_can_be_moved_or_turned_off_and_give_way_to_the_game() {
    let folder = Folder::new();
    let moved = DebugKeys {
        timeline: Some(T),
        ..DebugKeys::DEFAULT
    };
    let cases = [
        (app(&folder, &[]), F2, true),
        (app(&folder, &[]).timeline(false), F2, false),
        (app(&folder, &[]).debug_keys(DebugKeys::NONE), F2, false),
        (app(&folder, &[]).debug_keys(moved), T, true),
        (app(&folder, &[]).action("map", &[F2]), F2, false),
    ];
    for (app, key, pauses) in cases {
        let mut game = Harness::new(app, load).unwrap();
        keys(&mut game, &[key]);
        frames(&mut game, 5);
        assert_eq!(tick(&game) == 0, pauses);
    }
}

#[test]
fn a_key_saves_the_run_which_can_be_resumed_and_entered_anywhere() {
    let folder = Folder::new();
    let mut game = walker(&folder, &[]);
    game.press("right").step(40).tap("up").step(9);
    keys(&mut game, &[F9, F9]);
    assert_eq!(
        folder.read("data/replays/run-0001.replay"),
        folder.read("data/replays/run-0002.replay")
    );
    let file = folder.path("data/replays/run-0002.replay");

    assert_eq!(
        walker(&folder, &["--replay", &file, "--from", "30"])
            .game()
            .x,
        30.0
    );
    let mut resumed = walker(&folder, &["--resume", &file]);
    assert_eq!(resumed.state(), game.state());
    assert_eq!(resumed.step(5).press("left").step(5).game().x, 45.0);

    assert_says(
        &error_of(Harness::new(app(&folder, &["--from", "3"]), load)),
        &["--from needs --replay"],
    );
    assert_says(
        &error_of(Harness::new(
            app(&folder, &["--resume", &file, "--record", &file]),
            load,
        )),
        &["this run reads it"],
    );
}

#[test]
fn a_resumed_run_that_leads_elsewhere_says_from_where_and_its_players_find_their_pads() {
    let folder = Folder::new();
    let mut game = Harness::new(app(&folder, &[]).players(2), load).unwrap();
    game.keep_snapshots()
        .step(70)
        .press_as(1, "right")
        .step(100);
    let file = folder.write("run.replay", game.replay());
    folder.edit("feel.toml", "1", "2");
    let mut resumed = Harness::new(app(&folder, &["--resume", &file]).players(2), load).unwrap();
    assert_says(
        &resumed.messages().join("\n"),
        &[
            "diverged at tick 90; it last agreed at tick 60",
            "F8 starts afresh",
        ],
    );
    resumed
        .send_from(4, Down(PadSouth))
        .send_from(4, Down(PadLeft))
        .step(1);
    assert!(resumed.context().input.player(1).held("left"));
}

#[test]
fn a_gif_shows_its_stretch_in_real_time() {
    let folder = Folder::new();
    let replay = folder.write("a.replay", "0 +right\n400 end");
    let file = folder.path("clip.gif");
    walker(
        &folder,
        &[
            "--replay", &replay, "--from", "100", "--ticks", "220", "--gif", &file,
        ],
    )
    .run_to_end()
    .unwrap();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let clip: Vec<_> = options
        .read_info(std::fs::File::open(file).unwrap())
        .unwrap()
        .into_iter()
        .flatten()
        .collect();
    assert_eq!(clip.len(), 60);
    assert!((199..=200).contains(&clip.iter().map(|frame| frame.delay).sum::<u16>()));
    let red_at = |x: usize| clip[0].buffer[(20 * 640 + x) * 4];
    assert!(red_at(102) > 240 && red_at(80) < 15);
}

#[test]
fn a_panic_leaves_a_replay_that_panics_on_the_same_tick_and_only_the_last_few_are_kept() {
    let folder = Folder::new();
    let data = folder.path("data");
    let replay = folder.write("a.replay", "77 text \"!\"\n200 end");
    let crash = |replay: &str| {
        run(program("examples/stranger").args([
            "--headless",
            "--replay",
            replay,
            "--data-dir",
            &data,
            "--record",
            &folder.path("r.replay"),
        ]))
    };
    for _ in 0..6 {
        assert_eq!(crash(&replay).0, Some(101));
    }
    assert!(folder.read("r.replay").ends_with("78 end\n"));
    let (status, _, messages) = crash(&folder.path("data/crashes/crash-0006.replay"));
    assert_eq!(status, Some(101));
    assert_says(&messages, &["was shouted at", "crash-0007.replay"]);
    assert_says(
        &folder.read("data/crashes/crash-0007.txt"),
        &["tick 77", "stranger.rs", "was shouted at"],
    );
    assert_eq!(
        std::fs::read_dir(folder.path("data/crashes"))
            .unwrap()
            .count(),
        10
    );
}
