//! Cards: a hedge witch defends her garden for three nights. Drag a card onto a pest or onto her.

mod art;
mod card;
mod fight;
mod pests;
mod screens;
mod table;
mod table_view;
#[cfg(test)]
mod tests;

use art::{Art, GOLD, INK};
use card::{Card, STARTING_DECK};
use fight::{Fight, WITCH, WITCH_HEALTH};
use pests::NIGHTS;
use screens::{Reward, draw_poster};
use shortfuse::prelude::*;
use table::Table;

const NAME_FIELD: Rect = Rect::new(720.0, 770.0, 480.0, 88.0);
const BIG_BUTTON: Rect = Rect::new(720.0, 890.0, 480.0, 100.0);
const DIALOGUE: Rect = Rect::new(330.0, 790.0, 1300.0, 210.0);
const MAX_NAME_LENGTH: usize = 12;
const HEALING_BY_DAY: i32 = 10;

#[derive(Clone, Copy, PartialEq)]
enum Screen {
    Title,
    Taunt,
    Fight,
    Reward,
    Won,
    Lost,
}

#[derive(Clone)]
struct Cards {
    art: Art,
    widgets: Widgets,
    screen: Screen,
    wipe: Transition<Screen>,
    name: String,
    night: usize,
    deck: Vec<Card>,
    table: Table,
    reward: Reward,
    rng: Rng,
}

impl Cards {
    fn load(ctx: &mut Context) -> Result<Self> {
        Ok(Self {
            art: Art::load(ctx)?,
            widgets: Widgets::default(),
            screen: Screen::Title,
            wipe: Transition::default(),
            name: String::new(),
            night: 0,
            deck: Vec::new(),
            table: Table::default(),
            reward: Reward::default(),
            rng: Rng::new(ctx.seed),
        })
    }

    fn enter(&mut self, screen: Screen) {
        if screen == Screen::Taunt {
            let mut health = WITCH_HEALTH;
            if self.screen == Screen::Reward {
                self.night += 1;
                health = health.min(self.table.fight.fighters[WITCH].health + HEALING_BY_DAY);
            } else {
                self.night = 0;
                self.deck = STARTING_DECK.to_vec();
            }
            if self.name.trim().is_empty() {
                self.name = "Hazel".to_owned();
            }
            let rng = Rng::new(self.rng.bits().into());
            let fight = Fight::new(self.deck.clone(), health, NIGHTS[self.night].pests, rng);
            self.table = Table::new(fight);
        }
        self.screen = screen;
        self.widgets = Widgets::default();
    }

    fn update_screen(&mut self, ctx: &mut Context) {
        let mut ui = self.widgets.update(ctx);
        match self.screen {
            Screen::Title | Screen::Won | Screen::Lost => {
                let is_title = self.screen == Screen::Title;
                let label = if is_title { "Play" } else { "Play again" };
                if ui.button(BIG_BUTTON, label).chosen() {
                    self.wipe.start(Screen::Taunt);
                }
                if is_title {
                    ui.text_field(NAME_FIELD, &mut self.name, MAX_NAME_LENGTH)
                        .hint("Name your witch");
                }
            }
            Screen::Taunt => {
                let night = &NIGHTS[self.night];
                let speaker = night.pests[0];
                let words = format!("Good evening, {}. {}", self.name, night.taunt);
                let dialogue = ui.dialogue(DIALOGUE, words).speaker(speaker.name);
                if dialogue.icon(self.art.pests.frame(speaker.frame)).chosen() {
                    self.table.fight.start_turn();
                    self.art.play(ctx, "deal");
                    self.enter(Screen::Fight);
                }
            }
            Screen::Fight => {
                self.table.update(ctx, &mut ui, &self.art);
                if self.table.fight.is_over() && self.table.wait == 0 {
                    let is_won = self.table.fight.is_alive(WITCH);
                    self.art.play(ctx, if is_won { "win" } else { "lose" });
                    self.wipe.start(match is_won {
                        true if self.night + 1 < NIGHTS.len() => Screen::Reward,
                        true => Screen::Won,
                        false => Screen::Lost,
                    });
                }
            }
            Screen::Reward => {
                if self.reward.update(&mut ui, &self.art, &mut self.deck) {
                    self.wipe.start(Screen::Taunt);
                }
            }
        }
    }
}

impl Game for Cards {
    fn update(&mut self, ctx: &mut Context) {
        if let Some(next) = self.wipe.update() {
            self.enter(next);
        }
        if !self.wipe.is_leaving() {
            self.update_screen(ctx);
        }
        ctx.name_screen(match self.screen {
            Screen::Title => "title",
            Screen::Taunt => "taunt",
            Screen::Fight => "fight",
            Screen::Reward => "reward",
            Screen::Won => "won",
            Screen::Lost => "lost",
        });
    }

    fn draw(&self, canvas: &mut Canvas) {
        let art = &self.art;
        canvas.sprite(art.garden, canvas.size() / 2.0).scale(2.0);
        match self.screen {
            Screen::Title => draw_poster(canvas, art, "Hedge Witch", "Three nights of pests"),
            Screen::Won => draw_poster(canvas, art, "Victory!", "Every last cabbage is safe"),
            Screen::Lost => draw_poster(canvas, art, "Overrun!", "The pests dine well tonight"),
            Screen::Reward => self.reward.draw(canvas, art),
            Screen::Taunt | Screen::Fight => {
                let words = format!("{}'s garden, night {}", self.name, self.night + 1);
                art.label(canvas, &words, vec2(960.0, 60.0), 40.0, GOLD);
                self.table.draw(canvas, art, self.widgets.carried());
            }
        }
        canvas.widgets(&self.widgets);
        self.wipe.draw(canvas, INK);
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn state(&self) -> Value {
        json!({ "name": self.name, "night": self.night, "deck": self.deck, "fight": self.table.fight })
    }
}

fn app() -> App {
    App::new("Cards")
        .resolution(1920, 1080)
        .smooth()
        .assets(embed_assets!("$CARGO_MANIFEST_DIR/examples/cards/assets"))
}

fn main() -> Result<()> {
    app().run(Cards::load)
}
