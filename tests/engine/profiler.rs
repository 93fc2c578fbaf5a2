//! `--profile`, the overlay, and `shortfuse compare`.

use crate::support::{Folder, assert_says, game::*, program, run};
use shortfuse::prelude::*;
use std::{ops::Range, time::Duration};

/// A name that means something in CSV, in a spreadsheet, in JSON and in HTML.
const ODD_NAME: &str = "=a,\"b\"</script>";

// Columns of `frames.csv`.
const FRAME: usize = 0;
const FRAME_MS: usize = 1;
const PARTS_MS: Range<usize> = 2..8;
const PHYSICS_MS: usize = 3;
const GPU_MS: usize = 8;
const TICKS_DRAW_CALLS_AND_SPRITES: Range<usize> = 9..12;
const OWN_COUNT: usize = 16;

/// Sleeps in a nested scope on one tick.
struct Spiky {
    physics: Physics,
    spike: Duration,
}

impl Game for Spiky {
    fn update(&mut self, ctx: &mut Context) {
        self.physics.step(ctx, None);
        let _outer = ctx.profiler.scope("enemies");
        if ctx.tick == 77 {
            let _inner = ctx.profiler.scope(ODD_NAME);
            std::thread::sleep(self.spike);
        }
        if ctx.tick >= 10 {
            ctx.profiler.count(ODD_NAME, ctx.tick as f64);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(Rect::new(0.0, 0.0, 4.0, 4.0), Color::WHITE);
    }
}

fn spiky(args: &[&str], spike: Duration) -> Harness<Spiky> {
    let app = App::new("Spiky").window(320, 240).args(args);
    Harness::new(app, move |_| {
        Ok(Spiky {
            physics: Physics::new(1.0, Vec2::ZERO),
            spike,
        })
    })
    .unwrap()
}

#[test]
fn the_summary_is_of_exactly_the_rows_and_names_the_spike() {
    let folder = Folder::new();
    // So long that no hiccup of a busy machine outdoes it.
    let spike = Duration::from_secs(3);
    spiky(&["--profile", &folder.path(""), "--ticks", "350"], spike)
        .run_to_end()
        .unwrap();
    let csv = folder.read("frames.csv");
    let summary = folder.json("summary.json");
    let header = "frame,frame_ms,update_ms,physics_ms,draw_ms,submit_ms,wait_ms,profiler_ms,gpu_ms,ticks,draw_calls,sprites,bytes_uploaded,first_tick,input_to_present_ms,pixels_shaded";
    assert_eq!(
        csv.lines().next().unwrap(),
        format!("{header},\"'=a,\"\"b\"\"</script>\"")
    );
    let mut rows: Vec<Vec<f64>> = Vec::new();
    for line in csv.lines().skip(1) {
        let fields = line.split(',');
        rows.push(
            fields
                .map(|field| field.parse().unwrap_or(f64::NAN))
                .collect(),
        );
    }
    for (index, row) in rows.iter().enumerate() {
        assert_eq!(row.len(), 17);
        assert_eq!(row[FRAME], index as f64);
        assert_eq!(row[TICKS_DRAW_CALLS_AND_SPRITES], [1.0; 3]);
        let parts_ms: f64 = row[PARTS_MS].iter().sum();
        assert!(parts_ms <= row[FRAME_MS] + 0.01, "{row:?}");
        assert!(row[PHYSICS_MS] > 0.0, "{row:?}");
        if index < 10 {
            assert!(row[OWN_COUNT].is_nan(), "{row:?}");
        } else {
            assert_eq!(row[OWN_COUNT], index as f64);
        }
        assert!(
            row[GPU_MS].is_nan() || row[GPU_MS] <= row[FRAME_MS],
            "a GPU time belongs to its own frame: {row:?}"
        );
    }

    let mut times: Vec<_> = rows.iter().map(|row| row[FRAME_MS]).collect();
    times.sort_by(f64::total_cmp);
    let mean = times.iter().sum::<f64>() / 350.0;
    let median = times[174];
    let mut play: Vec<_> = rows[8..].iter().map(|row| row[FRAME_MS]).collect();
    play.sort_by(f64::total_cmp);
    let stutter_ms = (play[170] * 2.0).max(play[170] + 4.0);
    let stutters = play.iter().filter(|&&ms| ms > stutter_ms).count();
    let expected = [
        ("/frames", 350.0),
        ("/fps", 1e3 / mean),
        ("/frame_ms/mean", mean),
        ("/frame_ms/p50", median),
        ("/frame_ms/p95", times[332]),
        ("/frame_ms/p99", times[346]),
        ("/frame_ms/max", times[349]),
        ("/one_percent_low_fps/from_p99", 1e3 / times[346]),
        (
            "/one_percent_low_fps/from_mean_of_slowest",
            4e3 / times[346..].iter().sum::<f64>(),
        ),
        ("/play_frame_ms/p50", play[170]),
        ("/worst_frames/9/frame_ms", play[332]),
        ("/stutters/count", stutters as f64),
    ];
    for (key, value) in expected {
        let reported = summary.pointer(key).unwrap().as_f64().unwrap();
        assert!(
            (reported - value).abs() < 1e-6,
            "{key} isn't {value} in {summary:#}"
        );
    }
    assert_eq!(summary["worst_frames"][0]["frame"], 77);
    assert_eq!(summary["worst_frames"][0]["tick"], 77);
    assert_eq!(summary["worst_frames"][0]["scope"], ODD_NAME);
    assert_eq!(summary["resolution"], json!([320, 240]));
    assert!(summary["software_gpu"].is_boolean());
    assert!(summary["adapter"].is_string());

    let trace = folder.json("trace.json");
    let spans = |name: &str| {
        list(&trace["traceEvents"])
            .iter()
            .filter(|event| event["ph"] == "X" && event["name"] == name)
            .cloned()
            .collect::<Vec<_>>()
    };
    let inner = &spans(ODD_NAME)[0];
    let outer = &spans("enemies")[77];
    assert_eq!(spans("frame").len(), 350);
    assert!(number(&inner["dur"]) >= 2.99e6);
    assert!(number(&inner["ts"]) >= number(&outer["ts"]));
    let page = folder.read("report.html");
    assert_eq!(page.matches("</script>").count(), 2, "names stay text");
    assert!(!page.contains("http"), "it is one offline page");
}

#[test]
fn f3_shows_the_overlay_and_f4_holds_it_still() {
    let mut game = spiky(&[], Duration::ZERO);
    let mut picture_after = |button| {
        game.send(DeviceEvent::Down(button))
            .send(DeviceEvent::Up(button));
        for _ in 0..40 {
            game.frame(Duration::from_millis(17));
        }
        game.picture().unwrap()
    };
    let plain = picture_after(Button::Q);
    let live = picture_after(Button::F3);
    let later = picture_after(Button::Q);
    let frozen = picture_after(Button::F4);
    let still = picture_after(Button::Q);
    let hidden = picture_after(Button::F3);
    assert!(plain != live, "F3 shows the overlay");
    assert!(live != later, "the overlay moves");
    assert!(later != frozen, "the overlay moves until F4");
    assert!(frozen == still, "F4 holds it still");
    assert!(hidden == plain, "F3 hides it again");
}

#[test]
fn compare_fails_only_past_the_given_regression() {
    let folder = Folder::new();
    for (name, p99) in [("a", 10.0), ("b", 12.0)] {
        let summary = json!({ "frame_ms": { "mean": 5.0, "p50": 5.0, "p95": 8.0, "p99": p99, "max": 90.0 / p99 } });
        folder.write(&format!("{name}/summary.json"), summary.to_string());
    }
    let compare = |a, b, limit| {
        run(program("shortfuse").args([
            "compare",
            &folder.path(a),
            &folder.path(b),
            "--max-regression",
            limit,
        ]))
    };
    for (before, after, limit, expected) in [
        ("a", "b", "25", 0),
        ("b", "a", "0", 0),
        ("a", "b", "15%", 1),
    ] {
        let (status, ..) = compare(before, after, limit);
        assert_eq!(status, Some(expected), "{before} to {after} within {limit}");
    }
    let (_, out, _) = compare("a", "b", "15");
    assert_says(&out, &["10.000", "12.000", "+20.0%"]);
    let (_, _, err) = compare("a", "gone", "15");
    assert_says(&err, &["gone"]);
}

#[test]
fn compare_refuses_captures_of_different_runs_unless_it_is_forced() {
    let folder = Folder::new();
    let runs = [
        ("a", "1", "30"),
        ("same", "1", "30"),
        ("seed", "2", "30"),
        ("longer", "1", "40"),
    ];
    for (name, seed, ticks) in runs {
        let args = [
            "--profile",
            &folder.path(name),
            "--seed",
            seed,
            "--ticks",
            ticks,
        ];
        spiky(&args, Duration::ZERO).run_to_end().unwrap();
    }
    let compare = |other, more: &[&str]| {
        run(program("shortfuse")
            .args(["compare", &folder.path("a"), &folder.path(other)])
            .args(more))
    };
    let (status, out, _) = compare("same", &["--page", &folder.path("both.html")]);
    assert_eq!(status, Some(0));
    assert_says(&out, &["enemies", "can't tell a change from noise"]);
    assert_says(&folder.read("both.html"), &[r#""frames":22"#]);
    for (other, cause) in [
        ("seed", "seed, flags or input"),
        ("longer", "different ticks"),
    ] {
        let (status, _, err) = compare(other, &[]);
        assert_eq!(status, Some(1));
        assert_says(&err, &[cause, "--force"]);
        assert_eq!(compare(other, &["--force"]).0, Some(0));
    }
}

#[test]
#[cfg(unix)]
fn compare_runs_two_builds_in_turn_and_names_the_scope_that_got_slower() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new();
    let stranger = program("examples/stranger");
    for (name, flags) in [("a", "--nap 1"), ("b", "--nap 60"), ("broken", "--nap")] {
        let script = format!(
            "#!/bin/sh\nprintf {name} >>turns\nexec '{}' \"$@\" {flags}",
            stranger.get_program().display()
        );
        let executable = std::fs::Permissions::from_mode(0o755);
        std::fs::set_permissions(folder.write(name, script), executable).unwrap();
    }
    folder.write("run.replay", "9 end");
    let compare = |other, more: &[&str]| {
        let mut tool = program("shortfuse");
        tool.args(["compare", "a", other, "--replay", "run.replay"]);
        run(tool.args(more).current_dir(folder.path("")))
    };
    assert_says(&compare("b", &[]).2, &["different runs"]);
    assert_says(&compare("broken", &[]).2, &["broken:", "--nap"]);
    folder.write("turns", "");
    let (status, out, err) = compare("b", &["--force"]);
    assert_eq!(status, Some(1), "{out}");
    assert_says(&err, &["B is slower by more than the noise", "nap by"]);
    assert!(folder.read("turns").starts_with(&"abba".repeat(4)));
    assert_says(
        &folder.read("shortfuse-compare.html"),
        &[r#""judgement":"slower""#],
    );
}
