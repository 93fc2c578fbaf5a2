//! A pane for each racer, with a camera that follows and leans, and its scores.

use super::{
    art::{self, Art, GOLD, INK, PLAYER_COLORS, PLAYER_NAMES, SCREEN, label},
    race::{COUNTDOWN_TICKS, Race, TICKS_PER_COUNT},
    racer::{Event, FEEL, Racer},
    scene,
};
use shortfuse::prelude::*;

const LOOK_AHEAD: Vec2 = vec2(32.0, -4.0);
const MARGIN: f32 = 2.0 * art::TILE;
/// Radians at a full run.
const LEAN: f32 = 0.06;
/// The camera's angle hangs on a damped spring, so a kick makes it rock and settle.
const STIFFNESS: f32 = 25.0;
const DAMPING: f32 = 6.0;
const KICK: f32 = 2.5;

#[derive(Clone)]
struct Pane {
    rect: Rect,
    camera: Camera,
    spin: f32,
}

#[derive(Clone, Default)]
pub struct SplitScreen {
    /// In the order of the race's racers.
    panes: Vec<Pane>,
}

impl SplitScreen {
    pub fn new(race: &Race) -> Self {
        let mut panes = Vec::new();
        for (index, racer) in race.racers.iter().enumerate() {
            let rect = pane_rect(index, race.racers.len());
            let mut camera = Camera::new(rect.size());
            camera.bounds = Some(race.course.terrain.bounds().grown(MARGIN));
            camera.lag = vec2(0.15, 0.15);
            // Keeps the ground in view during a jump.
            camera.slack = vec2(0.0, art::TILE);
            camera.jump_to(racer.center() + LOOK_AHEAD);
            panes.push(Pane {
                rect,
                camera,
                spin: 0.0,
            });
        }
        Self { panes }
    }

    pub fn update(&mut self, race: &Race) {
        for (pane, racer) in self.panes.iter_mut().zip(&race.racers) {
            for event in &racer.events {
                match event {
                    Event::Sprang | Event::Finished => pane.spin -= KICK,
                    Event::WipedOut | Event::WasStomped => pane.camera.shake(4.0),
                    _ => {}
                }
            }
            let lean = LEAN * racer.body.mover.velocity.x / FEEL.run_speed;
            pane.spin += ((lean - pane.camera.angle) * STIFFNESS - pane.spin * DAMPING) * DT;
            pane.camera.angle += pane.spin * DT;
            pane.camera.follow(racer.center() + LOOK_AHEAD);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, art: &Art, race: &Race, particles: &Particles) {
        canvas.clear(INK);
        for (pane, racer) in self.panes.iter().zip(&race.racers) {
            let mut view = canvas.viewport(pane.rect);
            art.draw_sky(&mut view, pane.camera.center().x, pane.camera.angle);
            let mut world = view.camera(&pane.camera);
            scene::draw(&mut world, art, race, racer);
            world.particles(particles);
            draw_hud(&mut view, art, race, racer);
        }
        if self.panes.len() == 3 {
            draw_scoreboard(&mut canvas.viewport(pane_rect(3, 4)), art, race);
        }
    }
}

/// Wide halves for two, since the course runs sideways, and quarters for more.
fn pane_rect(index: usize, count: usize) -> Rect {
    let columns = if count > 2 { 2 } else { 1 };
    let size = SCREEN / vec2(columns as f32, 2.0);
    let place = vec2((index % columns) as f32, (index / columns) as f32);
    Rect::at(place * size, size).grown(-1.0)
}

fn draw_hud(view: &mut Canvas, art: &Art, race: &Race, viewer: &Racer) {
    let size = view.size();
    let color = PLAYER_COLORS[viewer.player];
    view.rect_outline(Rect::at(Vec2::ZERO, size), 1.0, color);
    view.rounded_rect(Rect::new(4.0, 4.0, 76.0, 16.0), 4.0, INK.faded(0.8));
    view.text(PLAYER_NAMES[viewer.player], vec2(8.0, 6.0))
        .tint(color);
    view.sprite(art.frame(art::GEM.start), vec2(55.0, 12.0));
    view.text(viewer.score(), vec2(64.0, 6.0));

    let track = Rect::new(size.x - 88.0, 11.0, 80.0, 2.0);
    view.rounded_rect(track.grown(4.0), 4.0, INK.faded(0.8));
    view.rect(track, Color::WHITE.faded(0.4));
    for racer in &race.racers {
        let x = track.min.x + track.size().x * race.course.progress(racer.center());
        let radius = if racer.player == viewer.player {
            4.0
        } else {
            2.5
        };
        view.circle(
            vec2(x, track.center().y),
            radius,
            PLAYER_COLORS[racer.player],
        );
    }
    if let Some(words) = announcement(race, viewer) {
        label(view, words, vec2(size.x / 2.0, 26.0), 2.0, GOLD);
    }
}

fn announcement(race: &Race, viewer: &Racer) -> Option<String> {
    if race.clock < COUNTDOWN_TICKS {
        Some(
            (COUNTDOWN_TICKS - race.clock)
                .div_ceil(TICKS_PER_COUNT)
                .to_string(),
        )
    } else if race.clock < COUNTDOWN_TICKS + TICKS_PER_COUNT {
        Some("GO!".to_owned())
    } else if let Some(bonus) = viewer.finish_bonus {
        Some(format!("Flag! +{bonus}"))
    } else if viewer.respawn_in > 0 {
        Some("Ouch!".to_owned())
    } else {
        race.ticks_left
            .map(|left| format!("Hurry! {}", left.div_ceil(ticks(1.0))))
    }
}

/// Fills the quarter that three players leave spare.
fn draw_scoreboard(view: &mut Canvas, art: &Art, race: &Race) {
    let size = view.size();
    label(view, "STANDINGS", vec2(size.x / 2.0, 8.0), 1.0, GOLD);
    for (rank, racer) in race.standings().iter().enumerate() {
        let color = PLAYER_COLORS[racer.player];
        let mut row = view.transformed(vec2(8.0, 26.0 + 34.0 * rank as f32), 1.0);
        row.rounded_rect(
            Rect::new(0.0, 0.0, size.x - 16.0, 30.0),
            4.0,
            color.faded(0.15),
        );
        label(&mut row, racer.score(), vec2(20.0, 3.0), 2.0, color);
        row.sprite(art.frame(art::GEM.start), vec2(44.0, 15.0));
        let start = vec2(66.0, 23.0);
        let goal = vec2(size.x - 32.0, 23.0);
        let reached = start.lerp(goal, race.course.progress(racer.center()));
        row.line(start, goal, 2.0, color.faded(0.3));
        row.line(start, reached, 2.0, color);
        row.sprite(art.frame(art::FLAG.start), goal)
            .pivot(0.25, 1.0);
        row.sprite(art.looped(art::RUN, 12.0, race.clock as f32 * DT), reached)
            .pivot(0.5, 1.0)
            .tint(color);
    }
}
