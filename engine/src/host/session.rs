//! A run with all that is round the game: the profiler's tools, the renderer and the output files.

use super::{captures::Developing, dev_link::DevLink, outputs, tools::Crash};
use crate::{
    app::{App, Game, Load, Runner, flags::Flags},
    base::{
        error::{At, Error, Result},
        hash,
        profiler::{self, FrameStats},
    },
    debug::{
        Overlay, Timeline, View,
        capture::{Pace, Spool},
        crash_screen,
    },
    draw::canvas::state::SurfaceId,
    gpu::{Device, Offscreen, Output, Renderer},
    input::DeviceEvent,
    os,
};
use glam::{UVec2, Vec2};
use serde_json::json;
use std::collections::VecDeque;

pub(super) struct Session<G> {
    pub runner: Runner<G>,
    overlay: Overlay,
    pub view: View,
    /// Under `--profile`.
    pub spool: Option<Spool>,
    /// Whether the key for a capture was pressed since the last frame was rendered.
    pub wants_capture: bool,
    pub developing: VecDeque<Developing<G>>,
    pub pace: Pace,
    /// While it is open.
    pub timeline: Option<Timeline>,
    pub crash: Option<Crash>,
    /// Whether the player has closed the crash screen.
    pub is_dismissed: bool,
    /// Whether the run has gone to where the flags have it begin.
    pub has_arrived: bool,
    pub dev: Option<DevLink>,
}

impl<G: Game> Session<G> {
    pub fn new(app: App, flags: Flags, load: Load<G>) -> Result<Self> {
        let runner = Runner::new(app, flags, load)?;
        outputs::check_all(&runner.flags, &runner.ctx)?;
        let mut spool = None;
        if let Some(folder) = &runner.flags.profile {
            spool = Some(Spool::create(folder)?);
            runner.ctx.profiler.set_captured();
        }
        Ok(Self {
            runner,
            overlay: Overlay::default(),
            view: View::Game,
            spool,
            wants_capture: false,
            developing: VecDeque::new(),
            pace: Pace {
                present_mode: "headless".to_owned(),
                ..Pace::default()
            },
            timeline: None,
            crash: None,
            is_dismissed: false,
            has_arrived: false,
            dev: None,
        })
    }

    pub fn is_profiled(&self) -> bool {
        self.spool.is_some()
    }

    pub fn needs_gpu_to_finish(&self) -> bool {
        self.runner.flags.screenshot.is_some() || self.is_profiled()
    }

    pub fn check_fits(&self, device: &Device) -> Result<()> {
        let limit = device.max_side();
        if let Some(UVec2 { x, y }) = self.runner.app.resolution
            && x.max(y) > limit
        {
            return Err(Error::new(format!(
                "a resolution of {x}x{y} is past this GPU's limit of {limit} a side"
            )));
        }
        Ok(())
    }

    pub fn send(&mut self, event: DeviceEvent) {
        self.send_from(0, event);
    }

    pub fn send_from(&mut self, pad: usize, event: DeviceEvent) {
        let profiler = &self.runner.ctx.profiler;
        let keys = self.runner.app.debug_keys;
        let presses = |key: Option<_>| key.is_some_and(|key| event == DeviceEvent::Down(key));
        if presses(keys.profiler) {
            profiler.show(!profiler.is_shown());
            self.view = View::Game;
        } else if presses(keys.freeze_profiler) && profiler.is_shown() {
            self.overlay.toggle_freeze(profiler);
        } else if !self.give_to_tools(&event) {
            self.runner.send(pad, event);
        }
    }

    /// Starts a frame for the profiler.
    pub fn begin_frame(&mut self) {
        let profiler = &self.runner.ctx.profiler;
        profiler.next_frame(self.runner.ctx.tick);
        if self.spool.is_some() || !self.developing.is_empty() {
            let _scope = profiler.scope(profiler::PROFILER);
            self.tend_captures();
        }
    }

