//! Lifts: grates that carry the hero along a path, and turn back at ground that is in their way.

use super::leg::Leg;
use crate::bomb::level::Level;
use shortfuse::prelude::*;

const THICKNESS: f32 = 0.4;
/// Seconds for which one stands wherever it turns.
const PAUSE: f32 = 0.7;
/// Room over it that must be free too, or its rider would be scraped off.
const HEADROOM: f32 = 0.95;

#[derive(Clone, Copy, Default)]
struct Drive {
    leg: Leg,
    ticks_to_wait: u32,
}

/// Both lists go by the level's tracks.
#[derive(Clone)]
pub struct Lifts {
    pub platforms: Vec<Platform>,
    drives: Vec<Drive>,
}

/// From a point of a track to the middle of its lift, whose top is that of the point's cell.
const RAISE: Vec2 = vec2(0.0, THICKNESS / 2.0 - 0.5);

impl Lifts {
    pub fn new(level: &Level) -> Self {
        let platforms = level.tracks.iter().map(|track| Platform {
            is_one_way: true,
            ..Platform::new(track.start + RAISE, vec2(track.width, THICKNESS))
        });
        Self {
            platforms: platforms.collect(),
            drives: vec![Drive::default(); level.tracks.len()],
        }
    }

    pub fn step(&mut self, level: &Level, terrain: &Terrain) {
        let lifts = self.platforms.iter_mut().zip(&mut self.drives);
        for ((platform, drive), track) in lifts.zip(&level.tracks) {
            let way = drive.leg.way(&track.path, platform.center - RAISE);
            let step = way.clamp_length_max(track.speed * DT);
            let mut needed = platform.rect().moved(step).grown(-0.02);
            needed.min.y -= HEADROOM;
            let mut to = platform.center;
            if drive.ticks_to_wait > 0 {
                drive.ticks_to_wait -= 1;
            } else if terrain.overlaps(needed) {
                drive.leg.turn_back(&track.path);
                drive.ticks_to_wait = ticks(PAUSE);
            } else if way.length() < 0.001 {
                drive.leg.go_on(&track.path);
                drive.ticks_to_wait = ticks(PAUSE);
            } else {
                to += step;
            }
            platform.move_to(to);
        }
    }
}
