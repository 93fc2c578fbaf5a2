//! Widgets, by mouse, keys, pad and touch.

use crate::support::{Folder, scene::*};
use Button::*;
use DeviceEvent::{Compose, Down, Lift, Pointer, Touch, Up, Wheel};
use shortfuse::{Edit, Stride, prelude::*};

const NAME: Rect = Rect::new(0.0, 0.0, 80.0, 16.0);
const TOWN: Rect = Rect::new(0.0, 20.0, 80.0, 16.0);
const OK: Rect = Rect::new(0.0, 40.0, 38.0, 16.0);
const LOCKED: Rect = Rect::new(42.0, 40.0, 38.0, 16.0);
const LEVEL: Rect = Rect::new(0.0, 160.0, 200.0, 16.0);
const LIST: Rect = Rect::new(100.0, 0.0, 80.0, 60.0);
const CARDS: [Rect; 2] = [
    Rect::new(0.0, 80.0, 30.0, 40.0),
    Rect::new(20.0, 80.0, 30.0, 40.0),
];
const ZONES: [Rect; 3] = [
    Rect::new(100.0, 80.0, 40.0, 40.0),
    Rect::new(150.0, 80.0, 40.0, 40.0),
    Rect::new(200.0, 80.0, 40.0, 40.0),
];
const SPEECH: Rect = Rect::new(200.0, 0.0, 110.0, 40.0);

#[derive(Default)]
struct Desk {
    widgets: Widgets,
    name: String,
    town: String,
    level: f32,
    rows: usize,
    /// Whether the first zone refuses whatever is carried.
    is_fussy: bool,
    is_covered: bool,
    wanted_row: Option<usize>,
    speech: Option<String>,
    log: Vec<String>,
}

