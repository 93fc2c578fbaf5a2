//! Drives a game from a winit window, on the desktop and in a browser.

mod display;
mod events;

use crate::{
    app::{App, Game, Runner},
    clock::TICK_RATE,
    error::{At, Error, Result},
    gpu::{Device, Output},
    platform,
    profiler::{self, Scope},
};
use display::Display;
use glam::UVec2;
use std::{cell::RefCell, rc::Rc, sync::Arc, time::Duration};
use web_time::Instant;
use winit::{
    application::ApplicationHandler,
    dpi::PhysicalSize,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::{Fullscreen, Window, WindowId},
};

const LOOK_FOR_CHANGES: Duration = Duration::from_millis(150);
/// A GPU that was lost may take a while to come back.
const TRY_GPU_FOR: Duration = Duration::from_secs(10);
/// Frames from one fault in `SHORTFUSE_FAULTS` to the next.
const FAULT_EVERY: u64 = 20;

type Opened = Result<(Device, Option<wgpu::Surface<'static>>)>;

struct Driver<G> {
    runner: Runner<G>,
    // Before the window, so that it is dropped first.
    display: Option<Display>,
    /// Where the GPU arrives while it is being opened.
    opening: Option<Rc<RefCell<Option<Opened>>>>,
    lost_at: Option<Instant>,
    window: Option<Arc<Window>>,
    size: UVec2,
    is_fullscreen: bool,
    hides_cursor: bool,
    #[cfg(feature = "gamepad")]
    gamepads: Option<crate::gamepad::Gamepads>,
    may_sound: bool,
    frames: u64,
    frame_began: Instant,
    looked_at: Instant,
    /// When the next frame may start, and the scope that times the wait for that.
    rest: Option<(Instant, Scope)>,
    /// Faults to act out, last first.
    faults: Vec<String>,
    outcome: Rc<RefCell<Option<Result<()>>>>,
}

pub(crate) fn run<G: Game>(runner: Runner<G>) -> Result<()> {
    let no_display = |_| {
        Error::new(
            "no display to open a window on: run it in an X11 or Wayland session, or install xvfb and use xvfb-run, or pass --headless",
        )
    };
    let event_loop = EventLoop::new().map_err(no_display)?;
    let outcome = Rc::default();
    let driver = Driver {
        runner,
        display: None,
        opening: None,
        lost_at: None,
        window: None,
        size: UVec2::ZERO,
        is_fullscreen: false,
        hides_cursor: false,
        #[cfg(feature = "gamepad")]
        gamepads: None,
        // A browser allows sound only after the first press.
        may_sound: cfg!(not(target_arch = "wasm32")),
        frames: 0,
        frame_began: Instant::now(),
        looked_at: Instant::now(),
        rest: None,
        faults: std::env::var("SHORTFUSE_FAULTS")
            .iter()
            .flat_map(|names| names.rsplit(','))
            .map(str::to_owned)
            .collect(),
        outcome: Rc::clone(&outcome),
    };
    platform::run_event_loop(event_loop, driver)?;
    outcome.take().unwrap_or(Ok(()))
}

impl<G: Game> Driver<G> {
    fn open_window(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let room = monitor
            .map_or(App::USUAL_WINDOW, |monitor| UVec2::new(monitor.size().width, monitor.size().height) * 9 / 10);
        let size = self.runner.app.window_size(room);
        let attributes = Window::default_attributes().with_title(&self.runner.app.title);
        let window = event_loop
            .create_window(platform::place_window(attributes, PhysicalSize::new(size.x, size.y)))
            .at("opening the window")?;
        self.resize(window.inner_size());
        self.window = Some(Arc::new(window));
        Ok(())
    }

    fn resize(&mut self, size: PhysicalSize<u32>) {
        self.size = UVec2::new(size.width, size.height);
        if self.size.min_element() > 0 {
            self.runner.resize(self.display.as_ref().map_or(self.size, |display| display.fit(self.size)));
        }
    }

    /// Opens the GPU, at first and after it was lost. In a browser that takes several frames.
    fn ensure_display(&mut self, window: &Arc<Window>) -> Result<()> {
        if self.display.take_if(|display| display.is_lost()).is_some() {
            eprintln!("The GPU or the window's surface was lost, and is opened again.");
            self.lost_at = Some(Instant::now());
        }
        if self.display.is_some() {
            return Ok(());
        }
        let slot = self.opening.get_or_insert_with(|| {
            let (slot, window) = (Rc::<RefCell<_>>::default(), window.clone());
            let arrival = slot.clone();
            platform::spawn(async move { drop(arrival.replace(Some(Device::open(Some(&window)).await))) });
            slot
        });
        if let Some(opened) = slot.take() {
            self.opening = None;
            match opened.and_then(|(device, surface)| Display::new(device, surface, &self.runner.ctx.assets)) {
                Ok(display) => self.display = Some(display),
                Err(_) if self.lost_at.is_some_and(|at| at.elapsed() < TRY_GPU_FOR) => {}
                Err(error) => return Err(error),
            }
            self.resize(window.inner_size());
            self.frame_began = Instant::now();
        }
        Ok(())
    }

    fn frame(&mut self, window: &Arc<Window>) -> Result<()> {
        self.rest = None;
        self.ensure_display(window)?;
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut self.frame_began, now);
        let mut was_shown = false;
        if self.display.is_some() {
            self.runner.begin_frame();
            self.poll_devices(now);
            let between = self.runner.advance(elapsed);
            self.obey_settings(window);
            was_shown = self.size.min_element() > 0 && self.show(window, between)?;
        }
        // With nothing to show there is no vsync either, and the loop would spin.
        let cap = if was_shown { self.runner.ctx.settings.frame_cap } else { TICK_RATE };
        self.rest = Duration::from_secs(1)
            .checked_div(cap)
            .map(|period| (now + period, self.runner.ctx.profiler.scope(profiler::WAIT)));
        Ok(())
    }

    fn poll_devices(&mut self, now: Instant) {
        // Looking for gamepads takes a while, so it waits until the first frame is up.
        #[cfg(feature = "gamepad")]
        if self.frames > 0 {
            self.gamepads.get_or_insert_with(crate::gamepad::Gamepads::new).poll(|event| self.runner.send(event));
        }
        if now - self.looked_at >= LOOK_FOR_CHANGES {
            self.looked_at = now;
            self.runner.reload();
        }
    }

    fn obey_settings(&mut self, window: &Window) {
        let ctx = &mut self.runner.ctx;
        self.may_sound |= ctx.input.device == crate::input::Device::Gamepad;
        #[cfg(feature = "audio")]
        if self.may_sound {
            ctx.audio.flush(&ctx.assets, &ctx.settings)
        } else {
            ctx.audio.cues.clear()
        }
        if std::mem::replace(&mut self.hides_cursor, ctx.requests.hides_cursor) != self.hides_cursor {
            window.set_cursor_visible(!self.hides_cursor);
        }
        // A browser refuses fullscreen too, until the first press.
        if self.may_sound && std::mem::replace(&mut self.is_fullscreen, ctx.settings.fullscreen) != self.is_fullscreen {
            window.set_fullscreen(self.is_fullscreen.then_some(Fullscreen::Borderless(None)));
        }
    }

    /// Draws and presents. False if the surface had nothing to draw into.
    fn show(&mut self, window: &Window, between: f32) -> Result<bool> {
        let (Some(display), runner) = (&mut self.display, &mut self.runner) else { return Ok(false) };
        runner.draw(between);
        self.frames += 1;
        let fault = match self.faults.pop_if(|_| self.frames.is_multiple_of(FAULT_EVERY)).as_deref() {
            Some("outdated") => Some(wgpu::CurrentSurfaceTexture::Outdated),
            Some("lost") => Some(wgpu::CurrentSurfaceTexture::Lost),
            Some("timeout") => Some(wgpu::CurrentSurfaceTexture::Timeout),
            Some("zero") => {
                // As Windows reports a window that was minimised.
                self.resize(PhysicalSize::new(0, 0));
                return Ok(false);
            }
            Some("device") => {
                display.renderer.device.device.destroy();
                display.renderer.device.wait();
                None
            }
            _ => None,
        };
        let wait = runner.ctx.profiler.scope(profiler::WAIT);
        let vsync = runner.ctx.settings.vsync && !runner.app.is_uncapped;
        let Some(texture) = display.acquire(runner.output, vsync, fault) else { return Ok(false) };
        drop(wait);
        let view = texture.texture.create_view(&Default::default());
        runner
            .render(&mut display.renderer, &Output { view: &view, format: display.config.format, size: runner.output });
        let wait = runner.ctx.profiler.scope(profiler::WAIT);
        if vsync {
            window.pre_present_notify();
        }
        display.renderer.device.queue.present(texture);
        drop(wait);
        display.renderer.device.check()?;
        runner.game.presented();
        Ok(true)
    }

    fn stop(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        if self.outcome.borrow().is_none() {
            self.rest = None;
            let mode =
                self.display.as_ref().map(|display| format!("{:?}", display.config.present_mode)).unwrap_or_default();
            let failed_to_start = outcome.is_err() && self.runner.ctx.tick == 0;
            let renderer = self.display.as_mut().map(|display| &mut display.renderer);
            let finished = if failed_to_start { Ok(()) } else { self.runner.finish(renderer, &mode) };
            let outcome = outcome.and(finished);
            platform::stopped(&outcome);
            self.outcome.replace(Some(outcome));
            self.display = None;
            event_loop.exit();
        }
    }
}

