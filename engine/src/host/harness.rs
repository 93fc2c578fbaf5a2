//! Drives a game with no window: for `--headless`, and for a game's own tests.

use crate::{
    app::{App, Context, Game, Runner},
    base::{
        error::{Error, Result},
        hash,
        profiler::{self, FrameStats},
    },
    gpu::{Offscreen, Renderer, adapters},
    host::outputs,
    input::{DeviceEvent, Event},
    os,
};
use glam::Vec2;
use image::RgbaImage;
use serde_json::Value;
use std::{path::Path, time::Duration};

/// A game under test: step it, press its actions, and look at its state and its picture.
///
/// It opens no window, makes no sound, touches no saves and uses the GPU only for pictures, so
/// many can run at once. Flags given with [`App::args`] apply, `--replay` among them.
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
    runner: Runner<G>,
    gpu: Option<(Renderer, Offscreen)>,
}

impl<G: Game> Harness<G> {
    /// Loads a game as [`App::run`] would.
    pub fn new(app: App, load: impl FnMut(&mut Context) -> Result<G> + 'static) -> Result<Self> {
        Ok(Self {
            runner: Runner::new(app, true, Box::new(load))?,
            gpu: None,
        })
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.runner.game
    }

    /// The game, to set a situation up.
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.runner.game
    }

    /// Its context.
    pub fn context(&mut self) -> &mut Context {
        &mut self.runner.ctx
    }

    #[track_caller]
    fn queue(&mut self, event: fn(usize) -> Event, action: &str) -> &mut Self {
        let input = &mut self.runner.ctx.input;
        input.queue.push(event(input.bindings.index(action)));
        self
    }

    /// Holds an action down from the next tick on.
    #[track_caller]
    pub fn press(&mut self, action: &str) -> &mut Self {
        self.queue(Event::Press, action)
    }

    /// Lets an action go.
    #[track_caller]
    pub fn release(&mut self, action: &str) -> &mut Self {
        self.queue(Event::Release, action)
    }

    /// Runs one tick with the action held.
    #[track_caller]
    pub fn tap(&mut self, action: &str) -> &mut Self {
        self.press(action).step(1).release(action)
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

    /// Acts as a keyboard, mouse or gamepad would, through the bindings.
    pub fn send(&mut self, event: DeviceEvent) -> &mut Self {
        self.runner.send(event);
        self
    }

    /// Runs this many ticks, or fewer if the game [is done](Self::is_done).
    pub fn step(&mut self, ticks: u64) -> &mut Self {
        for _ in 0..ticks {
            if self.is_done() {
                break;
            }
            self.forget_sounds();
            self.runner.tick();
        }
        self
    }

    /// Runs until the game passes a check, and gives the ticks that it took, if at most `limit`.
    pub fn step_until(&mut self, limit: u64, passes: impl Fn(&G) -> bool) -> Option<u64> {
        (1..=limit).find(|_| passes(self.step(1).game()))
    }

    /// Lets time pass as a window would: runs the ticks that are due, and draws, with no GPU.
    pub fn frame(&mut self, elapsed: Duration) -> &mut Self {
        self.forget_sounds();
        self.runner.begin_frame();
        let between = self.runner.advance(elapsed);
        self.runner.draw(between);
        self
    }

    fn forget_sounds(&mut self) {
        #[cfg(feature = "audio")]
        self.runner.ctx.audio.cues.clear();
    }

    /// Whether the game has quit, or has reached `--ticks` or its replay's end.
    pub fn is_done(&self) -> bool {
        self.runner.is_done()
    }

    /// Loads the files under `--assets` that have changed, as a window does by itself.
    pub fn reload(&mut self) -> &mut Self {
        self.runner.reload();
        self
    }

    /// [`Game::state`], with `tick`.
    pub fn state(&self) -> Value {
        self.runner.state()
    }

    /// A hash of that state, which is the same on every platform.
    pub fn hash(&self) -> u64 {
        hash::of_state(&self.state())
    }

    /// The latest messages to the player, then the faults of files that are broken now.
    pub fn messages(&self) -> Vec<String> {
        let faults = self
            .runner
            .load_fault
            .iter()
            .chain(self.runner.ctx.assets.loader.faults.values())
            .map(ToString::to_string);
        self.runner
            .notices
            .all()
            .map(ToString::to_string)
            .chain(faults)
            .collect()
    }

    /// Takes the messages off the screen, and so out of pictures.
    pub fn clear_messages(&mut self) {
        self.runner.notices.clear();
    }

    /// The name that the game gave [`Context::name_screen`].
    pub fn screen_name(&self) -> &'static str {
        self.runner.ctx.requests.screen_name
    }

    /// Opens the GPU if that hasn't been done, or if it was lost.
    fn open_gpu(&mut self) -> Result<(&mut Runner<G>, &mut Renderer, &Offscreen)> {
        let gpu = match self
            .gpu
            .take()
            .filter(|(renderer, _)| !renderer.device.is_lost())
        {
            Some(gpu) => gpu,
            None => {
                let device = os::wait_for(adapters::open(None, &Default::default()))?.device;
                self.runner.check_fits(&device)?;
                let target = Offscreen::new(&device, self.runner.output)?;
                (
                    Renderer::new(device, &self.runner.ctx.assets.resources),
                    target,
                )
            }
        };
        let (renderer, target) = self.gpu.insert(gpu);
        Ok((&mut self.runner, renderer, target))
    }

    /// Hands the latest tick's drawing to the GPU, and says what that took.
    pub fn submit(&mut self) -> Result<FrameStats> {
        let (runner, renderer, target) = self.open_gpu()?;
        runner.draw(1.0);
        Ok(runner.render_offscreen(renderer, target))
    }

    /// The same, and waits until the GPU has drawn it.
    pub fn render(&mut self) -> Result<FrameStats> {
        let stats = self.submit()?;
        let (runner, renderer, _) = self.open_gpu()?;
        let scope = runner.ctx.profiler.scope(profiler::WAIT);
        renderer.device.wait();
        drop(scope);
        renderer.device.check()?;
        runner.game.presented();
        Ok(stats)
    }

    /// The latest tick's picture, at the window's size.
    pub fn picture(&mut self) -> Result<RgbaImage> {
        self.render()?;
        let (_, renderer, target) = self.open_gpu()?;
        target.read(&renderer.device)
    }

    /// Writes a picture as a PNG file, unless the game has read that file. An earlier one is
    /// replaced only once the new one is whole.
    pub fn save_picture(&self, file: impl AsRef<Path>, picture: &RgbaImage) -> Result<()> {
        outputs::check_not_read(
            "a picture",
            file.as_ref(),
            &self.runner.flags,
            &self.runner.ctx,
        )?;
        outputs::write_png(file.as_ref(), picture)
    }

    /// Compares the picture with a PNG file, allowing this many levels on each channel.
    ///
    /// If the file is missing or differs, the picture is written beside it as `NAME.new.png`:
    /// look at that, and rename it to accept it.
    pub fn check_picture(&mut self, expected: impl AsRef<Path>, levels: u8) -> Result<()> {
        let (expected, picture) = (expected.as_ref(), self.picture()?);
        let differs = |(a, b): &(&image::Rgba<u8>, &image::Rgba<u8>)| {
            a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > levels)
        };
        let fault = match image::open(expected).map(image::DynamicImage::into_rgba8) {
            Ok(wanted) if wanted.dimensions() != picture.dimensions() => {
                "the size differs".to_owned()
            }
            Ok(wanted) => match wanted
                .pixels()
                .zip(picture.pixels())
                .filter(differs)
                .count()
            {
                0 => return Ok(()),
                count => format!("{count} pixels differ"),
            },
            Err(error) => error.to_string(),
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
        if self.runner.flags.ticks.is_none() {
            return Err(Error::new(
                "--headless needs --ticks or --replay, or it would never end",
            ));
        }
        if self.runner.is_profiled() {
            self.open_gpu()?;
            while !self.is_done() {
                self.runner.begin_frame();
                self.step(1).render()?;
            }
        }
        self.step(u64::MAX).finish()
    }

    /// Writes what `--record`, `--state`, `--screenshot` and `--profile` ask for.
    pub fn finish(&mut self) -> Result<()> {
        let opened = if self.runner.needs_gpu_to_finish() {
            self.open_gpu().map(drop)
        } else {
            Ok(())
        };
        self.runner
            .finish(self.gpu.as_mut().map(|(renderer, _)| renderer), "headless")
            .and(opened)
    }
}
