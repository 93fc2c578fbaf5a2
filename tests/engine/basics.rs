//! The plain values: random numbers, the event queue, grids, cameras, clips and particles.

use crate::support::{Folder, assert_near};
use shortfuse::prelude::*;
use std::collections::BTreeMap;

#[test]
fn random_numbers_are_pinned() {
    let mut rng = Rng::new(42);
    assert_eq!(rng.bits(), 1926491907);
    assert_eq!(rng.int(-5..100), 33);
    assert_eq!(rng.unit(), 0.49218398);
    assert_eq!(Rng::stream(42, 7).bits(), 2862405115);
}

#[test]
fn random_helpers_keep_their_bounds_and_odds() {
    let mut rng = Rng::new(1);
    let mut faces = [0.0; 6];
    let mut hits = 0.0;
    for _ in 0..60_000 {
        faces[rng.int(0..6) as usize] += 1.0;
        if rng.chance(0.25) {
            hits += 1.0;
        }
        assert!((2.0..=5.0).contains(&rng.range(2.0..5.0)));
        assert!((9.0..=11.0).contains(&rng.jitter(10.0, 1.0)));
        assert_near(rng.direction().length(), 1.0, 1e-5);
    }
    for count in faces {
        assert_near(count, 10_000.0, 400.0);
    }
    assert_near(hits, 15_000.0, 400.0);
    assert_eq!(rng.int(3..3), 3);
    assert_eq!(rng.pick::<u8>(&[]), None);
    assert!((0..99).any(|_| rng.int(i32::MIN..i32::MAX) > 0));
}

#[test]
fn events_come_in_order_of_time_and_then_of_arrival() {
    for seed in 0..50 {
        let mut rng = Rng::new(seed);
        let mut schedule = Schedule::default();
        let mut expected = Vec::new();
        for event in 0..40 {
            let tick = rng.int(0..8) as u64;
            let id = schedule.add(tick, event);
            expected.push((tick, event, id));
        }
        for _ in 0..15 {
            let chosen = rng.int(0..expected.len() as i32) as usize;
            let (_, event, id) = expected.remove(chosen);
            if rng.chance(0.5) {
                assert_eq!(schedule.cancel(id), Some(event));
                assert_eq!(schedule.cancel(id), None);
                assert!(!schedule.reschedule(id, 1));
            } else {
                let tick = rng.int(0..8) as u64;
                assert!(schedule.reschedule(id, tick));
                expected.push((tick, event, id));
            }
        }
        expected.sort_by_key(|(tick, ..)| *tick);
        for now in 0..8 {
            let due: Vec<_> = expected
                .iter()
                .filter(|(tick, ..)| *tick == now)
                .map(|(_, event, _)| *event)
                .collect();
            let popped: Vec<_> = std::iter::from_fn(|| schedule.pop(now)).collect();
            assert_eq!(popped, due);
        }
    }
}

#[test]
fn a_precondition_is_checked_when_its_event_comes_due() {
    let mut schedule = Schedule::default();
    schedule.add(5, "dead");
    schedule.add(5, "alive");
    schedule.add(9, "dead");
    assert_eq!(schedule.pop_if(4, |_| panic!("nothing is due")), None);
    assert_eq!(schedule.pop_if(5, |event| *event == "alive"), Some("alive"));
    assert_eq!(schedule.iter().collect::<Vec<_>>(), [(9, &"dead")]);
}

#[test]
fn a_grid_and_its_changes_agree_with_a_plain_table() {
    let mut rng = Rng::new(3);
    let mut grid = Grid::<u8>::default();
    let mut table = BTreeMap::new();
    for _ in 0..40 {
        let before = grid.clone();
        let around = ivec2(rng.int(-2..2), rng.int(-2..2)) * 512;
        let edits: Vec<_> = (0..30)
            .map(|_| around + ivec2(rng.int(-40..40), rng.int(-40..40)))
            .collect();
        for &cell in &edits {
            let value = rng.int(0..3) as u8;
            table.insert(cell.to_array(), value);
            grid.set(cell, value);
        }
        let mut areas = Vec::new();
        grid.changes_since(&before, |area| areas.push(area));
        let has_changed = |cell| grid.get(cell) != before.get(cell);
        for cell in edits {
            if has_changed(cell) {
                assert!(
                    areas.iter().any(|area| area.contains(cell)),
                    "the change at {cell} is missed"
                );
            }
        }
        for area in areas {
            assert!(area.cells().any(has_changed), "nothing changed in {area:?}");
        }
    }
    table.retain(|_, value| *value != 0);
    let filled: BTreeMap<_, _> = grid
        .filled(Area::ALL)
        .map(|(cell, value)| (cell.to_array(), value))
        .collect();
    assert_eq!(filled, table);
}

