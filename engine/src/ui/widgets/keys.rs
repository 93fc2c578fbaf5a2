//! Works widgets by keys and pads.

use super::{Role, Widgets};
use crate::{
    base::geometry::Rect,
    ui::parts::{Feedback, Intent, Kind, Steering},
};
use glam::{IVec2, Vec2};

/// How far a step in this direction is, if it leads there at all. What is in line comes first.
fn effort(from: Rect, to: Rect, way: Vec2) -> Option<f32> {
    const OUT_OF_LINE: f32 = 4.0;
    const OFF_CENTER: f32 = 0.01;
    let apart = to.center() - from.center();
    let gaps = (from.min - to.max).max(to.min - from.max).max(Vec2::ZERO);
    let across = way.perp().abs();
    // One that is merely longer, and lies beside it, isn't ahead.
    let is_ahead = (to.min - from.min).dot(way) > 0.0 && (to.max - from.max).dot(way) > 0.0;
    is_ahead
        .then(|| gaps.dot(way.abs()) + OUT_OF_LINE * gaps.dot(across) + OFF_CENTER * apart.length())
}

impl Widgets {
    pub(super) fn obey_keys(&mut self) {
        let Steering {
            accept, back, way, ..
        } = self.steering;
        if back {
            self.feedback = Some(Feedback::Back);
            if self.carry.is_some() {
                self.steering.back = false;
                self.put_down(None);
            }
            return;
        }
        let Some(index) = self.focused().filter(|_| accept || way != IVec2::ZERO) else {
            return;
        };
        let item = &self.items[index];
        let is_nudged = way.x != 0 && matches!(item.control.kind, Kind::Slider(_) | Kind::Choice);
        if !self.is_focus_shown && item.role != Role::Dialogue {
            self.steer_to(index);
        } else if accept && self.carry.is_some() {
            self.put_down(Some(index));
        } else if accept {
            self.choose(index);
        } else if is_nudged && !item.control.is_locked {
            self.asked = Some((
                item.key,
                Intent {
                    nudge: way.x,
                    ..Intent::default()
                },
            ));
            self.feedback = Some(Feedback::Step);
        } else if let Some(next) = self.neighbor(index, way) {
            self.steer_to(next);
        }
    }

    pub(super) fn steer_to(&mut self, index: usize) {
        self.give_focus(index);
        self.is_hovering = false;
        let item = &self.items[index];
        if let Some(list) = item.list {
            self.lists.show(list, item.rect);
        }
        if item.is_zone() {
            self.carry_over(item.rect.center(), Some(index));
        }
    }

    /// A list is left only at its ends, and entered only where it shows.
    fn neighbor(&self, index: usize, way: IVec2) -> Option<usize> {
        let way = if way.y == 0 { way } else { way.with_x(0) }.as_vec2();
        let from = &self.items[index];
        let nearest = |within_list: bool| {
            let candidates = self.items().iter().enumerate().filter(|(_, item)| {
                let is_reachable = if within_list {
                    item.list.is_some() && item.list == from.list
                } else {
                    item.is_in_sight()
                };
                is_reachable && item.takes_focus(self.carry.is_some())
            });
            let efforts = candidates
                .filter_map(|(index, item)| Some((index, effort(from.rect, item.rect, way)?)));
            efforts
                .min_by(|(_, a), (_, b)| a.total_cmp(b))
                .map(|(index, _)| index)
        };
        nearest(true).or_else(|| nearest(false))
    }
}
