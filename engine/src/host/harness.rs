//! Drives a game with no window: for `--headless`, and for a game's own tests.

use super::{Session, gif::Gif, outputs};
use crate::{
    app::{App, Context, Game, Load, flags::Flags},
    base::{
        clock::TICK_RATE,
        error::{Error, Result},
        hash,
        profiler::{self, FrameStats},
    },
    gpu::{Offscreen, Renderer, adapters},
    input::{Control, DeviceEvent},
    os,
};
use glam::{UVec2, Vec2};
use image::RgbaImage;
use serde_json::Value;
use std::{path::Path, time::Duration};

/// A game under test: step it, press its actions, and look at its state and its picture.
///
/// It opens no window, makes no sound, touches no saves and uses the GPU only for pictures and
/// render targets, so many can run at once. Flags given with [`App::args`] apply, `--replay` among them.
///
/// ```
/// # use shortfuse::prelude::*;
/// struct Walker(f32);
///
/// impl Game for Walker {
///     fn update(&mut self, ctx: &mut Context) {
///         self.0 += ctx.input.arrows().x;
///     }
///     fn draw(&self, _: &mut Canvas) {}
/// }
///
/// let mut test = Harness::new(App::new("Walk"), |_| Ok(Walker(0.0))).unwrap();
/// test.press("right").step(10).release("right").step(5);
/// assert_eq!(test.game().0, 10.0);
/// ```
pub struct Harness<G> {
    pub(super) session: Session<G>,
    gif: Option<Gif>,
    gif_fault: Result<()>,
    gpu: Option<Gpu>,
    /// The tick whose drawing went to the GPU last.
    rendered_tick: u64,
    /// Whether opening the GPU for the game's targets has failed.
    lacks_gpu: bool,
    #[cfg(feature = "audio")]
    ear: Option<crate::audio::Ear>,
}

struct Gpu {
    renderer: Renderer,
    target: Offscreen,
}

impl<G: Game> Harness<G> {
    /// Loads a game as [`App::run`] would.
    pub fn new(app: App, load: impl FnMut(&mut Context) -> Result<G> + 'static) -> Result<Self> {
        let mut flags = app.parse_flags()?;
        flags.headless = true;
        let mut harness = Self::with_flags(app, flags, Box::new(load))?;
        harness.session.guarded(Session::arrive);
        Ok(harness)
    }

    pub(super) fn with_flags(app: App, mut flags: Flags, load: Load<G>) -> Result<Self> {
        /// A clip for a web page needn't be larger.
        const GIF_ROOM: UVec2 = UVec2::new(640, 360);
        if flags.gif.is_some() && app.resolution.is_some() {
            flags.window.get_or_insert(app.window_size(GIF_ROOM));
        }
        Ok(Self {
            gif: flags
                .gif
                .as_deref()
                .filter(|_| cfg!(not(target_arch = "wasm32")))
                .map(Gif::new),
            gif_fault: Ok(()),
            session: Session::new(app, flags, load)?,
            gpu: None,
            rendered_tick: 0,
            lacks_gpu: false,
            #[cfg(feature = "audio")]
            ear: None,
        })
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.session.runner.game
    }

