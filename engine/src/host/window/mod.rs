//! Drives a game from a winit window, on the desktop and in a browser.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod dress;
mod events;
#[cfg(feature = "faults")]
mod faults;
mod handler;
mod pacer;
mod size;
mod typist;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
use desktop as system;
#[cfg(target_arch = "wasm32")]
use web as system;

use super::{
    Session,
    dev_link::{DevLink, WindowPlace},
};

use crate::gpu::graphics::Graphics;
use crate::{
    app::Game,
    base::{
        clock::TICK_RATE,
        error::{At, Error, Result},
        profiler,
    },
    debug::capture::Pace,
    gpu::Output,
    input::Button,
    os,
};
use glam::{IVec2, UVec2};
use pacer::Pacer;
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    sync::Arc,
    time::Duration,
};
use web_time::Instant;

use winit::{
    dpi::{PhysicalPosition, PhysicalSize},
    event_loop::{ActiveEventLoop, EventLoop},
    window::{Fullscreen, Window},
};

/// How often files and the window's state are looked at.
const LOOK_FOR_CHANGES: Duration = Duration::from_millis(150);
/// Frames a second under `shortfuse dev`, while the compiler needs the cores.
const CAP_WHILE_BUILDING: u32 = 30;

/// The keys that are the browser's unless the game has a use for them.
#[derive(Default, PartialEq)]
struct ClaimedKeys {
    tab: bool,
    control: bool,
}

struct Driver<G> {
    session: Session<G>,
    // Before the window, so that it is dropped first.
    graphics: Graphics,
    window: Option<Arc<Window>>,
    size: UVec2,
    share_of_scale: Option<f64>,
    is_fullscreen: bool,
    dresser: dress::Dresser,
    has_focus: bool,
    is_covered: bool,
    is_put_away: bool,
    window_probe: system::WindowProbe,
    claimed_keys: ClaimedKeys,
    translator: events::Translator,
    #[cfg(feature = "gamepad")]
    gamepads: Option<crate::host::gamepad::Gamepads>,
    frames: u64,
    frame_began: Instant,
    looked_at: Instant,
    pacer: Pacer,
    outcome: Rc<RefCell<Option<Result<()>>>>,
    /// The panic that showed when the window was closed.
    crash: Rc<Cell<Option<os::Panic>>>,
}

pub(super) fn run<G: Game>(mut session: Session<G>) -> Result<()> {
    session.dev = DevLink::find();
    if session.has_timeline() && !session.is_profiled() && !session.runner.app.is_uncapped {
        session.runner.prepare_for_travel();
    }
    let tape = session.runner.ctx.tape.clone();
    os::offer_at_failure(move || tape.text());
    let no_display = |_| {
        Error::new(
            "no display to open a window on: run it in an X11 or Wayland session, or install xvfb and use xvfb-run, or pass --headless",
        )
    };
    let event_loop = EventLoop::new().map_err(no_display)?;
    let outcome = Rc::default();
    let crash = Rc::new(Cell::new(None));
    let driver = Driver {
        session,
        graphics: Graphics::default(),
        window: None,
        size: UVec2::ZERO,
        share_of_scale: None,
        is_fullscreen: false,
        dresser: Default::default(),
        has_focus: false,
        is_covered: false,
        is_put_away: false,
        window_probe: Default::default(),
        claimed_keys: ClaimedKeys::default(),
        translator: Default::default(),
        #[cfg(feature = "gamepad")]
        gamepads: None,
        frames: 0,
        frame_began: Instant::now(),
        looked_at: Instant::now(),
        pacer: Pacer::default(),
        outcome: Rc::clone(&outcome),
        crash: Rc::clone(&crash),
    };
    system::run_event_loop(event_loop, driver)?;
    if let Some(panic) = crash.take() {
        os::Panic::resume(panic);
    }
    outcome.take().unwrap_or(Ok(()))
}

/// Tells the session what holds its frames back, for a capture.
fn note_pace(session: &mut Session<impl Game>, window: &Window, present_mode: String) {
    let monitor = window.current_monitor();
    let millihertz = monitor.and_then(|monitor| monitor.refresh_rate_millihertz());
    session.pace = Pace {
        present_mode,
        refresh_hz: millihertz.map(|millihertz| f64::from(millihertz) / 1e3),
        frame_cap: Some(session.runner.ctx.settings.frame_cap).filter(|&cap| cap > 0),
    };
}

