//! A fight as it is played: dragging cards, the pests' turns, and what glides.

use super::art::{Art, CARD_SIZE, HOURGLASS};
use super::card::Effect;
use super::fight::{Fight, WITCH};
use shortfuse::prelude::*;

pub const PILE: Vec2 = vec2(150.0, 930.0);
pub const PILE_SCALE: f32 = 0.6;
pub const END_TURN: Rect = Rect::new(1600.0, 880.0, 290.0, 100.0);
const HAND_MIDDLE: Vec2 = vec2(940.0, 876.0);
const HAND_WIDTH: f32 = 1200.0;
/// Taller than a card, so that its tooltip clears it when it is raised.
const GRIP_SIZE: Vec2 = vec2(240.0, 440.0);
/// The share of its way that a card glides on each tick.
const GLIDE: f32 = 0.2;
/// The wait before each pest's move, and after the last blow.
const PAUSE_TICKS: u32 = 40;

#[derive(Clone, Copy, Default)]
pub struct Pose {
    pub at: Vec2,
    pub previous: Vec2,
    pub scale: f32,
    pub angle: f32,
    /// From 0 for face down to 1 for face up.
    pub flip: f32,
}

/// What a fighter felt last, and how many seconds ago.
#[derive(Clone, Copy, Default)]
pub struct Popup {
    pub news: Option<(Effect, i32)>,
    pub age: f32,
}

#[derive(Clone, Default)]
pub struct Table {
    pub fight: Fight,
    /// One for each card of the deck.
    pub poses: Vec<Pose>,
    /// The card that has the focus, or is carried.
    pub raised: Option<usize>,
    /// One for each fighter.
    pub popups: Vec<Popup>,
    pub wait: u32,
    was_busy: bool,
}

impl Table {
    pub fn new(fight: Fight) -> Self {
        let in_pile = Pose {
            at: PILE,
            ..Pose::default()
        };
        Self {
            poses: vec![in_pile; fight.deck.len()],
            popups: vec![Popup::default(); fight.fighters.len()],
            fight,
            ..Self::default()
        }
    }

    pub fn fighter_at(&self, who: usize) -> Vec2 {
        let from_middle = who as f32 - self.fight.fighters.len() as f32 / 2.0;
        let pest_x = 1220.0 + from_middle * 360.0;
        vec2(if who == WITCH { 360.0 } else { pest_x }, 450.0)
    }

    /// Where a card of the hand rests, in a fan.
    pub fn slot(&self, index: usize) -> Vec2 {
        let count = self.fight.hand.len() as f32;
        let x = (index as f32 - (count - 1.0) / 2.0) * (HAND_WIDTH / count).min(CARD_SIZE.x);
        HAND_MIDDLE + vec2(x, x * x / 9000.0)
    }

    pub fn update(&mut self, ctx: &mut Context, ui: &mut WidgetUi, art: &Art) {
        let is_busy = !self.fight.waiting_pests.is_empty() || self.fight.is_over();
        let chosen = ui.carried().map(|card| card.item);
        let has_turn_begun = std::mem::replace(&mut self.was_busy, is_busy) && !is_busy;
        self.raised = None;
        for who in 0..self.fight.fighters.len() {
            let place = Rect::centered(self.fighter_at(who), Vec2::splat(340.0));
            let refuses = chosen.is_some_and(|card| !self.fight.can_play(card, who));
            ui.drop_zone(place, who).locked(refuses);
        }
        for (index, &card) in self.fight.hand.iter().enumerate() {
            let is_locked = is_busy || !self.fight.can_afford(card);
            let tip = self.fight.deck[card].face().tip;
            let grip = ui
                .draggable(Rect::centered(self.slot(index), GRIP_SIZE), card)
                .take_focus(has_turn_begun && index == 0);
            if grip.tooltip(tip).locked(is_locked).has_focus() {
                self.raised = Some(card);
            }
        }
        let hourglass = art.icons.frame(HOURGLASS);
        let end_turn = ui.button(END_TURN, "End turn").icon(hourglass);
        if end_turn.locked(is_busy).chosen() {
            self.fight.end_turn();
            self.wait = PAUSE_TICKS;
            art.play(ctx, "deal");
        } else if let Some(dropped) = ui.dropped()
            && let Some(target) = dropped.zone
            && self.fight.can_play(dropped.item, target)
        {
            self.fight.play(dropped.item, target);
            self.wait = PAUSE_TICKS;
        } else if self.wait > 0 {
            self.wait -= 1;
        } else if is_busy && !self.fight.is_over() {
            self.fight.move_next_pest();
            self.wait = PAUSE_TICKS;
        }

        for (fighter, popup) in self.fight.fighters.iter_mut().zip(&mut self.popups) {
            popup.age += ctx.dt;
            if let Some((effect, amount)) = fighter.news.take() {
                art.play(ctx, if effect.is_harmful() { "hit" } else { "charm" });
                popup.news = Some((effect, amount));
                popup.age = 0.0;
            }
        }
        self.glide(ui.carried());
    }

    fn glide(&mut self, carried: Option<Carried>) {
        self.raised = carried.map(|card| card.item).or(self.raised);
        for card in 0..self.poses.len() {
            let index = self.fight.hand.iter().position(|&held| held == card);
            let is_raised = self.raised == Some(card);
            let (goal, scale, angle) = match (index.map(|index| self.slot(index)), carried) {
                (None, _) => (PILE, PILE_SCALE, 0.0),
                // Small enough to see who is under it.
                (_, Some(carried)) if is_raised => (carried.center, 0.75, -0.1),
                (Some(slot), _) if is_raised => (slot - vec2(0.0, 26.0), 1.12, 0.0),
                (Some(slot), _) => (slot, 1.0, (slot.x - HAND_MIDDLE.x) / 5000.0),
            };
            let pose = &mut self.poses[card];
            pose.previous = pose.at;
            pose.at += (goal - pose.at) * GLIDE;
            pose.scale += (scale - pose.scale) * GLIDE;
            pose.angle += (angle - pose.angle) * GLIDE;
            pose.flip += (f32::from(index.is_some()) - pose.flip) * GLIDE;
        }
    }
}