impl Game for Desk {
    fn update(&mut self, ctx: &mut Context) {
        let log = &mut self.log;
        let mut ui = self.widgets.update(ctx);
        if ui.text_field(NAME, &mut self.name, 24).chosen() {
            log.push("entered".into());
        }
        ui.text_field(TOWN, &mut self.town, 4);
        if ui
            .button(OK, format_args!("OK {}", ctx.tick))
            .tooltip("Fine")
            .chosen()
        {
            log.push("ok".into());
        }
        if ui.button(LOCKED, "No").locked(true).chosen() {
            log.push("locked".into());
        }
        ui.slider(LEVEL, "Level", &mut self.level, 0.0..=1.0, 0.25);
        ui.list(LIST, 0.0, |ui, rows| {
            for row in 0..self.rows {
                if ui
                    .button(rows.take(20.0), format_args!("Row {row}"))
                    .take_focus(self.wanted_row == Some(row))
                    .chosen()
                {
                    log.push(format!("row {row}"));
                }
            }
        });
        let carries = ui.carried().is_some();
        for (zone, place) in ZONES.into_iter().enumerate() {
            ui.drop_zone(place, zone)
                .locked(zone == 1 || (zone == 0 && self.is_fussy && carries));
        }
        for (card, place) in CARDS.into_iter().enumerate() {
            ui.draggable(place, card);
        }
        if let Some(dropped) = ui.dropped() {
            log.push(format!("{} on {:?}", dropped.item, dropped.zone));
        }
        if self.is_covered {
            ui.panel(Rect::new(0.0, 0.0, 320.0, 70.0));
        }
        if self
            .speech
            .as_ref()
            .is_some_and(|speech| ui.dialogue(SPEECH, speech).chosen())
        {
            self.speech = None;
        }
        if ui.back() {
            log.push("back".into());
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.widgets(&self.widgets);
    }

    fn state(&self) -> Value {
        json!([self.name, self.town, self.level, self.log])
    }
}

type Test = Harness<Desk>;

fn desk_with(args: &[&str]) -> Test {
    let app = App::new("Desk")
        .resolution(320, 180)
        .window(320, 180)
        .args(args.iter().copied());
    let mut desk = Harness::new(app, |_| {
        Ok(Desk {
            rows: 30,
            ..Desk::default()
        })
    })
    .unwrap();
    desk.step(1);
    desk
}

fn desk() -> Test {
    desk_with(&[])
}

fn press(desk: &mut Test, buttons: &[Button]) {
    for &button in buttons {
        desk.send(Down(button)).step(1).send(Up(button)).step(2);
    }
}

fn click(desk: &mut Test, at: Vec2) {
    desk.send(Pointer(at));
    press(desk, &[MouseLeft]);
}

fn drag(desk: &mut Test, from: Vec2, to: Vec2) {
    desk.send(Pointer(from)).send(Down(MouseLeft)).step(1);
    desk.send(Pointer(to)).step(1).send(Up(MouseLeft)).step(1);
}

/// A finger that stops before it lifts, so that nothing glides on.
fn swipe(desk: &mut Test, from: Vec2, to: Vec2) {
    for step in 0..=4 {
        desk.send(Touch(1, from.lerp(to, step as f32 / 4.0)))
            .step(1);
    }
    desk.step(12).send(Lift(1)).step(1);
}

fn write(desk: &mut Test, text: &str, edits: &[Edit]) {
    desk.send(DeviceEvent::Text(text.into()));
    for &edit in edits {
        desk.send(DeviceEvent::Edit(edit));
    }
}

fn log(desk: &mut Test) -> String {
    std::mem::take(&mut desk.game_mut().log).join(", ")
}

#[test]
fn a_click_counts_where_it_begins_and_ends_and_nothing_covers() {
    let mut desk = desk();
    click(&mut desk, OK.center());
    assert!(desk.game().widgets.has_pointer());
    desk.touch(OK.center());
    click(&mut desk, LOCKED.center());
    drag(&mut desk, OK.center(), vec2(300.0, 150.0));
    drag(&mut desk, vec2(300.0, 150.0), OK.center());
    click(&mut desk, vec2(120.0, 70.0));
    assert!(!desk.game().widgets.has_pointer());
    assert_eq!(log(&mut desk), "ok, ok");

    desk.game_mut().is_covered = true;
    desk.step(1);
    click(&mut desk, OK.center());
    click(&mut desk, LIST.center());
    assert_eq!(log(&mut desk), "");

    // The second half of a double click isn't meant for what the first uncovered.
    desk.game_mut().is_covered = false;
    desk.step(1);
    click(&mut desk, LIST.center());
    assert_eq!(log(&mut desk), "");
    drag(&mut desk, vec2(110.0, 168.0), vec2(319.0, 0.0));
    assert_eq!(desk.game().level, 1.0);
}

#[test]
fn keys_and_pads_go_to_the_nearest_and_through_a_list_which_follows() {
    let mut desk = desk();
    desk.send(Pointer(vec2(300.0, 150.0))).step(1);
    press(
        &mut desk,
        &[ArrowDown, PadDown, Enter, D, PadSouth, ArrowRight, Space],
    );
    assert_eq!(log(&mut desk), "ok, row 2");
    press(&mut desk, &[ArrowDown; 10]);
    press(&mut desk, &[Enter, Escape]);
    click(&mut desk, vec2(120.0, 50.0));
    assert_eq!(log(&mut desk), "row 12, back, row 12");
    press(&mut desk, &[ArrowDown; 18]);
    press(&mut desk, &[ArrowRight, ArrowRight, ArrowRight, ArrowLeft]);
    assert_eq!(desk.game().level, 0.5);

    desk.game_mut().widgets.takes_keys = false;
    press(&mut desk, &[ArrowRight, Escape]);
    assert_eq!(desk.game().level, 0.5);
    assert_eq!(log(&mut desk), "");
}

#[test]
fn a_list_scrolls_by_wheel_bar_and_finger_and_keeps_within_its_rows() {
    let mut desk = desk();
    let top_row = |desk: &mut Test| {
        desk.step(40).touch(vec2(120.0, 5.0));
        log(desk)
    };
    desk.send(Pointer(LIST.center())).send(Wheel(-2.0)).step(2);
    press(&mut desk, &[Enter]);
    assert_eq!(log(&mut desk), "row 4");
    assert_eq!(top_row(&mut desk), "row 3");
    swipe(&mut desk, vec2(120.0, 50.0), vec2(120.0, 10.0));
    assert_eq!(top_row(&mut desk), "row 5");
    for y in [50.0, 35.0, 20.0, 5.0] {
        desk.send(Touch(1, vec2(120.0, y))).step(1);
    }
    desk.send(Lift(1)).step(100);
    assert!(["row 15", "row 16", "row 17"].contains(&top_row(&mut desk).as_str()));
    drag(&mut desk, vec2(179.0, 30.0), vec2(170.0, 170.0));
    assert_eq!(top_row(&mut desk), "row 27");
    desk.game_mut().rows = 5;
    assert_eq!(top_row(&mut desk), "row 2");
}

#[test]
fn a_card_is_carried_by_a_drag_by_two_taps_and_by_a_pad() {
    let mut desk = desk();
    desk.send(Pointer(vec2(25.0, 90.0)))
        .send(Down(MouseLeft))
        .step(1);
    desk.send(Pointer(vec2(110.0, 90.0))).step(1);
    assert_eq!(
        desk.game().widgets.carried(),
        Some(Carried {
            item: 1,
            center: vec2(120.0, 100.0),
            zone: Some(0)
        })
    );
    desk.send(Up(MouseLeft)).step(1);
    swipe(&mut desk, vec2(5.0, 90.0), ZONES[1].center());
    desk.touch(vec2(5.0, 110.0)).touch(ZONES[2].center());
    assert_eq!(log(&mut desk), "1 on Some(0), 0 on None, 0 on Some(2)");

    // The first press after a touch only shows where the focus is.
    press(&mut desk, &[PadSouth, PadSouth, PadRight]);
    assert_eq!(
        desk.game().widgets.carried().unwrap().center,
        ZONES[2].center()
    );
    press(&mut desk, &[PadSouth, PadRight, PadSouth, PadEast]);
    assert_eq!(log(&mut desk), "0 on Some(2), 1 on None");
}

#[test]
fn a_tooltip_waits_and_a_finger_that_waited_for_it_chooses_nothing() {
    let mut desk = desk();
    desk.send(Pointer(OK.center())).step(20);
    let above = |desk: &mut Test| {
        image::imageops::crop_imm(&desk.picture().unwrap(), 0, 18, 60, 20).to_image()
    };
    let before = above(&mut desk);
    assert!(differing(&before, &above(desk.step(20)), 0) > 200);
    assert_eq!(
        before,
        above(desk.send(Pointer(vec2(300.0, 150.0))).step(1))
    );
    desk.send(Touch(1, OK.center())).step(40);
    assert!(differing(&before, &above(&mut desk), 0) > 200);
    desk.send(Lift(1)).step(2);
    assert_eq!(log(&mut desk), "");
}

#[test]
fn a_dialogue_types_each_page_out_and_ends_after_the_last() {
    let mut desk = desk();
    desk.game_mut().speech = Some("One\nTwo\nThree is long and wraps\n\n\nSeven\n\n\n".into());
    let letters = |desk: &mut Test| {
        let picture = desk.picture().unwrap();
        count(
            &image::imageops::crop_imm(&picture, 200, 0, 110, 40).to_image(),
            Theme::default().text,
        )
    };
    let early = letters(desk.step(5));
    assert!(0 < early && early < letters(desk.step(20)));
    press(&mut desk, &[Enter, Enter]);
    let whole = letters(&mut desk);
    assert_eq!(whole, letters(desk.step(100)));
    desk.touch(SPEECH.center()).step(30);
    assert!(desk.game().speech.is_some());
    desk.touch(SPEECH.center());
    assert_eq!(desk.game().speech, None);
}

#[test]
fn a_field_edits_in_the_order_of_its_keys_by_whole_letters() {
    use {Edit::*, Stride::*};
    let mut desk = desk();
    press(&mut desk, &[Enter]);
    write(
        &mut desk,
        "big cafe\u{301} 🇳🇱",
        &[Erase(Left), Move(Left), Move(Left)],
    );
    write(
        &mut desk,
        "X",
        &[Erase(Right), Move(WordLeft), Select(WordLeft)],
    );
    write(&mut desk, "a\t\n ", &[Move(End), Erase(Right)]);
    desk.step(1);
    assert_eq!(desk.game().name, "a cafX ");
    write(&mut desk, "", &[SelectAll]);
    write(&mut desk, &"é".repeat(30), &[]);
    press(&mut desk, &[S, Enter]);
    assert_eq!(desk.game().name, "é".repeat(24));
    assert_eq!(log(&mut desk), "entered");

    press(
        &mut desk,
        &[
            PadDown, PadSouth, PadUp, PadUp, PadRight, PadRight, PadLeft, PadEast,
        ],
    );
    assert_eq!(desk.game().town, "BA");
    assert_eq!(log(&mut desk), "");
}

#[test]
fn the_mouse_places_the_caret_selects_and_leaves_with_a_click_that_counts() {
    let mut desk = desk();
    desk.game_mut().name = "one two".into();
    desk.step(1);
    let [one, both] = ["one", "one t"].map(|text| {
        4.0 + desk
            .context()
            .assets
            .measure(text, Font::default(), f32::INFINITY)
            .x
    });
    drag(&mut desk, vec2(one, 8.0), vec2(both, 8.0));
    write(&mut desk, "-", &[]);
    desk.send(Compose("に".into())).step(1);
    assert_eq!(desk.game().name, "one-wo");
    desk.send(Compose(String::new()));
    write(&mut desk, "日", &[]);
    desk.send(Compose("x".into())).step(1);
    click(&mut desk, TOWN.center());
    write(&mut desk, "Ur", &[]);
    desk.step(1);
    click(&mut desk, TOWN.center());
    write(&mut desk, "Uz", &[]);
    click(&mut desk, OK.center());
    assert_eq!(desk.game().name, "one-日xwo");
    assert_eq!(desk.game().town, "Uz");
    assert_eq!(log(&mut desk), "ok");
    assert!(!desk.game().widgets.is_typing());
}

#[test]
fn a_caret_finds_its_place_in_text_that_runs_leftwards() {
    let folder = Folder::new();
    folder.write("sans.ttf", dejavu::sans::regular());
    let mut desk = desk_with(&["--assets", &folder.path("")]);
    desk.context().theme.font = desk.context().assets.font("sans.ttf", 12.0).unwrap();
    desk.game_mut().name = "שלום".into();
    desk.step(2);
    click(&mut desk, vec2(3.0, 8.0));
    write(&mut desk, "\u{8}", &[]);
    desk.step(1);
    assert_eq!(desk.game().name, "שלו");
}

#[test]
fn any_input_is_safe_and_replays_exactly() {
    let strides = [
        Stride::Left,
        Stride::Right,
        Stride::WordLeft,
        Stride::WordRight,
        Stride::Start,
        Stride::End,
    ];
    let buttons = [
        MouseLeft, MouseLeft, Enter, Escape, ArrowDown, ArrowRight, ArrowUp, PadLeft, PadUp,
    ];
    for seed in 0..6 {
        let folder = Folder::new();
        let file = folder.path("a.replay");
        let mut rng = Rng::new(seed);
        let mut desk = desk_with(&["--record", &file]);
        for _ in 0..6000 {
            let at = vec2(rng.range(0.0..200.0), rng.range(0.0..130.0))
                * if rng.chance(0.5) { 0.3 } else { 1.0 };
            let stride = strides[rng.int(0..6) as usize];
            let button = buttons[rng.int(0..9) as usize];
            let event = match rng.int(0..14) {
                0 => Pointer(at),
                1 => Touch(rng.int(0..2) as u64, at),
                2 | 3 => Lift(rng.int(0..2) as u64),
                4 => Down(button),
                5..=7 => Up(button),
                8 => Wheel(rng.range(-3.0..3.0)),
                9 => DeviceEvent::Text(
                    "é \"#\u{301}👍\u{8}"
                        .chars()
                        .skip(rng.int(0..7) as usize)
                        .take(2)
                        .collect(),
                ),
                10 => Compose(["", "に"][rng.int(0..2) as usize].into()),
                _ => DeviceEvent::Edit(
                    [
                        Edit::Move(stride),
                        Edit::Select(stride),
                        Edit::Erase(stride),
                        Edit::SelectAll,
                    ][rng.int(0..4) as usize],
                ),
            };
            desk.send(event).step(rng.int(0..2) as u64);
        }
        desk.finish().unwrap();
        assert!(desk.game().log.len() > 10);
        assert!(folder.read("a.replay").contains(" edit select all"));
        let mut again = desk_with(&["--replay", &file]);
        again.run_to_end().unwrap();
        assert_eq!(again.state(), desk.state());
        assert_eq!(again.messages(), [""; 0]);
    }
}

#[test]
fn keys_carry_past_a_zone_that_refuses_and_a_tap_on_another_card_takes_that() {
    let mut desk = desk();
    desk.game_mut().is_fussy = true;
    desk.send(Pointer(vec2(5.0, 90.0))).step(1);
    press(&mut desk, &[Enter, Enter]);
    desk.touch(vec2(5.0, 90.0))
        .touch(vec2(45.0, 90.0))
        .touch(ZONES[2].center());
    assert_eq!(log(&mut desk), "0 on Some(2), 0 on None, 1 on Some(2)");
}

#[test]
fn a_game_can_give_a_row_the_focus() {
    let mut desk = desk();
    desk.game_mut().wanted_row = Some(20);
    desk.step(1).game_mut().wanted_row = None;
    press(&mut desk, &[Enter]);
    desk.touch(vec2(120.0, 50.0));
    assert_eq!(log(&mut desk), "row 20, row 20");
}

#[test]
fn an_icon_wraps_with_the_word_that_it_touches() {
    let mut stage = Stage::of(App::new("").resolution(100, 60).window(100, 60));
    stage.folder.write("sans.ttf", dejavu::sans::regular());
    let font = stage.assets().font("sans.ttf", 12.0).unwrap();
    let coin = stage.solid(10, RED);
    let room = stage.assets().measure("Costs 5", font, f32::INFINITY).x + 5.0;
    let picture = stage.picture(move |canvas| {
        canvas
            .text("Costs 5", Vec2::ZERO)
            .font(font)
            .icon(coin)
            .wrap(room);
    });
    assert_pixel(&picture, 14, 21, RED);
}
