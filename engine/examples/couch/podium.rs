//! The win screen.

use super::{
    art::{self, Art, INK, PLAYER_COLORS, PLAYER_NAMES, SCREEN, label},
    racer::Racer,
};
use shortfuse::prelude::*;

const FLOOR: f32 = 214.0;
const STEP_WIDTH: f32 = 84.0;
const TOP_STEP_HEIGHT: f32 = 100.0;
const STEP_DROP: f32 = 14.0;

pub fn draw(canvas: &mut Canvas, art: &Art, standings: &[&Racer]) {
    art.draw_sky(canvas, 0.0, 0.0);
    art.draw_meadow(canvas, FLOOR);
    let winner = standings[0].player;
    let headline = format!("{} wins!", PLAYER_NAMES[winner]);
    label(
        canvas,
        headline,
        vec2(SCREEN.x / 2.0, 10.0),
        3.0,
        PLAYER_COLORS[winner],
    );

    let left = (SCREEN.x - STEP_WIDTH * standings.len() as f32) / 2.0;
    for (rank, racer) in standings.iter().enumerate() {
        let color = PLAYER_COLORS[racer.player];
        let height = TOP_STEP_HEIGHT - STEP_DROP * rank as f32;
        let step = Rect::new(
            left + STEP_WIDTH * rank as f32 + 2.0,
            FLOOR - height,
            STEP_WIDTH - 4.0,
            height,
        );
        let top = vec2(step.center().x, step.min.y);
        canvas.rect(step, INK.lerp(color, 0.15));
        canvas.rect(Rect::at(step.min, vec2(step.size().x, 3.0)), color);
        label(canvas, racer.score(), top + Vec2::Y * 5.0, 2.0, color);
        let sum = format!(
            "Gems {}\nFlag {}",
            racer.gems,
            racer.finish_bonus.unwrap_or(0)
        );
        label(canvas, sum, top + Vec2::Y * 30.0, 1.0, Color::WHITE);

        let mut feet = top;
        let mut pose = art.looped(art::IDLE, 2.0, canvas.time());
        if rank == 0 {
            feet.y -= direction(canvas.time() * 5.0).y.abs() * 12.0;
            pose = art.frame(art::JUMP);
            canvas
                .sprite(art.frame(art::CROWN), feet - Vec2::Y * 40.0)
                .scale(2.0);
        }
        canvas
            .sprite(pose, feet)
            .pivot(0.5, 1.0)
            .scale(2.0)
            .tint(color);
    }
}
