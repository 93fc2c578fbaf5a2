//! Anybody's Tiled map as a level.

use crate::engine::bad_files::mutate;
use crate::support::{Folder, as_people_save, assert_says, error_of, game::*, maps};
use shortfuse::prelude::*;

fn open(text: &str) -> Result<Play> {
    let folder = Folder::new();
    maps::write_tiles(&folder, "tiles.png");
    start(&["--mode", "bomb", "--level", &folder.write("mine.tmx", text)])
}

#[test]
fn points_rectangles_and_tiles_are_all_placed_by_their_centre() {
    let objects = r#"<object class=" Spawn " x="8" y="0" width="8" height="8"/><object type="BLOCK" x="28" y="4"><point/></object>
        <object class="block" gid="1" x="32" y="8" width="8" height="8"/><object class="block" x="40" y="0" width="24" height="8"/>
        <object name="only a note" x="1" y="1"/>"#;
    let level =
        maps::level(&["........", "##++--##"], objects).replace("\"ground\"", "\" GROUND \"");
    for text in as_people_save(&level) {
        let state = open(&text).unwrap().state();
        assert_eq!(place(&state["player"]), vec2(1.5, 0.5));
        assert_eq!(state["terrain"][1], "##++..##");
        assert_eq!(
            list(&state["blocks"]).iter().map(place).collect::<Vec<_>>(),
            [vec2(6.5, 0.5), vec2(3.5, 0.5), vec2(4.5, 0.5)]
        );
    }
}

#[test]
fn a_level_plays_the_same_with_tiles_of_any_size() {
    let hash_with = |size: f32| {
        let level = maps::level(
            &[".", ".", ".", "..........", "++++++++++"],
            &format!(r#"<object type="spawn" x="{size}" y="{}"/>"#, size * 4.0),
        );
        let level = level.replacen(
            "tilewidth=\"8\" tileheight=\"8\"",
            &format!("tilewidth=\"{size}\" tileheight=\"{size}\""),
            1,
        );
        let mut play = open(&level).unwrap();
        play.cook_and_throw(30).next_blast();
        play.hash()
    };
    assert_eq!(hash_with(8.0), hash_with(21.0));
    assert_eq!(hash_with(8.0), hash_with(64.0));
}

#[test]
fn what_is_wrong_with_a_level_is_told_with_the_file_and_the_object() {
    let fault = |rows: &[&str], objects: &str| error_of(open(&maps::level(rows, objects)));
    assert_says(&fault(&["E", "#"], ""), &["mine.tmx", "`spawn`"]);
    assert_says(
        &fault(&["S", "#"], r#"<object id="42" name="Bob" type="enemey"/>"#),
        &["mine.tmx", "object 42 \"Bob\"", "`enemey`", "enemy"],
    );
    assert_says(
        &fault(&["SS", "##"], ""),
        &["mine.tmx", "object 2", "second spawn"],
    );
    assert_says(
        &fault(
            &["#####"; 5],
            r#"<object id="7" type="spawn" x="20" y="20"/>"#,
        ),
        &["object 7", "inside the terrain"],
    );
    assert_says(
        &error_of(open(&maps::level(&["Sw"], "").replace("walker", "swimmer"))),
        &["object 2", "`swimmer`"],
    );
    assert_says(
        &error_of(open(
            &maps::level(&["S"], "").replace("orthogonal", "isometric"),
        )),
        &["mine.tmx", "orthogonal"],
    );
    assert_says(&error_of(start(&["--level", "14"])), &["1 to 13"]);
}

#[test]
fn a_mutated_level_plays_or_is_refused_by_name() {
    let path = r#"<object type="enemy" x="20" y="4"><polyline points="0,0 16,0"/></object><object type="hazard" x="8" y="8" width="8" height="8"/>"#;
    let level = maps::level(&["S.oCcbBE", "##+-++##"], path);
    for seed in 0..120 {
        let (layers, objects) = level.split_at(level.find("<objectgroup").unwrap());
        let objects = mutate(objects.as_bytes(), &mut Rng::new(seed));
        match open(&(layers.to_owned() + &String::from_utf8_lossy(&objects))) {
            Ok(mut play) => {
                play.press("right").cook_and_throw(5).step(60);
                play.frame(std::time::Duration::ZERO);
                assert_eq!(play.get("tick"), 66);
            }
            Err(error) => assert_says(&error.to_string(), &["mine.tmx"]),
        }
    }
}

#[test]
fn a_fence_that_is_placed_as_an_object_is_only_drawn() {
    let folder = Folder::with_assets();
    let fence =
        r#"<objectgroup><object gid="284" x="64" y="64" width="16" height="16"/></objectgroup>"#;
    folder.edit(
        "levels/first-spark.tmx",
        "</map>",
        &format!("{fence}</map>"),
    );
    let edited = start(&["--mode", "bomb", "--assets", &folder.path("")]).unwrap();
    assert_eq!(edited.state(), start(&["--mode", "bomb"]).unwrap().state());
}
