//! Following a path from point to point, for enemies and lifts.

use crate::bomb::level::Path;
use shortfuse::prelude::*;

/// The point of a path that something heads for, and whether it is on its way back.
#[derive(Clone, Copy, Default)]
pub struct Leg {
    next: usize,
    is_returning: bool,
}

impl Leg {
    /// From here to that point. Zero where there is no path.
    pub fn way(self, path: &Path, from: Vec2) -> Vec2 {
        match path.points.get(self.next) {
            Some(point) => point - from,
            None => Vec2::ZERO,
        }
    }

    pub fn go_on(&mut self, path: &Path) {
        let count = path.points.len();
        if count < 2 {
            return;
        }
        if !path.is_loop && (self.next == 0 || self.next == count - 1) {
            self.is_returning = self.next > 0;
        }
        self.next = if self.is_returning {
            (self.next + count - 1) % count
        } else {
            (self.next + 1) % count
        };
    }

    pub fn turn_back(&mut self, path: &Path) {
        self.is_returning = !self.is_returning;
        self.go_on(path);
    }

    /// The velocity of one that walks the path, in which only left and right count.
    pub fn walk(&mut self, path: &Path, mover: &Mover, speed: f32) -> f32 {
        if self.way(path, mover.center).x.abs() < 0.001 {
            self.go_on(path);
        } else if mover.on_wall {
            self.turn_back(path);
        }
        (self.way(path, mover.center).x / DT).clamp(-speed, speed)
    }
}