    /// Fills the draw list.
    pub fn draw(&mut self, between: f32) {
        let size = self.runner.output;
        let height = size.y;
        let crash_screen = self.crash_screen();
        self.runner.draw(between, |window, profiler| {
            if let Some(crash_screen) = &crash_screen {
                crash_screen.draw(window, size);
            } else if let Some(timeline) = &self.timeline {
                timeline.draw(window, size);
            }
            if let Some(dev) = &self.dev {
                crash_screen::draw_build_status(window, size, &dev.status);
            }
            if profiler.is_shown() {
                let _scope = profiler.scope(profiler::PROFILER);
                if self.view != View::Game {
                    self.view.draw(window, size);
                    return;
                }
                let scale = (height / 360).clamp(1, 4).min(height / 540 + 1) as f32;
                self.overlay
                    .draw(&mut window.transformed(Vec2::ZERO, scale), profiler);
            }
        });
    }

    /// Whether the draw list has anything that lasts beyond its frame.
    pub fn has_pictures_to_keep(&self) -> bool {
        self.runner.list.draws_into_targets()
            || !self.runner.ctx.assets.resources.readbacks.is_empty()
    }

    /// Hands the draw list to the GPU: all of it, or with no output, what goes into targets.
    pub fn render(&mut self, renderer: &mut Renderer, output: Option<&Output>) -> FrameStats {
        let Runner { ctx, list, .. } = &mut self.runner;
        let scope = ctx.profiler.scope(profiler::SUBMIT);
        let stats = renderer.render(list, &mut ctx.assets.resources, output, &ctx.profiler);
        drop(scope);
        if std::mem::take(&mut self.wants_capture) {
            self.capture_last_seconds(&renderer.device);
        }
        stats
    }

    /// Makes a little of what later frames are likely to need.
    pub fn work_ahead(&mut self, renderer: &mut Renderer) {
        let Runner { ctx, list, .. } = &mut self.runner;
        let _scope = ctx.profiler.scope(profiler::SUBMIT);
        let resources = &mut ctx.assets.resources;
        renderer.build_ahead(resources, &ctx.profiler);
        let density = list.surface(SurfaceId::SCREEN).density;
        resources
            .fonts
            .rasterise_ahead(&mut resources.atlas, density);
    }

    /// Whether every frame must go to the GPU, even one that is the same as the last.
    pub fn is_measured(&self) -> bool {
        self.runner.app.is_uncapped || self.runner.ctx.profiler.is_watched()
    }

    /// Call it once a frame has been handed to the screen.
    pub fn presented(&mut self) {
        self.runner.ctx.profiler.note_present();
        self.runner.game.presented();
    }

    /// Writes all that the flags ask for at exit. One failure doesn't cost the other files.
    pub fn finish(&mut self, renderer: Option<&mut Renderer>) -> Result<()> {
        self.runner.app.stop_signal.heed();
        self.runner.ctx.profiler.end_frame();
        self.runner.finish();
        let mut outcomes = vec![self.finish_recording(), self.write_state()];
        if let Some(renderer) = renderer {
            outcomes.push(self.write_screenshot(renderer));
            outcomes.push(self.finish_captures(renderer));
        }
        outcomes.into_iter().collect()
    }

    fn finish_recording(&self) -> Result<()> {
        let tape = &self.runner.ctx.tape;
        if !tape.is_recording() {
            return Ok(());
        }
        tape.finish_recording(
            (!self.runner.is_broken).then(|| hash::of_state(&self.runner.state())),
        )
    }

    fn write_state(&self) -> Result<()> {
        let Runner { flags, ctx, .. } = &self.runner;
        let Some(file) = flags.state.as_ref().filter(|_| !self.runner.is_broken) else {
            return Ok(());
        };
        outputs::check_not_read("--state", file, flags, ctx)?;
        let mut state = self.runner.state();
        state["hash"] = json!(format!("{:016x}", hash::of_state(&state)));
        os::write_state(file, &format!("{state:#}\n")).at(file.display())
    }

    fn write_screenshot(&mut self, renderer: &mut Renderer) -> Result<()> {
        let Some(file) = self.runner.flags.screenshot.clone() else {
            return Ok(());
        };
        let target = Offscreen::new(&renderer.device, self.runner.output)?;
        outputs::check_not_read("--screenshot", &file, &self.runner.flags, &self.runner.ctx)?;
        self.draw(1.0);
        self.render(renderer, Some(&target.output));
        outputs::write_png(&file, &target.read(&renderer.device)?)
    }
}
