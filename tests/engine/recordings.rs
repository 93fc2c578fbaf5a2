//! Input as a value of a game's own.

use Button::*;
use shortfuse::prelude::*;

fn all_of(input: &Input) -> String {
    let actions = ["left", "right", "jump"].map(|action| {
        [
            input.held(action),
            input.pressed(action),
            input.released(action),
        ]
    });
    let key = [
        input.key_held(K),
        input.key_pressed(K),
        input.key_released(K),
    ];
    let players: Vec<_> = input
        .players()
        .map(|player| (player.number(), player.movement()))
        .collect();
    format!(
        "{actions:?} {key:?} {players:?} {} {} {:?}",
        input.pointer(),
        input.left_stick(),
        input.fingers().len()
    )
}

#[test]
fn a_stretch_from_anywhere_in_a_run_is_stored_and_plays_back_as_it_was_read() {
    for seed in 0..30 {
        let mut rng = Rng::new(seed);
        let mut game = Harness::new(
            App::new("Race")
                .players(2)
                .action("jump", &[Space, PadSouth]),
            |_| Ok(()),
        )
        .unwrap();
        let mut lap = Recording::default();
        let mut read = Vec::new();
        for tick in 0..200 {
            game.context().input.allow_joining();
            let button = [A, D, Space, K, PadSouth, PadLeft][rng.int(0..6) as usize];
            let event = match rng.int(0..8) {
                0 => DeviceEvent::Pointer(rng.direction() * 50.0),
                1 => DeviceEvent::LeftStick(rng.direction()),
                2..5 => DeviceEvent::Down(button),
                _ => DeviceEvent::Up(button),
            };
            let input = &game.send(event).step(1).context().input;
            let seen = all_of(input);
            if tick >= 3 * seed {
                lap.add(input);
                read.push(seen);
            }
        }
        let stored: Recording =
            serde_json::from_str(&serde_json::to_string(&lap).unwrap()).unwrap();

        // A later version, with other actions in another order.
        let later = App::new("Race")
            .players(2)
            .action("horn", &[H])
            .action("jump", &[J]);
        let mut later = Harness::new(later, |_| Ok(())).unwrap();
        let ctx = later.context();
        let mut playback = stored.play(&ctx.input).unwrap();
        let played: Vec<_> =
            std::iter::from_fn(|| ctx.with_input_of(&mut playback, |ctx| all_of(&ctx.input)))
                .collect();
        assert_eq!(played, read, "seed {seed}");
        assert!(ctx.input.players().next().is_none());
    }
}

#[test]
fn an_action_that_is_gone_is_left_out_and_an_empty_recording_plays_nothing() {
    let mut old = Harness::new(App::new("Race").action("nitro", &[N]), |_| Ok(())).unwrap();
    let mut lap = Recording::default();
    lap.add(&old.press("nitro").press("left").step(1).context().input);
    let mut new = Harness::new(App::new("Race"), |_| Ok(())).unwrap();
    let input = &new.context().input;
    assert!(lap.play(input).unwrap().advance().unwrap().pressed("left"));
    assert!(
        Recording::default()
            .play(input)
            .unwrap()
            .advance()
            .is_none()
    );
}