    /// The game, to set a situation up.
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.session.runner.game
    }

    /// Its context.
    pub fn context(&mut self) -> &mut Context {
        &mut self.session.runner.ctx
    }

    /// Holds an action down from the next tick on. While the game [listens](crate::Input::listen),
    /// it gets the action's first button, as it would in a window.
    #[track_caller]
    pub fn press(&mut self, action: &str) -> &mut Self {
        self.context().input.queue_press(None, action);
        self
    }

    /// Lets an action go.
    #[track_caller]
    pub fn release(&mut self, action: &str) -> &mut Self {
        self.context().input.queue_release(None, action);
        self
    }

    /// Runs one tick with the action held.
    #[track_caller]
    pub fn tap(&mut self, action: &str) -> &mut Self {
        self.press(action).step(1).release(action)
    }

    /// Has the player with this number join on the next tick.
    #[track_caller]
    pub fn join(&mut self, player: usize) -> &mut Self {
        self.context()
            .input
            .queue_control(Some(player), Control::Join);
        self
    }

    /// Holds an action down for one player, who joins if need be.
    #[track_caller]
    pub fn press_as(&mut self, player: usize, action: &str) -> &mut Self {
        self.context().input.queue_press(Some(player), action);
        self
    }

    /// Lets one player's action go.
    #[track_caller]
    pub fn release_as(&mut self, player: usize, action: &str) -> &mut Self {
        self.context().input.queue_release(Some(player), action);
        self
    }

    /// Moves the pointer here, in the game's screen pixels.
    pub fn point(&mut self, at: Vec2) -> &mut Self {
        self.send(DeviceEvent::Pointer(at))
    }

    /// Presses `click` at one point for a tick, and holds it at another for the next.
    pub fn drag(&mut self, from: Vec2, to: Vec2) -> &mut Self {
        self.point(from)
            .press("click")
            .step(1)
            .point(to)
            .step(1)
            .release("click")
    }

    /// Runs one tick with a finger down here, and the tick on which it lifts.
    pub fn touch(&mut self, at: Vec2) -> &mut Self {
        const FINGER: u64 = u64::MAX;
        self.send(DeviceEvent::Touch(FINGER, at))
            .step(1)
            .send(DeviceEvent::Lift(FINGER))
            .step(1)
    }

    /// Acts as a keyboard, mouse, touch screen or gamepad would, through the bindings.
    pub fn send(&mut self, event: DeviceEvent) -> &mut Self {
        self.session.send(event);
        self
    }

    /// Acts as one of several gamepads, by any number of your choice. `send` is pad 0.
    pub fn send_from(&mut self, pad: usize, event: DeviceEvent) -> &mut Self {
        self.session.send_from(pad, event);
        self
    }

    /// Runs this many ticks, or fewer if the game [is done](Self::is_done).
    pub fn step(&mut self, ticks: u64) -> &mut Self {
        for _ in 0..ticks {
            if self.is_done() || self.session.runner.is_broken {
                break;
            }
            self.context().forget_requests();
            if self.session.runner.keeps_pictures()
                && self.rendered_tick != self.session.runner.ctx.tick
            {
                self.session.draw(1.0);
                self.keep_pictures();
            }
            self.session.runner.tick();
            self.film(Duration::from_secs(1) / TICK_RATE);
        }
        self
    }

    /// Runs this many ticks, and gives what the real mixer makes of them: 800 frames a tick, at
    /// 48 kHz, each left and right. Time passes for the mixer only in this call.
    #[cfg(feature = "audio")]
    pub fn hear(&mut self, ticks: u64) -> Vec<[f32; 2]> {
        use crate::audio::{Ear, OFFLINE_RATE};
        let mut heard = Vec::new();
        for _ in 0..ticks {
            self.step(1);
            let ear = self.ear.get_or_insert_with(Ear::new);
            self.session.runner.ctx.flush_audio_to(ear);
            let mut frames = [[0.0; 2]; (OFFLINE_RATE / TICK_RATE) as usize];
            ear.hear(&mut frames);
            heard.extend(frames);
        }
        heard
    }

    /// Runs until the game passes a check, and gives the ticks that it took, if at most `limit`.
    pub fn step_until(&mut self, limit: u64, passes: impl Fn(&G) -> bool) -> Option<u64> {
        for ticks in 1..=limit {
            self.step(1);
            if passes(self.game()) {
                return Some(ticks);
            }
        }
        None
    }

    /// Lets time pass as a window would: runs the ticks that are due, and draws. Only targets need the GPU.
    pub fn frame(&mut self, elapsed: Duration) -> &mut Self {
        self.context().forget_requests();
        self.session.begin_frame();
        let between = self.session.advance(elapsed);
        self.session.draw(between);
        self.keep_pictures();
        self.film(elapsed);
        self
    }

    /// Adds a frame to the `--gif`, if one is due.
    fn film(&mut self, elapsed: Duration) {
        let is_due = cfg!(not(target_arch = "wasm32"))
            && self.gif.as_mut().is_some_and(|gif| gif.let_pass(elapsed));
        if is_due && self.gif_fault.is_ok() {
            let picture = self.picture();
            if let Some(gif) = &mut self.gif {
                self.gif_fault = picture.and_then(|picture| gif.add(picture));
            }
        }
    }

    /// Draws into the game's targets, as each frame of a window does.
    fn keep_pictures(&mut self) {
        if !self.session.has_pictures_to_keep() || self.lacks_gpu {
            return;
        }
        self.rendered_tick = self.session.runner.ctx.tick;
        match self.open_gpu() {
            Ok((session, gpu)) => {
                session.render(&mut gpu.renderer, None);
                gpu.renderer.wait();
            }
            Err(error) => {
                self.lacks_gpu = true;
                self.context()
                    .notify(Error::at("render targets stay blank", error));
            }
        }
    }

    /// Whether the game has quit, or has reached `--ticks` or its replay's end.
    pub fn is_done(&self) -> bool {
        self.session.runner.is_done()
    }

    /// Loads the files under `--assets` that have changed, as a window does by itself.
    pub fn reload(&mut self) -> &mut Self {
        self.session.reload();
        self
    }

    /// [`Game::state`], with `tick`.
    pub fn state(&self) -> Value {
        self.session.runner.state()
    }

    /// A hash of that state, which is the same on every platform.
    pub fn hash(&self) -> u64 {
        hash::of_state(&self.state())
    }

    /// The latest messages to the player, then the faults of files that are broken now.
    pub fn messages(&self) -> Vec<String> {
        self.session.runner.messages()
    }

    /// Takes the messages off the screen, and so out of pictures.
    pub fn clear_messages(&mut self) {
        self.session.runner.clear_messages();
    }

    /// The name that the game gave [`Context::name_screen`].
    pub fn screen_name(&self) -> &'static str {
        self.session.runner.ctx.requests.screen_name
    }

    /// Opens the GPU if that hasn't been done, or if it was lost.
    fn open_gpu(&mut self) -> Result<(&mut Session<G>, &mut Gpu)> {
        let gpu = match self.gpu.take() {
            Some(gpu) if !gpu.renderer.device.is_lost() => gpu,
            _ => {
                let device = os::wait_for(adapters::open(None, &Default::default()))?.device;
                self.session.check_fits(&device)?;
                let runner = &self.session.runner;
                Gpu {
                    target: Offscreen::new(&device, runner.output)?,
                    renderer: Renderer::new(device, &runner.ctx.assets.resources),
                }
            }
        };
        Ok((&mut self.session, self.gpu.insert(gpu)))
    }

    /// Hands the latest tick's drawing to the GPU, and says what that took.
    pub fn submit(&mut self) -> Result<FrameStats> {
        self.rendered_tick = self.session.runner.ctx.tick;
        let (session, gpu) = self.open_gpu()?;
        session.draw(1.0);
        let stats = session.render(&mut gpu.renderer, Some(&gpu.target.output));
        // A profile shows what a window does. A test's picture has no later frames to work for.
        if session.is_profiled() {
            session.work_ahead(&mut gpu.renderer);
        }
        Ok(stats)
    }

    /// The same, and waits until the GPU has drawn it.
    pub fn render(&mut self) -> Result<FrameStats> {
        let stats = self.submit()?;
        let (session, gpu) = self.open_gpu()?;
        let scope = session.runner.ctx.profiler.scope(profiler::WAIT);
        gpu.renderer.wait();
        drop(scope);
        gpu.renderer.device.check()?;
        session.presented();
        Ok(stats)
    }

    /// The latest tick's picture, at the window's size.
    pub fn picture(&mut self) -> Result<RgbaImage> {
        self.render()?;
        let (_, gpu) = self.open_gpu()?;
        gpu.target.read(&gpu.renderer.device)
    }

    /// Writes a picture as a PNG file, unless the game has read that file. An earlier one is
    /// replaced only once the new one is whole.
    pub fn save_picture(&self, file: impl AsRef<Path>, picture: &RgbaImage) -> Result<()> {
        outputs::check_not_read(
            "a picture",
            file.as_ref(),
            &self.session.runner.flags,
            &self.session.runner.ctx,
        )?;
        outputs::write_png(file.as_ref(), picture)
    }

    /// Compares the picture with a PNG file, allowing this many levels on each channel.
    ///
    /// If the file is missing or differs, the picture is written beside it as `NAME.new.png`:
    /// look at that, and rename it to accept it.
    pub fn check_picture(&mut self, expected: impl AsRef<Path>, levels: u8) -> Result<()> {
        let expected = expected.as_ref();
        let picture = self.picture()?;
        let Err(fault) = compare(expected, &picture, levels) else {
            return Ok(());
        };
        let actual = expected.with_extension("new.png");
        self.save_picture(&actual, &picture)?;
        Err(Error::at(
            expected.display(),
            format_args!("{fault}; the picture is in {}", actual.display()),
        ))
    }

    /// Runs until the game [is done](Self::is_done), then [finishes](Self::finish).
    pub fn run_to_end(&mut self) -> Result<()> {
        if self.session.runner.end().is_none() {
            return Err(Error::new(
                "--headless needs --ticks or --replay, or it would never end",
            ));
        }
        if self.session.is_profiled() {
            self.open_gpu()?;
            while !self.is_done() {
                self.session.begin_frame();
                self.step(1).render()?;
            }
        }
        self.step(u64::MAX).finish()
    }

    /// Writes what `--record`, `--state`, `--screenshot`, `--gif` and `--profile` ask for.
    pub fn finish(&mut self) -> Result<()> {
        let mut opened = Ok(());
        if self.session.needs_gpu_to_finish()
            && let Err(error) = self.open_gpu()
        {
            opened = Err(error);
        }
        // The files that need no GPU are written all the same.
        let renderer = self.gpu.as_mut().map(|gpu| &mut gpu.renderer);
        self.session.finish(renderer)?;
        std::mem::replace(&mut self.gif_fault, Ok(()))?;
        if let Some(gif) = self.gif.take() {
            gif.finish()?;
        }
        opened
    }
}

fn compare(file: &Path, picture: &RgbaImage, levels: u8) -> Result<()> {
    let expected = image::open(file).map_err(Error::new)?.into_rgba8();
    if expected.dimensions() != picture.dimensions() {
        return Err(Error::new("the size differs"));
    }
    let mut differing = 0;
    for (wanted, got) in expected.pixels().zip(picture.pixels()) {
        if (0..4).any(|channel| wanted[channel].abs_diff(got[channel]) > levels) {
            differing += 1;
        }
    }
    if differing > 0 {
        return Err(Error::new(format!("{differing} pixels differ")));
    }
    Ok(())
}
