//! Save slots.

use crate::support::{Folder, assert_says};
use serde::{Deserialize, Serialize};
use shortfuse::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Run {
    depth: u32,
    gold: u32,
}

impl Save for Run {
    const NAME: &str = "run";
    const VERSION: u32 = 2;

    fn migrate(_: u32, data: &mut Value) {
        data["gold"] = json!(7);
    }
}

fn start(folder: &Folder, args: &[&str]) -> Harness<()> {
    let data = folder.path("");
    let args = [&["--data-dir", &data], args].concat();
    Harness::new(App::new("Slots").args(args), |_| Ok(())).unwrap()
}

fn slots(game: &mut Harness<()>) -> [Option<Run>; 3] {
    [0, 1, 2].map(|number| game.context().saves.load_slot(number))
}

#[test]
fn slots_keep_apart_from_each_other_and_from_the_plain_save() {
    let folder = Folder::new();
    let run = |depth| Run { depth, gold: 0 };
    let mut game = start(&folder, &[]);
    let saves = &mut game.context().saves;
    saves.store(&run(9));
    saves.store_slot(1, &run(1));
    saves.store_slot(2, &run(2));
    saves.clear_slot::<Run>(1);

    let file = folder.path("a.replay");
    let mut again = start(&folder, &["--record", &file]);
    assert_eq!(again.context().saves.load::<Run>(), run(9));
    assert_eq!(slots(&mut again), [None, None, Some(run(2))]);
    again.step(1).finish().unwrap();
    let mut replayed = start(&Folder::new(), &["--replay", &file]);
    assert_eq!(slots(&mut replayed), [None, None, Some(run(2))]);
}

#[test]
fn two_copies_never_mix_their_runs_in_one_slot() {
    let folder = Folder::new();
    start(&folder, &[])
        .context()
        .saves
        .store_slot(0, &Run::default());
    let mut copies = [start(&folder, &[]), start(&folder, &[])];
    for copy in &mut copies {
        assert_eq!(slots(copy)[0], Some(Run::default()));
    }
    copies[0]
        .context()
        .saves
        .store_slot(0, &Run { depth: 5, gold: 0 });
    copies[1]
        .context()
        .saves
        .store_slot(0, &Run { depth: 0, gold: 8 });
    assert_eq!(
        slots(&mut start(&folder, &[]))[0],
        Some(Run { depth: 0, gold: 8 })
    );
}

#[test]
fn an_old_slot_is_migrated_and_a_damaged_one_is_kept() {
    let folder = Folder::new();
    folder.write(
        "run.slot-0.json",
        r#"{ "version": 1, "data": { "depth": 3 } }"#,
    );
    folder.write("run.slot-1.json", r#"{ "version": 1, "data": null }"#);
    folder.write("run.slot-2.json", "{ cut");
    let mut game = start(&folder, &[]);
    assert_eq!(
        slots(&mut game),
        [Some(Run { depth: 3, gold: 7 }), None, None]
    );
    game.context().saves.store_slot(2, &Run::default());
    assert_says(
        &game.step(1).messages()[0],
        &["could not be read", "run.slot-2.json"],
    );
    assert_eq!(folder.read("run.slot-2.json"), "{ cut");
    assert_eq!(slots(&mut start(&folder, &[]))[2], Some(Run::default()));
}
