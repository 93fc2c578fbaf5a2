//! The boss: in each phase one thing alone hurts it.

use crate::support::game::*;
use shortfuse::prelude::*;

/// A boss that stands in a column of row 14, with a gate at the right of these rows.
fn arena(phase: u32, column: u32, rows: &[&str]) -> Play {
    let x = column * 8 + 4;
    let phase =
        format!(r#"<properties><property name="phase" type="int" value="{phase}"/></properties>"#);
    let objects = format!(
        r#"<object type="boss" x="{x}" y="116">{phase}</object>
        <object type="gate" x="160" y="0" width="8" height="120">{phase}</object>"#
    );
    let level = field(rows);
    bomb_with(
        &level.iter().map(String::as_str).collect::<Vec<_>>(),
        &objects,
    )
}

const BARE: [&str; 8] = [".", ".", ".", ".", ".", ".", ".S.", "#"];

/// The hits that it has taken a while after a throw, from a hero whom a roof keeps its shells off.
fn hits_after(play: &mut Play, aim: &str, held: u64) -> u64 {
    let hit_points = |play: &Play| play.get("boss")["hp"].as_u64().unwrap();
    let before = hit_points(play);
    play.press(aim).cook_and_throw(held).release(aim).step(80);
    before - hit_points(play)
}

#[test]
fn only_a_hot_blast_hurts_it_and_only_in_the_first_phase() {
    for (phase, held, hits) in [
        (1, 130, 0),
        (1, 179, 0),
        (1, 180, 1),
        (2, 180, 0),
        (3, 180, 0),
    ] {
        let mut play = arena(phase, 8, &BARE);
        assert_eq!(
            hits_after(&mut play, "menu_up", held),
            hits,
            "phase {phase}"
        );
    }
}

#[test]
fn sand_hurts_it_only_in_the_second_phase_and_lava_only_in_the_third() {
    for (filling, weak_phase) in [(':', 2), ('~', 3)] {
        for phase in 1..=3 {
            let full = format!("...#{filling}{filling}{filling}#.");
            let mut play = arena(
                phase,
                5,
                &[&full, &full, "...#+++#.", ".", ".", ".", ".S.", "#"],
            );
            play.press("up")
                .cook_and_throw(70)
                .release("up")
                .next_blast();
            let before = play.get("boss")["hp"].clone();
            let is_hurt = (0..70).any(|_| play.step(1).get("boss")["hp"] != before);
            assert_eq!(is_hurt, phase == weak_phase, "{filling} in phase {phase}");
        }
    }
}

#[test]
fn it_warns_then_shells_the_ground_where_the_hero_stood() {
    let mut play = arena(1, 14, &[".", ".", ".", ".", ".", ".", ".....S.", "+", "#"]);
    let stood_at = play.player();
    play.until(|state| state["boss"]["mood"] == "warning");
    assert!(play.until(|state| !list(&state["shots"]).is_empty()) >= 30);
    let blast = play.step(20).press("left").next_blast();
    assert!(place(&blast).distance(stood_at) < 0.6);
    assert_eq!(cell(&play.state(), ivec2(5, 15)), '.');
    assert_eq!(play.get("deaths"), 0);
}

#[test]
fn its_gate_holds_until_it_is_beaten() {
    let mut play = arena(1, 38, &BARE);
    play.press("right").step(400);
    assert!((19.0..20.0).contains(&play.player().x));
}
