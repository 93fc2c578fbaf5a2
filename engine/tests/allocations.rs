//! The cargo feature `allocations`. It has a program of its own, since the other tests have another allocator.

use shortfuse::prelude::*;
use std::hint::black_box;

const BURST: usize = 1_000_000;

struct Hoarder;

impl Game for Hoarder {
    fn update(&mut self, ctx: &mut Context) {
        let _outer = ctx.profiler.scope("tidy");
        if ctx.tick == 20 {
            let _inner = ctx.profiler.scope("labels");
            let boxes: Vec<_> = (0..BURST)
                .map(|_| black_box(Box::new([0_u8; 24])))
                .collect();
            black_box(boxes);
        }
        // What another thread allocates is its own.
        if ctx.tick == 30 {
            let _inner = ctx.profiler.scope("waiting");
            let work = || {
                for _ in 0..BURST {
                    black_box(Box::new(0));
                }
            };
            std::thread::spawn(work).join().unwrap();
        }
    }

    fn draw(&self, _: &mut Canvas) {}
}

#[test]
fn a_burst_of_allocation_is_named_first_and_counted_in_its_own_scope() {
    let folder = concat!(env!("CARGO_TARGET_TMPDIR"), "/allocations");
    let summary_of = |ticks: &str| -> Value {
        let app = App::new("Hoarder").window(64, 64);
        let app = app.args(["--profile", folder, "--ticks", ticks]);
        Harness::new(app, |_| Ok(Hoarder))
            .unwrap()
            .run_to_end()
            .unwrap();
        serde_json::from_slice(&std::fs::read(format!("{folder}/summary.json")).unwrap()).unwrap()
    };
    let first = &summary_of("30")["verdict"]["findings"][0];
    assert!(
        first["cause"] == "allocations" && first["name"] == "labels",
        "{first:#}"
    );

    let summary = summary_of("40");
    let figure = |name: &str, key: &str| {
        let mut scopes = summary["scopes"].as_array().unwrap().iter();
        scopes.find(|scope| scope["name"] == name).unwrap()[key]
            .as_f64()
            .unwrap() as usize
    };
    assert_eq!(figure("labels", "allocations"), BURST + 1);
    assert_eq!(
        figure("labels", "allocated_bytes"),
        BURST * (24 + size_of::<usize>())
    );
    assert_eq!(figure("tidy", "allocations"), 0);
    assert!(figure("waiting", "allocations") < 20);
}
