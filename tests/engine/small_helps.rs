//! Calls that spare a game some plumbing.

use crate::support::{Folder, assert_near, scene::*};
use Button::*;
use DeviceEvent::{Down, RightTrigger, Up};
use shortfuse::prelude::*;

#[test]
fn an_actions_strength_is_its_triggers_pull_or_else_all_or_nothing() {
    let app = App::new("Race")
        .action("gas", &[W, PadRightTrigger])
        .action("horn", &[H]);
    let mut game = Harness::new(app, |_| Ok(())).unwrap();
    let mut after = |event| {
        let input = &game.send(event).step(1).context().input;
        [input.strength("gas"), input.strength("horn")]
    };
    assert_eq!(after(RightTrigger(0.1)), [0.1, 0.0]);
    assert_eq!(after(RightTrigger(0.6)), [0.6, 0.0]);
    assert_eq!(after(RightTrigger(0.0)), [0.0, 0.0]);
    assert_eq!(after(Down(W)), [1.0, 0.0]);
}

#[test]
fn a_lobby_can_name_the_keys_that_still_join_and_a_part_can_accept() {
    let app = App::new("Lobby")
        .players(2)
        .keyboard_part(&[("up", W)])
        .keyboard_part(&[("up", I), ("menu_accept", I)]);
    let mut game = Harness::new(app, |_| Ok(())).unwrap();
    assert!(game.context().input.free_keys("up").eq(["W", "I"]));
    game.context().input.allow_joining();
    game.send(Down(I)).send(Up(I)).step(1);
    assert!(game.context().input.free_keys("up").eq(["W"]));
    assert!(
        game.send(Down(I))
            .step(1)
            .context()
            .input
            .pressed("menu_accept")
    );
}

#[test]
fn a_menu_that_waits_shows_and_takes_nothing_until_then() {
    struct Ending(Menu, u32);
    impl Game for Ending {
        fn update(&mut self, ctx: &mut Context) {
            self.1 += u32::from(self.0.update(ctx).button("Again"));
        }
        fn draw(&self, canvas: &mut Canvas) {
            canvas.menu(&self.0);
        }
    }
    let load = |_: &mut Context| Ok(Ending(Menu::new(vec2(50.0, 10.0), 80.0).after(0.5), 0));
    let mut game = Harness::new(App::new("End").window(100, 50), load).unwrap();
    assert_eq!(game.step(27).tap("menu_accept").game().1, 0);
    assert_eq!(ink(&game.picture().unwrap()), None);
    assert_eq!(game.step(1).tap("menu_accept").game().1, 1);
    assert!(ink(&game.picture().unwrap()).is_some());
}

#[test]
fn a_sound_reaches_whichever_of_this_ticks_listeners_is_nearest() {
    let mut game = Folder::new().harness();
    let tone = Voice {
        attack: 0.0,
        hold: 1.0,
        decay: 0.0,
        ..Voice::DEFAULT
    };
    let tone = game.context().assets.synth(&[tone]).unwrap();
    game.context().audio.play(tone).looping().at(Vec2::ZERO);
    let mut loudness = |ears: &[f32]| {
        for &x in ears {
            game.context().audio.listen_from(vec2(x, 0.0), 100.0);
        }
        game.hear(10);
        game.hear(5)
            .iter()
            .fold(0.0, |peak, [left, _]| left.abs().max(peak))
    };
    let near = loudness(&[0.0]);
    assert!(near > 0.05);
    assert_eq!(loudness(&[500.0]), 0.0);
    assert_near(loudness(&[500.0, 0.0, -300.0]), near, 0.01);
}

#[test]
fn a_point_that_slides_never_gets_into_a_wall_and_keeps_its_speed_along_one() {
    let area = Area::at(IVec2::ZERO, ivec2(12, 12));
    let mut paths = Paths::new(area, Vec2::splat(10.0)).unwrap();
    assert_eq!(
        paths.slide(vec2(50.0, 3.0), vec2(2.0, -2.0), 3.0),
        vec2(52.0, 3.0)
    );
    let mut rng = Rng::new(5);
    for cell in area.cells().filter(|&cell| cell != ivec2(5, 5)) {
        paths.set(cell, u8::from(rng.chance(0.7)));
    }
    let mut point = vec2(55.0, 55.0);
    let mut way = 0.0;
    for _ in 0..20_000 {
        let next = paths.slide(point, rng.direction() * 5.0, 3.0);
        assert_ne!(paths.cost((next / 10.0).floor().as_ivec2()), Paths::WALL);
        way += next.distance(point);
        point = next;
    }
    assert!(way > 20_000.0);
}

#[test]
fn a_trail_fades_behind_its_head_and_particles_keep_their_sources_speed() {
    let mut stage = Stage::of(App::new("").resolution(200, 40).window(200, 40));
    let mut trail = Trail::new(0.5);
    for tick in 0..=90 {
        trail.push(vec2(2.0 * tick as f32, 10.0));
    }
    let mut particles = Particles::default();
    let puff = Burst {
        speed: 0.0..0.0,
        base_velocity: vec2(100.0, 0.0),
        life: 2.0..2.0,
        size: [4.0; 2],
        ..Burst::DEFAULT
    };
    particles.emit(&puff, vec2(10.0, 30.0));
    for _ in 0..30 {
        particles.update(DT);
    }
    let picture = stage.picture(move |canvas| {
        canvas.trail(&trail, 8.0, RED);
        canvas.particles(&particles);
    });
    let [head, middle, beyond] = [179, 150, 118].map(|x| picture[(x, 10)][0]);
    assert!(
        head > 230 && (90..200).contains(&middle) && beyond == 0,
        "{head} {middle} {beyond}"
    );
    assert_pixel(&picture, 60, 30, Color::WHITE);
}