impl<G: Game> Driver<G> {
    fn open_window(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let monitor = event_loop
            .primary_monitor()
            .or_else(|| event_loop.available_monitors().next());
        let opening = size::opening(
            &self.session.runner.app,
            self.session.runner.flags.window,
            monitor,
        );
        let attributes = Window::default_attributes().with_title(&self.session.runner.app.title);
        let mut attributes = system::place_window(attributes, opening.size);
        if let Some(place) = self
            .session
            .dev
            .as_ref()
            .and_then(|dev| dev.handover.window)
        {
            attributes = attributes
                .with_inner_size(PhysicalSize::new(place.size.x, place.size.y))
                .with_active(place.has_focus);
            attributes.position = place
                .corner
                .map(|corner| PhysicalPosition::new(corner.x, corner.y).into());
        }
        let window = event_loop
            .create_window(attributes)
            .at("opening the window")?;
        self.share_of_scale = opening.share_of_scale;
        self.resize(&window, window.inner_size());
        window.request_redraw();
        self.window = Some(Arc::new(window));
        Ok(())
    }

    fn resize(&mut self, window: &Window, size: PhysicalSize<u32>) {
        self.size = UVec2::new(size.width, size.height);
        if self.size.min_element() > 0 {
            let size = self
                .graphics
                .display
                .as_ref()
                .map_or(self.size, |display| display.fit(self.size));
            let scale = self
                .share_of_scale
                .map_or(1.0, |share| (share * window.scale_factor()).max(1.0));
            self.session.runner.resize(size, scale as f32);
        }
    }

    fn is_hidden(&self) -> bool {
        self.size.min_element() == 0 || self.is_covered || self.is_put_away
    }

    fn wants_vsync(&self) -> bool {
        self.session.runner.ctx.settings.vsync && !self.session.runner.app.is_uncapped
    }

    fn frame(&mut self, window: &Arc<Window>) -> Result<()> {
        if self
            .graphics
            .maintain(window.clone(), &self.session.runner.ctx.assets.resources)?
        {
            self.resize(window, window.inner_size());
            self.frame_began = Instant::now();
        }
        let now = Instant::now();
        let elapsed = now - self.frame_began;
        self.frame_began = now;
        let was_shown = self.play(window, elapsed)?;

        // All waiting is done here, so that the next frame starts with the freshest input.
        let _wait = self.session.runner.ctx.profiler.scope(profiler::WAIT);
        if was_shown && self.wants_vsync() && !self.session.is_done() {
            self.acquire();
        }
        // With nothing to show there is no vsync either, and the loop would spin.
        let cap = if !was_shown {
            TICK_RATE
        } else if self.session.is_being_rebuilt() {
            CAP_WHILE_BUILDING
        } else {
            self.session.runner.ctx.settings.frame_cap
        };
        if let Some(due) = self.pacer.next(now, cap) {
            os::sleep_until(due);
        }
        Ok(())
    }

    /// Ticks, draws and presents. False if nothing was shown.
    fn play(&mut self, window: &Window, elapsed: Duration) -> Result<bool> {
        let Some(display) = &self.graphics.display else {
            return Ok(false);
        };
        self.session.check_fits(&display.renderer.device)?;
        // The game doesn't start on an adapter that may turn out to show nothing.
        if display.presented == 0 && !self.is_hidden() {
            self.acquire();
        }
        if self
            .graphics
            .display
            .as_ref()
            .is_some_and(|display| display.is_in_doubt())
        {
            return Ok(false);
        }
        self.session.begin_frame();
        self.poll_devices(window);
        let between = self.session.guarded(|session| session.advance(elapsed));
        self.obey_settings(window);
        self.translator.typist.update(window, &self.session);
        self.show(window, between)
    }

    fn acquire(&mut self) -> Option<Output> {
        let vsync = self.wants_vsync();
        self.graphics
            .display
            .as_mut()?
            .acquire(self.session.runner.output, vsync)
    }

    fn poll_devices(&mut self, window: &Window) {
        // Looking for gamepads takes a while, so it waits until the first frame is up.
        #[cfg(feature = "gamepad")]
        if self.frames > 0 {
            let gamepads = self
                .gamepads
                .get_or_insert_with(super::gamepad::Gamepads::new);
            self.session
                .guarded(|session| gamepads.poll(|pad, event| session.send_from(pad, event)));
        }
        self.translator.typist.poll(&mut self.session);
        if self.frame_began - self.looked_at >= LOOK_FOR_CHANGES {
            self.looked_at = self.frame_began;
            self.is_put_away = !self.has_focus && self.window_probe.is_put_away(window);
            self.session.guarded(Session::reload);
        }
    }