#[test]
fn a_camera_follows_within_its_bounds_and_shakes_only_the_picture() {
    let mut camera = Camera::new(vec2(320.0, 180.0));
    camera.zoom = 2.0;
    camera.bounds = Some(Rect::new(0.0, 0.0, 1000.0, 50.0));
    camera.shake(8.0);
    for _ in 0..200 {
        camera.follow(vec2(5000.0, 0.0));
    }
    assert_eq!(camera.center(), vec2(920.0, 25.0));
    assert_eq!(camera.to_world(vec2(320.0, 90.0)), vec2(1000.0, 25.0));
    assert_eq!(camera.to_screen(vec2(900.0, 30.0)), vec2(120.0, 100.0));
    camera.follow(Vec2::NAN);
    assert_eq!(camera.center(), vec2(920.0, 25.0));
}

#[test]
fn clips_loop_or_end_and_report_each_event_once() {
    let folder = Folder::new();
    folder.image("sheet.png", 32, 8, |_, _| Color::WHITE);
    let mut harness = folder.harness();
    let sheet = harness.context().assets.sheet("sheet.png", 8, 8).unwrap();
    let walk = sheet.clip(0..4, 8.0).event(0, "left").event(2, "right");
    let mut animator = Animator::new(&walk);
    assert_eq!(animator.update(0.13).collect::<Vec<_>>(), ["left"]);
    animator.play(&walk);
    assert_eq!(animator.sprite(), sheet.frame(1));
    assert_eq!(
        animator.update(0.65).collect::<Vec<_>>(),
        ["right", "left", "right"]
    );
    animator.play(&walk.once());
    assert_eq!(animator.update(9.0).count(), 2);
    assert_eq!(animator.sprite(), sheet.frame(3));
    assert!(animator.is_done());
}

#[test]
fn particles_live_as_long_as_they_are_told_to() {
    let mut particles = Particles::default();
    let burst = Burst {
        count: 10,
        life: 0.499..0.5,
        ..Burst::DEFAULT
    };
    for tick in 0..100 {
        particles.emit(&burst, Vec2::ZERO);
        particles.update(0.03);
        assert_eq!(particles.count(), 10 * (tick + 1).min(16));
    }
}

#[test]
fn every_ease_runs_from_its_start_to_its_end() {
    for ease in [Ease::Linear, Ease::In, Ease::Out, Ease::InOut, Ease::Back] {
        let mut tween = Tween::new(2.0, 6.0, 1.0, ease);
        assert_near(tween.value(), 2.0, 1e-5);
        tween.update(0.999);
        assert_near(tween.value(), 6.0, 0.02);
    }
    assert!(Ease::Back.at(0.6) > 1.0);
    assert!(Ease::In.at(0.5) < 0.5);
    assert!(Ease::Out.at(0.5) > 0.5);
}

#[test]
fn segments_cross_only_within_both() {
    let level = [vec2(0.0, 1.0), vec2(4.0, 1.0)];
    let others = [
        [vec2(1.0, 0.0), vec2(3.0, 4.0)],
        [vec2(5.0, 0.0), vec2(5.0, 4.0)],
        [vec2(1.0, 2.0), vec2(1.0, 4.0)],
        level,
    ];
    assert_eq!(
        others.map(|other| crossing(level, other)),
        [Some(vec2(1.5, 1.0)), None, None, None]
    );
}

#[test]
fn a_restart_loads_the_game_anew_and_makes_no_asset_twice() {
    struct Brief {
        ticks: u32,
        sprite: Sprite,
        sound: Sound,
    }
    impl Game for Brief {
        fn update(&mut self, ctx: &mut Context) {
            self.ticks += 1;
            if self.ticks == 5 {
                ctx.restart();
            }
        }
        fn draw(&self, _: &mut Canvas) {}
    }
    let load = |ctx: &mut Context| {
        Ok(Brief {
            ticks: 0,
            sprite: ctx.assets.paint(4, 4, |_| Color::BLACK)?,
            sound: ctx.assets.synth(&[Voice::DEFAULT])?,
        })
    };
    let mut game = Harness::new(App::new("Brief"), load).unwrap();
    let Brief { sprite, sound, .. } = *game.game();
    let ticks_to_restart = game.step_until(9, |game| game.ticks == 0);
    assert_eq!(ticks_to_restart, Some(5));
    assert_eq!(game.game().sprite, sprite);
    assert_eq!(game.game().sound, sound);
}
