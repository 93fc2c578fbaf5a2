//! A versus for two to four drills on one board: its lobby, its rounds and their results.

mod arena;
mod bot;
mod hud;
mod round;
mod screens;
mod seats;

use super::{controls::Controls, tuning::DrillTuning, view::View};
use crate::common::{
    goto::{Goto, Page},
    kit::{Kit, SCREEN},
    pause::{Pause, PauseChoice},
    seed::Seed,
};
use bot::SKILLS;
use round::Round;
use seats::{MAX_SEATS, MIN_SEATS, Seat};
use shortfuse::prelude::*;
use std::rc::Rc;

const USUAL_SKILL: usize = 1;
/// Seconds for which the results ignore presses, which were meant for the round.
const RESULTS_DELAY: f32 = 1.2;

#[derive(Clone)]
enum Stage {
    Lobby(Menu),
    Playing,
    Paused(Box<Pause>),
    Results(Menu),
}

#[derive(Clone)]
pub struct Versus {
    kit: Rc<Kit>,
    tuning: Tuning<DrillTuning>,
    stage: Stage,
    seats: Vec<Seat>,
    /// An index into [`SKILLS`].
    skill: usize,
    round: Round,
    rounds_played: u32,
    bot_rng: Rng,
    view: View,
}

fn lobby() -> Stage {
    Stage::Lobby(Menu::new(vec2(SCREEN.x / 2.0, 172.0), 150.0))
}

impl Versus {
    pub fn new(kit: &Rc<Kit>, ctx: &mut Context) -> Result<Self> {
        let tuning = ctx.assets.tuning::<DrillTuning>("tuning/drill.toml")?;
        // Under `--mode versus` the countdown starts on tick 0, and people take over from bots.
        let stage = if ctx.tick == 0 {
            Stage::Playing
        } else {
            lobby()
        };
        let seed = Seed::fresh(ctx).value();
        Ok(Self {
            kit: kit.clone(),
            stage,
            seats: vec![Seat::default(); MAX_SEATS],
            skill: USUAL_SKILL,
            round: Round::new(seed, MAX_SEATS, tuning.get()),
            rounds_played: 0,
            bot_rng: Rng::stream(seed, 0),
            view: View::new(kit, &mut ctx.assets)?,
            tuning,
        })
    }

    fn lay_out_round(&mut self, ctx: &Context) {
        if self.round.is_over() {
            self.rounds_played += 1;
        }
        self.round = Round::new(
            Seed::fresh(ctx).value(),
            self.seats.len(),
            self.tuning.get(),
        );
        self.view.begin_board();
    }

    fn start_round(&mut self, ctx: &Context) {
        self.lay_out_round(ctx);
        self.stage = Stage::Playing;
    }

    /// Everyone gets up, so that the seats can be taken afresh.
    fn open_lobby(&mut self, ctx: &mut Context) {
        seats::dismiss(&mut ctx.input);
        self.seats.fill(Seat::default());
        self.lay_out_round(ctx);
        self.stage = lobby();
    }

    pub fn update(&mut self, ctx: &mut Context) -> Option<Goto> {
        ctx.audio.music(self.kit.drill_music);
        if seats::admit(&mut self.seats, &mut ctx.input) {
            ctx.audio.play(self.kit.sounds.spawn);
        }
        let is_leaving = match self.stage {
            Stage::Lobby(_) => self.update_lobby(ctx),
            Stage::Paused(_) => self.update_pause(ctx),
            Stage::Results(_) => self.update_results(ctx),
            Stage::Playing => {
                self.play(ctx);
                false
            }
        };
        if is_leaving {
            seats::dismiss(&mut ctx.input);
            return Some(Goto::Menu(Page::Drill));
        }
        // Elsewhere, a press on a free device is meant for the menu.
        let is_open = matches!(self.stage, Stage::Lobby(_) | Stage::Playing);
        if is_open && seats::count_people(&self.seats) < self.seats.len() {
            ctx.input.allow_joining();
        }
        if !matches!(self.stage, Stage::Playing) {
            self.round.field.stand_still();
        }
        None
    }

    /// True when the players leave, as for the pause and the results.
    fn update_lobby(&mut self, ctx: &mut Context) -> bool {
        let Stage::Lobby(menu) = &mut self.stage else {
            return false;
        };
        ctx.name_screen("menu");
        ctx.input.touch_controls(&["drill"]).without_stick();
        let people = seats::count_people(&self.seats);
        let mut ui = menu.update(ctx);
        let mut is_starting = false;
        if people == 0 {
            ui.locked("Start", "Join first");
        } else {
            is_starting = ui.item("Start", "→");
        }
        let mut extra_seats = self.seats.len() - MIN_SEATS;
        ui.choice("Drills", &mut extra_seats, &["2", "3", "4"]);
        ui.choice("Bots", &mut self.skill, &SKILLS.map(|skill| skill.name));
        let is_leaving = ui.button("Back") || ui.back();
        let seat_count = (MIN_SEATS + extra_seats).max(people);
        if seat_count != self.seats.len() {
            self.seats.resize(seat_count, Seat::default());
            self.lay_out_round(ctx);
        }
        self.view.update(&self.round.field, None, ctx);
        if is_starting {
            self.start_round(ctx);
        }
        is_leaving
    }

