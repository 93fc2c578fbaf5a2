//! `--profile`, the overlay, and `shortfuse compare`.

use crate::support::{Folder, assert_says, game::*, program, run};
use shortfuse::prelude::*;
use std::time::Duration;

/// A name that means something in CSV, in a spreadsheet, in JSON and in HTML.
const ODD_NAME: &str = "=a,\"b\"</script>";

/// Sleeps in a nested scope on one tick.
struct Spiky(Physics, Duration);

impl Game for Spiky {
    fn update(&mut self, ctx: &mut Context) {
        self.0.step(ctx, None);
        let _outer = ctx.profiler.scope("enemies");
        if ctx.tick == 77 {
            let _inner = ctx.profiler.scope(ODD_NAME);
            std::thread::sleep(self.1);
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
    Harness::new(App::new("Spiky").window(320, 240).args(args), move |_| {
        Ok(Spiky(Physics::new(1.0, Vec2::ZERO), spike))
    })
    .unwrap()
}

#[test]
fn the_summary_is_of_exactly_the_rows_and_names_the_spike() {
    let folder = Folder::new();
    // So long that no hiccup of a busy machine outdoes it.
    spiky(
        &["--profile", &folder.path(""), "--ticks", "350"],
        Duration::from_secs(3),
    )
    .run_to_end()
    .unwrap();
    let (csv, summary) = (folder.read("frames.csv"), folder.json("summary.json"));
    let header = "frame,frame_ms,update_ms,physics_ms,draw_ms,submit_ms,wait_ms,profiler_ms,gpu_ms,ticks,draw_calls,sprites,bytes_uploaded";
    assert_eq!(
        csv.lines().next().unwrap(),
        format!("{header},\"'=a,\"\"b\"\"</script>\"")
    );
    let rows: Vec<Vec<f64>> = csv
        .lines()
        .skip(1)
        .map(|row| {
            row.split(',')
                .map(|field| field.parse().unwrap_or(f64::NAN))
                .collect()
        })
        .collect();
    for (index, row) in rows.iter().enumerate() {
        assert_eq!(
            (row.len(), row[0], &row[9..12]),
            (14, index as f64, &[1.0; 3][..])
        );
        assert!(
            row[2..8].iter().sum::<f64>() <= row[1] + 0.01 && row[3] > 0.0,
            "{row:?}"
        );
        assert!(if index < 10 {
            row[13].is_nan()
        } else {
            row[13] == index as f64
        });
        assert!(
            row[8].is_nan() || row[8] <= row[1],
            "a GPU time belongs to its own frame: {row:?}"
        );
    }

    let mut times: Vec<_> = rows.iter().map(|row| row[1]).collect();
    times.sort_by(f64::total_cmp);
    let mean = times.iter().sum::<f64>() / 350.0;
    let expected = [
        ("/frames", 350.0),
        ("/fps", 1e3 / mean),
        ("/frame_ms/mean", mean),
        ("/frame_ms/p50", times[174]),
        ("/frame_ms/p95", times[332]),
        ("/frame_ms/p99", times[346]),
        ("/frame_ms/max", times[349]),
        ("/one_percent_low_fps/from_p99", 1e3 / times[346]),
        (
            "/one_percent_low_fps/from_mean_of_slowest",
            4e3 / times[346..].iter().sum::<f64>(),
        ),
        ("/worst_frames/9/frame_ms", times[340]),
        (
            "/stutters/count",
            times
                .iter()
                .filter(|&&ms| ms > (times[174] * 2.0).max(times[174] + 4.0))
                .count() as f64,
        ),
    ];
    for (key, value) in expected {
        assert!(
            (summary.pointer(key).unwrap().as_f64().unwrap() - value).abs() < 1e-6,
            "{key} isn't {value} in {summary:#}"
        );
    }
    assert_eq!(
        (
            &summary["worst_frames"][0]["frame"],
            &summary["worst_frames"][0]["scope"]
        ),
        (&json!(77), &json!(ODD_NAME))
    );
    assert!(
        summary["resolution"] == json!([320, 240])
            && summary["software_gpu"].is_boolean()
            && summary["adapter"].is_string()
    );

    let trace = folder.json("trace.json");
    let spans = |name: &str| {
        list(&trace["traceEvents"])
            .iter()
            .filter(|event| event["ph"] == "X" && event["name"] == name)
            .cloned()
            .collect::<Vec<_>>()
    };
    let (inner, outer) = (&spans(ODD_NAME)[0], &spans("enemies")[77]);
    assert!(
        spans("frame").len() == 350
            && number(&inner["dur"]) >= 2.99e6
            && number(&inner["ts"]) >= number(&outer["ts"])
    );
    let page = folder.read("report.html");
    assert!(
        page.matches("</script>").count() == 2 && !page.contains("http"),
        "it is one offline page, and names stay text"
    );
}

#[test]
fn f3_shows_the_overlay_and_f4_holds_it_still() {
    let mut game = spiky(&[], Duration::ZERO);
    let picture_after = |game: &mut Harness<Spiky>, button| {
        game.send(DeviceEvent::Down(button))
            .send(DeviceEvent::Up(button));
        (0..40).for_each(|_| _ = game.frame(Duration::from_millis(17)));
        game.picture().unwrap()
    };
    let [plain, live, later, frozen, still, hidden] = [
        Button::Q,
        Button::F3,
        Button::Q,
        Button::F4,
        Button::Q,
        Button::F3,
    ]
    .map(|button| picture_after(&mut game, button));
    assert!(
        plain != live && live != later && later != frozen && frozen == still && hidden == plain
    );
}

#[test]
fn compare_fails_only_past_the_given_regression() {
    let folder = Folder::new();
    for (name, p99) in [("a", 10.0), ("b", 12.0)] {
        folder.write(
            &format!("{name}/summary.json"),
            json!({ "frame_ms": { "mean": 5.0, "p50": 5.0, "p95": 8.0, "p99": p99, "max": 90.0 / p99 } }).to_string(),
        );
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
    assert_eq!(
        [
            compare("a", "b", "25").0,
            compare("b", "a", "0").0,
            compare("a", "b", "15%").0
        ],
        [Some(0), Some(0), Some(1)]
    );
    assert_says(&compare("a", "b", "15").1, &["10.000", "12.000", "+20.0%"]);
    assert_says(&compare("a", "gone", "15").2, &["gone"]);
}
