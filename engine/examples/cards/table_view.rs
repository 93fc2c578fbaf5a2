//! Draws a fight.

use super::art::{Art, CARD_SIZE, CREAM, GOLD, INK};
use super::card::Effect;
use super::fight::WITCH;
use super::table::{PILE, PILE_SCALE, Popup, Table};
use shortfuse::prelude::*;

const HEALTH_BAR: Rect = Rect::new(-110.0, 165.0, 220.0, 30.0);
const FLINCH_SECONDS: f32 = 0.35;

impl Table {
    pub fn draw(&self, canvas: &mut Canvas, art: &Art, carried: Option<Carried>) {
        for who in 0..self.fight.fighters.len() {
            let middle = self.fighter_at(who);
            if let Some(card) = carried
                && self.fight.can_play(card.item, who)
            {
                let strength = if card.zone == Some(who) { 0.9 } else { 0.35 };
                canvas.glow(middle, 280.0, GOLD.faded(strength));
            }
            // The beaten shrink away.
            let beaten_for = f32::from(!self.fight.is_alive(who)) * self.popups[who].age;
            let scale = 1.0 - Ease::In.at(beaten_for * 1.6);
            self.draw_fighter(&mut canvas.transformed(middle, scale), art, who);
        }
        art.sun(canvas, vec2(150.0, 740.0), self.fight.sun, 2.2);
        canvas.sprite(art.back, PILE).scale(PILE_SCALE);
        // Each cost overlaps the card to its left, and the raised card lies on top.
        let mut order: Vec<usize> = (0..self.poses.len()).collect();
        order.sort_by_key(|&card| (self.raised == Some(card), self.poses[card].at.x as i32));
        for card in order {
            let pose = self.poses[card];
            let at = canvas.lerp(pose.previous, pose.at);
            let scale = vec2((pose.flip * 2.0 - 1.0).abs(), 1.0) * pose.scale;
            let placing = Affine2::from_scale_angle_translation(scale, pose.angle, at);
            let mut canvas = canvas.transform(placing);
            if pose.flip < 0.5 {
                canvas.sprite(art.back, Vec2::ZERO);
                continue;
            }
            art.card(&mut canvas, self.fight.deck[card]);
            if !self.fight.can_afford(card) {
                canvas.rounded_rect(Rect::centered(Vec2::ZERO, CARD_SIZE), 18.0, INK.faded(0.45));
            }
        }
    }

    /// Draws round the canvas's origin.
    fn draw_fighter(&self, canvas: &mut Canvas, art: &Art, who: usize) {
        let fighter = &self.fight.fighters[who];
        let Popup { news, age } = self.popups[who];
        let is_hurt = matches!(news, Some((Effect::Hit | Effect::HitAll, _)));
        let flinch = f32::from(is_hurt) * (1.0 - age / FLINCH_SECONDS).max(0.0);
        let feet = vec2((flinch * 20.0).sin() * flinch * 24.0, 155.0);
        let breath = (canvas.time() * 2.4 + who as f32).sin() * 0.02;
        let is_next = self.fight.waiting_pests.first() == Some(&who);
        let (sprite, scale) = match fighter.pest {
            Some(pest) => (art.pests.frame(pest.frame), 1.0),
            None => (art.witch, 1.4),
        };
        canvas
            .sprite(sprite, feet)
            .pivot(0.5, 1.0)
            .scale(vec2(1.0 - breath, 1.0 + breath) * scale)
            .rotate(if is_next { -0.14 } else { 0.0 })
            .flash(flinch);

        let share = fighter.health as f32 / fighter.max_health() as f32;
        let filled = Rect::at(HEALTH_BAR.min, HEALTH_BAR.size() * vec2(share, 1.0));
        let color = Color::hex(if who == WITCH { 0x4c9a48 } else { 0xc8434a });
        canvas.rounded_rect(HEALTH_BAR.grown(4.0), 14.0, INK);
        canvas.rounded_rect(filled, 10.0, color);
        let health = format!("{} / {}", fighter.health, fighter.max_health());
        art.label(canvas, &health, HEALTH_BAR.center(), 25.0, CREAM);

        if fighter.block > 0 {
            art.badge(canvas, vec2(-110.0, 125.0), Effect::Block, fighter.block);
        }
        if fighter.poison > 0 {
            art.badge(canvas, vec2(110.0, 125.0), Effect::Poison, fighter.poison);
        }
        if let Some((effect, amount)) = self.fight.intent(who) {
            art.badge(canvas, vec2(0.0, breath * 200.0 - 200.0), effect, amount);
        }
        if let Some((effect, amount)) = news
            && age < 1.0
        {
            let words = format!("{:+}", if is_hurt { -amount } else { amount });
            let at = vec2(0.0, Ease::Out.at(age) * -110.0);
            let color = art.symbol(effect).1.lerp(Color::WHITE, 0.7);
            art.label(canvas, &words, at, 110.0 * (1.0 - Ease::In.at(age)), color);
        }
    }
}