impl<G: Game> ApplicationHandler for Driver<G> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none()
            && let Err(error) = self.open_window(event_loop)
        {
            self.stop(event_loop, Err(error));
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = self.window.clone().filter(|_| !event_loop.exiting()) else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.stop(event_loop, Ok(())),
            WindowEvent::Resized(size) => {
                self.resize(size);
                // The player can also leave fullscreen by the system's own keys.
                if self.is_fullscreen == self.runner.ctx.settings.fullscreen {
                    self.is_fullscreen = window.fullscreen().is_some();
                    self.runner.ctx.settings.fullscreen = self.is_fullscreen;
                }
            }
            WindowEvent::RedrawRequested => {
                let outcome = self.frame(&window);
                if outcome.is_err() || (self.runner.is_done() && self.display.is_some()) {
                    self.stop(event_loop, outcome);
                }
            }
            _ => {
                self.may_sound |= matches!(event, WindowEvent::KeyboardInput { .. } | WindowEvent::MouseInput { .. });
                events::forward(&mut self.runner, &event);
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        match self.rest.as_ref().map(|(until, _)| *until).filter(|until| Instant::now() < *until) {
            Some(until) => event_loop.set_control_flow(ControlFlow::WaitUntil(until)),
            None => {
                event_loop.set_control_flow(ControlFlow::Wait);
                self.window.iter().for_each(|window| window.request_redraw());
            }
        }
    }

    /// Quitting from macOS's menu comes only here.
    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        self.stop(event_loop, Ok(()));
    }
}