    fn update_pause(&mut self, ctx: &mut Context) -> bool {
        let Stage::Paused(pause) = &mut self.stage else {
            return false;
        };
        match pause.update(ctx) {
            Some(PauseChoice::Leave) => return true,
            Some(PauseChoice::Restart) => self.start_round(ctx),
            Some(_) => self.stage = Stage::Playing,
            None => {}
        }
        false
    }

    fn update_results(&mut self, ctx: &mut Context) -> bool {
        let Stage::Results(menu) = &mut self.stage else {
            return false;
        };
        ctx.name_screen("menu");
        self.view.update(&self.round.field, None, ctx);
        let mut ui = menu.update(ctx);
        let is_rematch = ui.button("Rematch");
        let is_changing = ui.button("Change players");
        let is_leaving = ui.button("Quit to menu") || ui.back();
        if is_rematch {
            self.start_round(ctx);
        } else if is_changing {
            self.open_lobby(ctx);
        }
        is_leaving
    }

    fn play(&mut self, ctx: &mut Context) {
        ctx.name_screen("play");
        ctx.input
            .touch_controls(&["drill", "dash"])
            .small(&["pause"]);
        if let Some(pause) = Pause::if_wanted(ctx, "Restart round", false) {
            self.stage = Stage::Paused(Box::new(pause));
            return;
        }
        if self.round.countdown > 0 && self.round.countdown.is_multiple_of(ticks(1.0)) {
            ctx.audio.play(self.kit.sounds.warning);
        }
        self.round.field.tuning = self.tuning.get();
        let controls = self.read_controls(&ctx.input);
        self.round.step(controls, ctx.tick);
        let clock = self.round.is_running().then_some(self.round.ticks_left);
        self.view.update(&self.round.field, clock, ctx);
        if self.round.is_over() {
            self.show_results();
        }
    }

    fn read_controls(&mut self, input: &Input) -> [Controls; MAX_SEATS] {
        let mut controls = [Controls::default(); MAX_SEATS];
        let skill = SKILLS[self.skill];
        for (index, seat) in self.seats.iter_mut().enumerate() {
            controls[index] = match seat.read(input) {
                Some(own) => own,
                None => seat
                    .bot
                    .drive(&self.round.field, index, skill, &mut self.bot_rng),
            };
        }
        controls
    }

    fn show_results(&mut self) {
        if let Some(winner) = self.round.leader() {
            self.seats[winner].wins += 1;
        }
        let menu = Menu::new(vec2(SCREEN.x / 2.0, 200.0), 128.0);
        self.stage = Stage::Results(menu.after(RESULTS_DELAY));
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let mut world = canvas.paused(matches!(self.stage, Stage::Paused(_)));
        self.view
            .draw(&self.round.field, self.rounds_played, &mut world);
        self.draw_seat_cards(&mut world);
        if matches!(self.stage, Stage::Playing | Stage::Paused(_)) {
            self.draw_round_hud(&mut world);
        }
        match &self.stage {
            Stage::Lobby(menu) => self.draw_lobby(menu, canvas),
            Stage::Playing => {}
            Stage::Paused(pause) => pause.draw(canvas),
            Stage::Results(menu) => self.draw_results(menu, canvas),
        }
    }

    fn seat_state(&self, index: usize) -> Value {
        let seat = &self.seats[index];
        let driller = &self.round.field.drillers[index];
        let mut state = driller.machine.state();
        state["bot"] = json!(seat.person.is_none());
        state["keys"] = json!(driller.keys);
        state["score"] = json!(driller.score);
        state["stunned"] = json!(self.round.is_stunned(index));
        state["wins"] = json!(seat.wins);
        state
    }

    pub fn state(&self) -> Value {
        let stage = match self.stage {
            Stage::Lobby(_) => "lobby",
            Stage::Results(_) => "results",
            _ if self.round.countdown > 0 => "countdown",
            _ => "round",
        };
        let mut state = self.round.field.state();
        state["mode"] = json!("versus");
        state["stage"] = json!(stage);
        state["paused"] = json!(matches!(self.stage, Stage::Paused(_)));
        state["players"] = (0..self.seats.len())
            .map(|index| self.seat_state(index))
            .collect();
        state["time_left"] = json!(self.round.seconds_left());
        state["leader"] = json!(self.round.leader());
        state["over"] = json!(self.round.is_over());
        state
    }
}
