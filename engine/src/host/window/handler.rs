//! Hands winit's events to the driver.

use super::{Driver, LOOK_FOR_CHANGES, system};
use crate::{app::Game, input::DeviceEvent};
use glam::DVec2;
use web_time::Instant;
use winit::{
    application::ApplicationHandler,
    event::{self, DeviceId, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow},
    window::WindowId,
};

impl<G: Game> ApplicationHandler for Driver<G> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none()
            && let Err(error) = self.open_window(event_loop)
        {
            self.stop(event_loop, Err(error));
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if event_loop.exiting() {
            return;
        }
        let Some(window) = self.window.clone() else {
            return;
        };
        self.session.guarded(|session| {
            self.translator
                .forward(session, &event, window.scale_factor());
        });
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.stop(event_loop, Ok(())),
            WindowEvent::Resized(size) => {
                self.resize(&window, size);
                // The player can also leave fullscreen by the system's own keys.
                if self.is_fullscreen == self.session.runner.ctx.settings.fullscreen {
                    self.is_fullscreen = window.fullscreen().is_some();
                    self.session.runner.ctx.settings.fullscreen = self.is_fullscreen;
                }
            }
            WindowEvent::Focused(has_focus) => {
                self.has_focus = has_focus;
                // Another window may have been lying over it.
                if let Some(display) = &mut self.graphics.display {
                    display.renderer.stillness.wake();
                }
                if has_focus {
                    self.dresser.grab(&window);
                } else {
                    self.dresser.let_go(&window);
                }
            }
            WindowEvent::MouseInput { .. } if self.dresser.is_grabbing() => {
                self.dresser.grab(&window);
            }
            WindowEvent::Occluded(is_covered) => self.is_covered = is_covered,
            WindowEvent::RedrawRequested => {
                let outcome = if self.pacer.is_early(Instant::now()) {
                    Ok(())
                } else {
                    self.frame(&window)
                };
                self.dress(event_loop, &window);
                if outcome.is_err() || (self.session.is_done() && self.graphics.display.is_some()) {
                    self.stop(event_loop, outcome);
                } else {
                    // Asked for here, as Windows sends nothing else while the title bar is held.
                    window.request_redraw();
                }
            }
            _ => {}
        }
    }

    fn device_event(
        &mut self,
        event_loop: &ActiveEventLoop,
        _: DeviceId,
        event: event::DeviceEvent,
    ) {
        if let event::DeviceEvent::MouseMotion { delta } = event
            && self.has_focus
            && self.dresser.is_grabbing()
            && !(system::doubles_motion(event_loop) && self.translator.is_echo(delta))
        {
            let motion = DVec2::from(delta).as_vec2() / self.session.runner.zoom();
            self.session.send(DeviceEvent::MouseMotion(motion));
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        // A hidden window on Wayland gets no frames, but must still notice a signal.
        if let Some(dev) = &mut self.session.dev {
            dev.poll();
        }
        if self.session.runner.app.stop_signal.is_asked() || self.session.is_replaced() {
            self.stop(event_loop, Ok(()));
        } else if cfg!(target_os = "linux") {
            event_loop.set_control_flow(ControlFlow::wait_duration(LOOK_FOR_CHANGES));
        }
    }

    /// Quitting from macOS's menu comes only here.
    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        self.stop(event_loop, Ok(()));
    }
}
