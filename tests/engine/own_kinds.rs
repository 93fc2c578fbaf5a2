//! A game's own kinds of asset are kept, watched and recorded as the engine's are.

use crate::support::{Folder, as_people_save, assert_says, error_of};
use shortfuse::prelude::*;
use std::{cell::RefCell, rc::Rc};

/// Numbers, one to a line, each multiplied by a factor.
#[derive(PartialEq)]
struct Numbers {
    factor: i32,
}

impl AssetKind for Numbers {
    type Asset = Rc<[i32]>;
    const AFFECTS_PLAY: bool = true;

    fn load(&self, file: AssetFile, _: &mut Assets) -> Result<Rc<[i32]>> {
        let mut numbers = Vec::new();
        for word in file.text()?.split_whitespace() {
            numbers.push(word.parse::<i32>().at(word)? * self.factor);
        }
        Ok(numbers.into())
    }
}

/// Text that follows its file while the game runs on.
#[derive(PartialEq)]
struct LiveText;

impl AssetKind for LiveText {
    type Asset = Rc<RefCell<String>>;

    fn load(&self, file: AssetFile, _: &mut Assets) -> Result<Self::Asset> {
        Ok(Rc::new(RefCell::new(file.text()?.to_owned())))
    }

    fn reload(&self, text: &mut Self::Asset, file: AssetFile, _: &mut Assets) -> Result<bool> {
        text.replace(file.text()?.to_owned());
        Ok(true)
    }
}

struct Quiz {
    answers: Rc<[i32]>,
    question: Rc<RefCell<String>>,
    ticks: u32,
}

impl Game for Quiz {
    fn update(&mut self, _: &mut Context) {
        self.ticks += 1;
    }

    fn draw(&self, _: &mut Canvas) {}
}

fn quiz(folder: &Folder, flags: &[&str]) -> Harness<Quiz> {
    let assets = folder.path("");
    let app = App::new("Quiz").args([&["--assets", &assets], flags].concat());
    let load = |ctx: &mut Context| {
        Ok(Quiz {
            answers: ctx.assets.load("answers.txt", Numbers { factor: 1 })?,
            question: ctx.assets.load("question.txt", LiveText)?,
            ticks: 0,
        })
    };
    Harness::new(app, load).unwrap()
}

fn quiz_files() -> Folder {
    let folder = Folder::new();
    folder.write("answers.txt", "1\n2\n");
    folder.write("question.txt", "Why?");
    folder
}

#[test]
fn a_file_is_loaded_once_for_each_set_of_options() {
    let folder = quiz_files();
    let mut game = folder.harness();
    let assets = &mut game.context().assets;
    let first = assets.load("answers.txt", Numbers { factor: 2 }).unwrap();
    let again = assets.load("./answers.txt", Numbers { factor: 2 }).unwrap();
    assert!(Rc::ptr_eq(&first, &again));
    assert_eq!(
        *assets.load("answers.txt", Numbers { factor: 3 }).unwrap(),
        [3, 6]
    );
}

#[test]
fn it_reads_text_as_people_save_it_and_an_error_names_the_file() {
    let folder = Folder::new();
    for text in as_people_save("1\n2\n") {
        folder.write("a.txt", text);
        let loaded = folder
            .harness()
            .context()
            .assets
            .load("a.txt", Numbers { factor: 1 });
        assert_eq!(*loaded.unwrap(), [1, 2]);
    }
    folder.write("a.txt", "one");
    let loaded = folder
        .harness()
        .context()
        .assets
        .load("a.txt", Numbers { factor: 1 });
    assert!(error_of(loaded).starts_with("a.txt: one: "));
}

#[test]
fn a_saved_file_is_reloaded_in_place_or_with_the_game_and_a_broken_one_costs_nothing() {
    let folder = quiz_files();
    let mut game = quiz(&folder, &[]);
    folder.write("question.txt", "Why not?");
    game.step(5).reload();
    assert_eq!(*game.game().question.borrow(), "Why not?");
    assert_eq!(game.game().ticks, 5);

    folder.write("answers.txt", "three");
    game.reload();
    assert_says(&game.messages().concat(), &["answers.txt: three"]);
    assert_eq!(*game.game().answers, [1, 2]);

    folder.write("answers.txt", "3");
    game.reload();
    assert!(game.messages().is_empty());
    assert_eq!(*game.game().answers, [3]);
    assert_eq!(game.game().ticks, 0);
}

/// A word, or `see` and the file that has it.
#[derive(PartialEq)]
struct Word;

impl AssetKind for Word {
    type Asset = String;

    fn load(&self, file: AssetFile, assets: &mut Assets) -> Result<String> {
        match file.text()?.strip_prefix("see ") {
            Some(other) => assets.load(other, Word),
            None => Ok(file.text()?.to_owned()),
        }
    }
}

#[test]
fn an_asset_follows_the_files_that_it_was_made_from_and_a_circle_is_an_error() {
    let folder = Folder::new();
    folder.write("a", "see b");
    folder.write("b", "see c");
    folder.write("c", "old");
    let mut game = folder.harness();
    assert_eq!(game.context().assets.load("a", Word).unwrap(), "old");
    for word in ["newer", "the newest"] {
        folder.write("c", word);
        game.reload();
        assert_eq!(game.context().assets.load("a", Word).unwrap(), word);
    }
    folder.write("c", "see a");
    game.reload();
    assert_says(
        &error_of(game.context().assets.load("a", Word)),
        &["refers to itself"],
    );
}

#[test]
fn a_replay_names_a_changed_file_only_if_it_affects_play() {
    let folder = quiz_files();
    let replay = folder.path("a.replay");
    quiz(&folder, &["--record", &replay])
        .step(5)
        .finish()
        .unwrap();
    folder.write("answers.txt", "7");
    folder.write("question.txt", "How?");
    let messages = quiz(&folder, &["--replay", &replay]).messages();
    assert_eq!(messages.len(), 1);
    assert_says(&messages[0], &["answers.txt has changed"]);
}

#[test]
fn a_tuning_table_can_hold_lists_and_text() {
    #[derive(Clone, serde::Deserialize)]
    struct Waves {
        boss: String,
        sizes: Vec<u32>,
    }
    let folder = Folder::new();
    folder.write("waves.toml", "boss = 'Bat'\nsizes = [1, 2]");
    let mut game = folder.harness();
    let waves = game.context().assets.tuning::<Waves>("waves.toml").unwrap();
    let before = waves.shared();
    folder.write("waves.toml", "boss = 'Dragon'\nsizes = [3]");
    game.reload();
    assert_eq!(before.sizes, [1, 2]);
    assert_eq!(waves.get().boss, "Dragon");
    assert_eq!(waves.shared().sizes, [3]);
}