    fn obey_settings(&mut self, window: &Window) {
        let ctx = &mut self.session.runner.ctx;
        // A browser allows neither sound nor fullscreen before the player has pressed something.
        let is_allowed = os::has_been_pressed();
        #[cfg(feature = "audio")]
        {
            if is_allowed {
                ctx.flush_audio();
            }
            ctx.audio.forget_played();
        }
        #[cfg(feature = "gamepad")]
        if let Some(gamepads) = &mut self.gamepads {
            for &(mut rumble) in &ctx.input.rumbles {
                rumble.strength *= ctx.settings.shake;
                gamepads.rumble(rumble);
            }
        }
        ctx.input.rumbles.clear();

        if ctx.settings.fullscreen && !os::can_fill_screen() {
            ctx.settings.fullscreen = false;
            ctx.notify("This page doesn't allow fullscreen.");
        }
        if is_allowed && self.is_fullscreen != ctx.settings.fullscreen {
            self.is_fullscreen = ctx.settings.fullscreen;
            window.set_fullscreen(self.is_fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        let keys = ClaimedKeys {
            tab: ctx.input.wants(Button::Tab),
            control: ctx.input.wants(Button::ControlLeft) || ctx.input.wants(Button::ControlRight),
        };
        if self.claimed_keys != keys {
            os::claim_keys(keys.tab, keys.control);
            self.claimed_keys = keys;
        }
    }

    fn dress(&mut self, event_loop: &ActiveEventLoop, window: &Window) {
        let runner = &mut self.session.runner;
        let zoom = runner.zoom();
        if let Some(size) = self
            .dresser
            .update(event_loop, window, &mut runner.ctx, zoom)
        {
            self.resize(window, size);
        }
    }

    /// Draws and presents. False if the surface had nothing to draw into, or shows this picture already.
    fn show(&mut self, window: &Window, between: f32) -> Result<bool> {
        self.frames += 1;
        let is_skipped = self.is_hidden();
        #[cfg(feature = "faults")]
        let is_skipped = self.act_out_fault(window) || is_skipped;
        let wait = self.session.runner.ctx.profiler.scope(profiler::WAIT);
        let output = if is_skipped { None } else { self.acquire() };
        drop(wait);
        let vsync = self.wants_vsync();
        let Some(display) = &mut self.graphics.display else {
            return Ok(false);
        };
        if self.session.wants_capture {
            note_pace(&mut self.session, window, display.present_mode());
        }
        let Some(output) = output else {
            display.renderer.stillness.wake();
            if self.session.runner.keeps_pictures() {
                self.session.draw_guarded(between);
                self.session.render(&mut display.renderer, None);
            }
            return Ok(false);
        };
        self.session.draw_guarded(between);
        let renderer = &mut display.renderer;
        renderer.stillness.is_allowed = !self.session.is_measured();
        self.session.render(renderer, Some(&output));
        self.session.work_ahead(renderer);
        drop(output);
        if renderer.stillness.has_skipped() {
            self.session.presented();
            return Ok(false);
        }

        let wait = self.session.runner.ctx.profiler.scope(profiler::WAIT);
        if vsync {
            window.pre_present_notify();
        }
        display.present()?;
        drop(wait);
        self.session.presented();
        Ok(true)
    }

    /// Winit panics if it is asked about a window that was destroyed.
    fn window_place(&self) -> Option<WindowPlace> {
        let corner = self.window.as_ref()?.outer_position().ok();
        let place = WindowPlace {
            corner: corner.map(|corner| IVec2::new(corner.x, corner.y)),
            size: self.size,
            has_focus: self.has_focus,
        };
        (!self.is_fullscreen && self.size.min_element() > 0).then_some(place)
    }

    fn stop(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        if self.outcome.borrow().is_some() {
            return;
        }
        let failed_to_start = outcome.is_err() && self.session.runner.ctx.tick == 0;
        let finished = if failed_to_start {
            Ok(())
        } else {
            self.finish()
        };
        if let Err(error) = &outcome
            && !failed_to_start
        {
            self.session.runner.keep_crash(&error.to_string());
        }
        let mut outcome = outcome.and(finished);
        if self.session.is_replaced() {
            outcome = outcome.and(self.session.hand_over(self.window_place()));
        }
        self.crash
            .set(self.session.crash.take().map(|crash| crash.panic));
        os::stopped(&outcome);
        self.outcome.replace(Some(outcome));
        self.graphics.close();
        event_loop.exit();
    }

    fn finish(&mut self) -> Result<()> {
        // A screenshot or a profile needs a device, even if that was lost on the last frame.
        if let Some(window) = &self.window
            && self.session.needs_gpu_to_finish()
        {
            let _ = self
                .graphics
                .maintain(window.clone(), &self.session.runner.ctx.assets.resources);
        }
        let display = self.graphics.display.as_mut();
        if let (Some(window), Some(display)) = (&self.window, &display)
            && self.session.is_profiled()
        {
            note_pace(&mut self.session, window, display.present_mode());
        }
        self.session
            .finish(display.map(|display| &mut display.renderer))
    }
}
