//! Draws what stays in its cell: the ground, the rails and the boxes.

use super::{View, frame, middle, place};
use crate::{
    common::kit::{TILE, color, layer},
    drill::{
        board::{self, Board, Cell},
        field::Field,
        hazard::{Hazard, Rail},
        machine::Action,
    },
};
use shortfuse::prelude::*;

/// The board has this many looks, which take turns.
const LOOKS: u32 = 3;

/// The floor or the wall in a cell, in the first look.
fn ground_frame(board: &Board, cell: IVec2) -> u32 {
    // Scatters the variants, the same way on every board.
    let hash = (cell.x * 7 + cell.y * 13 + cell.x * cell.y) as u32;
    let is_shaded = board[cell - IVec2::Y].material().blocks();
    match board[cell] {
        Cell::Wall if !board::is_border(cell) => frame::PILLAR,
        Cell::Wall if cell.element_sum() % 4 == 3 => frame::LAMP,
        Cell::Wall if hash.is_multiple_of(5) => frame::WALL_VARIANT,
        Cell::Wall => frame::WALL,
        _ if is_shaded && hash.is_multiple_of(3) => frame::SHADED_FLOOR_VARIANT,
        _ if is_shaded => frame::SHADED_FLOOR,
        _ if hash.is_multiple_of(3) => frame::FLOOR_VARIANT,
        _ => frame::FLOOR,
    }
}

fn draw_rail(rail: Rail, canvas: &mut Canvas) {
    let ends = [middle(rail.from), middle(rail.from + rail.way * rail.steps)];
    let slot = Rect::centered(ends[0].midpoint(ends[1]), ends[1] - ends[0]).grown(1.0);
    canvas.rect(slot.grown(1.0), color::FIRE);
    for end in ends {
        canvas.rect(Rect::centered(end, Vec2::splat(6.0)), color::AMBER);
    }
    canvas.rect(slot, color::INK);
}

impl View {
    pub(super) fn draw_ground(&self, field: &Field, look: u32, canvas: &mut Canvas) {
        for cell in board::ALL.cells() {
            let frame = look % LOOKS * frame::PER_LOOK + ground_frame(&field.board, cell);
            canvas.sprite(self.kit.art.drill_tiles.frame(frame), middle(cell));
        }
        for rail in field.hazards.iter().filter_map(Hazard::rail) {
            draw_rail(rail, canvas);
        }
    }

    pub(super) fn draw_boxes(&self, field: &Field, canvas: &mut Canvas) {
        for cell in board::ALL.cells() {
            self.draw_box(field, cell, canvas);
            if field.board[cell].has_key() {
                self.mark_key(middle(cell), &mut canvas.layer(layer::ACTORS));
            }
        }
    }

    /// A beating frame, so that a key stands out among a hundred boxes.
    fn mark_key(&self, at: Vec2, canvas: &mut Canvas) {
        let beat = (self.seconds * 3.0) as u32 % 2;
        let frame = Rect::centered(at, Vec2::splat(TILE)).grown(2.0 + beat as f32);
        canvas.border(frame.grown(1.0), 3.0, color::INK);
        canvas.border(frame, 1.0, color::YELLOW);
    }

    fn draw_box(&self, field: &Field, cell: IVec2, canvas: &mut Canvas) {
        let kind = field.board[cell];
        let Some(usual_frame) = frame::of_box(kind) else {
            return;
        };
        let art = &self.kit.art;
        let blinks = matches!(kind, Cell::Lit(_)) && field.now % 8 < 4;
        let frame = if blinks { frame::LIT } else { usual_frame };
        let sprite = art.drill_tiles.frame(frame);
        for driller in &field.drillers {
            let machine = &driller.machine;
            if let Action::Drilling(spent) = machine.action
                && cell == machine.cell_ahead()
                && kind != Cell::Safe
            {
                let shake = machine.facing.perp().as_vec2() * (spent % 2) as f32;
                let at = middle(cell) + shake;
                let drill_ticks = ticks(field.tuning.drill.drill_time).max(1);
                let cracks = spent * art.drill_cracks.count() / drill_ticks;
                canvas.sprite(sprite, at).flash(0.15);
                canvas.sprite(art.drill_cracks.frame(cracks), at);
                return;
            }
        }
        // A new board's boxes spring up in a wave from the top left.
        let grown = Ease::Back.at((self.seconds - cell.element_sum() as f32 * 0.012) * 5.0);
        canvas.sprite(sprite, middle(cell)).scale(grown);
    }
}

/// The ring of each lit charge, which fills as its fuse burns.
pub fn draw_dangers(field: &Field, canvas: &mut Canvas) {
    for (due, blast) in field.blasts.pending() {
        let seconds_left = due.saturating_sub(field.now) as f32 * DT;
        let burnt = 1.0 - seconds_left / field.tuning.charge.fuse.max(DT);
        let at = place(blast.at);
        let radius = blast.radius * TILE;
        canvas.circle(at, radius * burnt.max(0.0), color::FIRE.faded(0.25));
        canvas.ring(at, radius, 1.0, color::FIRE);
    }
}
