//! Saving a run in progress, tweens of any value, and slow motion.

use crate::support::{Folder, assert_near, assert_says, maps};
use serde::{Deserialize, Serialize};
use shortfuse::prelude::*;
use std::time::Duration;

#[derive(Clone, Serialize, Deserialize)]
struct Run {
    tick: u64,
    rng: Rng,
    seen: Grid<u8>,
    hero: Mover,
    room: Rect,
    events: Schedule<u32>,
    latest: Vec<EventId>,
    tint: Tween<Color>,
    lift: Sequence<Vec2>,
    noise: Noise,
    sum: u32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Suspended(Option<Run>);

impl Save for Suspended {
    const NAME: &str = "run";
    const VERSION: u32 = 1;
}

impl Run {
    fn new() -> Self {
        Self {
            tick: 0,
            rng: Rng::new(9),
            seen: Grid::default(),
            hero: Mover::new(vec2(40.0, 40.0), vec2(9.0, 13.0)),
            room: Rect::default(),
            events: Schedule::default(),
            latest: Vec::new(),
            tint: Tween::new(Color::RED, Color::BLUE, 9.0, Ease::InOut),
            lift: Sequence::new(Vec2::ZERO)
                .to(Vec2::ONE, 0.7, Ease::Back)
                .looped(),
            noise: Noise::new(3, 40.0),
            sum: 0,
        }
    }

    fn play(&mut self, terrain: &Terrain, ticks: u32) {
        for _ in 0..ticks {
            self.tick += 1;
            self.hero.velocity +=
                self.rng.direction() * 30.0 + self.lift.value() * self.noise.at(self.hero.center);
            self.hero.slide(terrain, &[], DT);
            self.room = self.room.union(self.hero.rect());
            let value = self.rng.int(0..3) as u8;
            let corner = ivec2(self.rng.int(-600..600), self.rng.int(-3..3));
            self.seen.fill(Area::at(corner, ivec2(50, 2)), |_| value);
            self.latest.push(
                self.events
                    .add(self.tick + self.rng.int(0..40) as u64, self.rng.bits()),
            );
            if let Some(&id) = self.rng.pick(&self.latest) {
                self.events.reschedule(id, self.tick + 20);
            }
            while let Some(event) = self.events.pop(self.tick) {
                self.sum = self.sum.rotate_left(1) ^ event;
            }
            self.tint.update(DT);
            self.lift.update(DT);
        }
    }
}

#[test]
fn a_run_that_is_saved_goes_on_exactly_at_the_next_start() {
    let folder = Folder::new();
    let start = || {
        Harness::new(
            App::new("Run").args(["--data-dir", &folder.path("")]),
            |_| Ok(()),
        )
        .unwrap()
    };
    let walls = |cell: IVec2| {
        if cell.min_element() == 0 || cell.max_element() == 9 {
            Material::Solid
        } else {
            Material::Empty
        }
    };
    let terrain = maps::terrain(&mut start().context().assets, ivec2(10, 10), walls);
    let mut run = Run::new();
    for _ in 0..4 {
        run.play(&terrain, 70);
        start().context().saves.store(&Suspended(Some(run.clone())));
        let mut resumed = start().context().saves.load::<Suspended>().0.unwrap();
        assert!(
            run.seen
                .bounds()
                .cells()
                .all(|cell| resumed.seen.get(cell) == run.seen.get(cell))
        );
        resumed.play(&terrain, 50);
        run.play(&terrain, 50);
        assert_eq!(json!(resumed), json!(run));
    }
}

#[test]
fn a_damaged_grid_or_schedule_is_refused_with_its_cause() {
    let grid = serde_json::from_str::<Grid<u8>>("[[4, 5, 4000000000, 1]]");
    assert_says(
        &grid.unwrap_err().to_string(),
        &["(4, 5)", "longer than 32"],
    );
    let schedule =
        serde_json::from_str::<Schedule<u8>>(r#"{"events": [[1, 0, 7], [2, 0, 8]], "next_id": 1}"#);
    assert_says(&schedule.unwrap_err().to_string(), &["id 0", "twice"]);
}

#[test]
fn a_sequence_glides_waits_jumps_and_loses_no_time_between_steps() {
    let steps = Sequence::new(0.0)
        .to(10.0, 1.0, Ease::Linear)
        .wait(0.5)
        .to(-4.0, 0.0, Ease::In)
        .to(0.0, 0.5, Ease::Linear);
    for (seconds, value) in [
        (0.5, 5.0),
        (1.25, 10.0),
        (1.5, -4.0),
        (1.75, -2.0),
        (2.0, 0.0),
    ] {
        let (mut once, mut looped) = (steps.clone(), steps.clone().looped());
        once.update(seconds);
        assert_eq!((once.value(), once.is_done()), (value, seconds == 2.0));
        for _ in 0..4 {
            looped.update(seconds / 4.0 + 1.5);
        }
        assert_eq!((looped.value(), looped.is_done()), (value, false));
    }
    let mut fade = Tween::new(Color::BLACK, Color::hex(0xc80064), 2.0, Ease::Linear);
    fade.update(1.0);
    assert_eq!(fade.value(), Color::hex(0x640032));
    let mut empty = Sequence::new(Vec2::ONE).looped();
    empty.update(1.0);
    assert_eq!(empty.value(), Vec2::ONE);
}

#[test]
fn slow_motion_spaces_ticks_out_until_a_restart() {
    let mut harness = Folder::new().harness();
    let ticks_in_two_seconds = |harness: &mut Harness<()>| {
        let before = harness.context().tick;
        for _ in 0..120 {
            harness.frame(Duration::from_secs(1) / 60);
        }
        (harness.context().tick - before) as f32
    };
    for speed in [0.25, 1.0, 3.0, 0.05] {
        harness.context().set_speed(speed);
        assert_near(ticks_in_two_seconds(&mut harness), 120.0 * speed, 1.0);
    }
    harness.context().set_speed(0.0);
    harness.context().restart();
    assert_says(
        &harness.step(1).messages().join(""),
        &["set_speed", "not 0"],
    );
    assert_near(ticks_in_two_seconds(&mut harness), 120.0, 1.0);
}
