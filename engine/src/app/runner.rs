//! Owns a game, ticks it and draws it. The window and the headless harness both drive this.

use super::{App, Context, Game, flags::Flags, notices::Notices, setup};
use crate::{
    base::{
        clock::{Clock, TICK_RATE},
        error::{At, Error, Result},
        hash,
        profiler::{self, FrameStats},
    },
    content::settings::Settings,
    debug::{Capture, Overlay, Setup},
    draw::{Canvas, canvas::list::DrawList},
    gpu::{self, Device, Offscreen, Output, Renderer},
    input::{Button, DeviceEvent, Devices, Event, replay::Replay},
    os::{self, files::read_file},
};
use crate::{content::Reloaded, host::outputs};
use glam::{UVec2, Vec2};
use serde_json::{Value, json};
use std::time::Duration;

/// Ticks that settings must stay the same before they are stored, so that a slider is one write.
const SETTLE: u64 = 30;

type Load<G> = Box<dyn FnMut(&mut Context) -> Result<G>>;

pub(crate) struct Runner<G> {
    pub app: App,
    pub flags: Flags,
    pub game: G,
    pub ctx: Context,
    pub notices: Notices,
    /// The size of the window or picture.
    pub output: UVec2,
    /// The game's screen in it: its logical resolution, or else its size over the monitor's scale.
    screen: UVec2,
    load: Load<G>,
    clock: Clock,
    devices: Devices,

    list: DrawList,
    reads_seen: u64,
    /// Why the game could not be loaded anew.
    pub load_fault: Option<Error>,
    overlay: Overlay,
    capture: Option<Capture>,
    /// The settings as the runner last saw them, and the tick of a change that isn't stored yet.
    settings: (Settings, Option<u64>),
}

impl<G: Game> Runner<G> {
    pub fn new(mut app: App, headless: bool, mut load: Load<G>) -> Result<Self> {
        let mut flags = app.parse_flags()?;
        flags.headless |= headless;
        if let Some(name) = app
            .bindings
            .sets
            .iter()
            .flatten()
            .find(|name| app.bindings.find(name).is_none())
        {
            return Err(Error::at("App::action_set", app.bindings.unknown(name)));
        }
        let replay = flags.replay.as_ref().map(|file| {
            Replay::parse(
                &file.display().to_string(),
                &read_file(file)?,
                &app.bindings,
            )
        });
        let replay = replay.transpose()?;
        flags.ticks = flags.ticks.or(replay.as_ref().map(Replay::length));
        // A game's first `screen` doesn't follow this flag, so that its replays don't either.
        let mut ctx = setup::context(&app, &flags, replay)?;
        app.window = flags.window.or(app.window);
        let game = load(&mut ctx)?;
        outputs::check_all(&flags, &ctx)?;
        let mut runner = Self {
            capture: flags.profile.as_deref().map(Capture::create).transpose()?,
            settings: (ctx.settings.clone(), None),
            output: UVec2::ONE,
            screen: UVec2::ONE,
            clock: Clock::default(),
            devices: Devices::default(),
            list: DrawList::default(),
            reads_seen: 0,
            load_fault: None,
            notices: Notices::default(),
            overlay: Overlay::default(),
            app,
            flags,
            game,
            ctx,
            load,
        };
        runner.resize(runner.app.window_size(App::USUAL_WINDOW), 1.0);
        runner.serve_requests();
        Ok(runner)
    }

    pub fn is_done(&self) -> bool {
        self.ctx.requests.quit
            || self.app.stop_signal.is_asked()
            || self.flags.ticks.is_some_and(|ticks| self.ctx.tick >= ticks)
    }

    /// Whether Ctrl-C or SIGTERM has come.
    pub fn is_asked_to_stop(&self) -> bool {
        self.app.stop_signal.is_asked()
    }

    pub fn needs_gpu_to_finish(&self) -> bool {
        self.flags.screenshot.is_some() || self.is_profiled()
    }

    pub fn check_fits(&self, device: &Device) -> Result<()> {
        match self
            .app
            .resolution
            .filter(|size| size.max_element() > device.max_side())
        {
            Some(UVec2 { x, y }) => Err(Error::new(format!(
                "a resolution of {x}x{y} is past this GPU's limit of {} a side",
                device.max_side()
            ))),
            None => Ok(()),
        }
    }

    pub fn is_profiled(&self) -> bool {
        self.capture.is_some()
    }

    pub fn resize(&mut self, output: UVec2, scale: f32) {
        self.output = output.max(UVec2::ONE);
        self.screen = self.app.resolution.unwrap_or(
            (self.output.as_vec2() / scale)
                .round()
                .as_uvec2()
                .max(UVec2::ONE),
        );
        let (screen, queue) = (self.screen.as_vec2(), &mut self.ctx.input.queue);
        if self.app.resolution.is_none() && !self.ctx.tape.is_playing() {
            queue.retain(|event| !matches!(event, Event::Screen(_)));
            queue.extend((screen != self.ctx.screen).then_some(Event::Screen(screen)));
        }
    }

    /// From the window's pixels to the game's.
    pub fn to_screen(&self, in_window: Vec2) -> Vec2 {
        let place = gpu::letterbox(self.screen, self.output);
        (in_window - place.min) * self.screen.as_vec2() / place.size()
    }

    pub fn send(&mut self, event: DeviceEvent) {
        // A tab that is closed gets no other warning.
        if event == DeviceEvent::Focus(false) {
            self.store_settings();
        }
        match event {
            DeviceEvent::Down(Button::F3) => self.ctx.profiler.show(!self.ctx.profiler.is_shown()),
            DeviceEvent::Down(Button::F4) if self.ctx.profiler.is_shown() => {
                self.overlay.toggle_freeze(&self.ctx.profiler)
            }
            DeviceEvent::Down(Button::F11) => self.ctx.settings.fullscreen ^= true,
            _ if self.ctx.tape.is_playing() => {}
            _ => self.devices.handle(event, &mut self.ctx.input),
        }
    }

    /// Starts a frame for the profiler.
    pub fn begin_frame(&mut self) {
        self.ctx.profiler.next_frame();
        self.ctx
            .profiler
            .time_gpu(self.ctx.profiler.is_shown() || self.capture.is_some());
        if let Some(capture) = &mut self.capture {
            let _scope = self.ctx.profiler.scope(profiler::PROFILER);
            capture.update(&self.ctx.profiler);
        }
    }

    /// Runs the ticks that are due after this much time. Gives how far it is to the next.
    pub fn advance(&mut self, elapsed: Duration) -> f32 {
        if self.app.is_uncapped {
            self.tick();
            return 1.0;
        }
        // Time that went into loading isn't caught up.
        let has_loaded = self.reads_seen != self.ctx.assets.loader.reads;
        self.reads_seen = self.ctx.assets.loader.reads;
        let elapsed = if has_loaded {
            elapsed.min(Duration::from_secs(2) / TICK_RATE)
        } else {
            elapsed
        };
        for _ in 0..self.clock.advance(elapsed, self.ctx.settings.game_speed) {
            self.tick();
        }
        self.clock
            .freeze(std::mem::take(&mut self.ctx.requests.hit_stop));
        self.clock.between()
    }

    /// Runs one tick, unless the game is done.
    pub fn tick(&mut self) {
        if self.is_done() {
            return;
        }
        let _scope = self.ctx.profiler.scope(profiler::UPDATE);
        self.ctx.profiler.count_tick();
        self.ctx.tape.begin_tick(self.ctx.tick, &mut self.ctx.input);
        self.ctx.screen = self.ctx.input.new_screen.take().unwrap_or(self.ctx.screen);
        self.game.update(&mut self.ctx);
        if std::mem::take(&mut self.ctx.requests.restart) {
            match (self.load)(&mut self.ctx) {
                Ok(game) => self.game = game,
                Err(error) => self.ctx.notify(error),
            }
        }
        self.ctx.tick += 1;
        self.ctx.saves.tick();
        self.ctx.tape.end_tick(|| hash::of_state(&self.state()));
        self.serve_requests();
    }

    /// Stores the settings now, if they have changed.
    fn store_settings(&mut self) {
        if self.settings.1.take().is_some() || self.ctx.settings != self.settings.0 {
            self.ctx.saves.store(&self.ctx.settings);
        }
    }

    /// Notes what is printed on a key, for this run and later ones.
    pub fn learn_key_cap(&mut self, button: Button, cap: String) {
        if self.ctx.input.label(button) != cap {
            self.ctx.input.key_caps.0.insert(button, cap);
            self.ctx.saves.store(&self.ctx.input.key_caps);
        }
    }

    fn serve_requests(&mut self) {
        let Context {
            saves,
            settings,
            input,
            messages,
            tick,
            ..
        } = &mut self.ctx;
        if *settings != self.settings.0 {
            *settings = settings.clone().clamped();
            input.bindings.apply(&settings.bindings);
            self.settings = (settings.clone(), Some(*tick));
        }
        if self
            .settings
            .1
            .take_if(|changed| *tick >= *changed + SETTLE)
            .is_some()
        {
            saves.store(settings);
        }
        for message in messages.take() {
            self.notices.add(*tick, message);
        }
    }

    /// Loads the files that were saved since the last call.
    pub fn reload(&mut self) {
        let reloaded = self.ctx.assets.reload_changed();
        if reloaded == Reloaded::Nothing {
            return;
        }
        #[cfg(feature = "audio")]
        self.ctx.audio.restart_music();
        // After a failed load, any file may be the one that mends it.
        if reloaded == Reloaded::GameIsStale || self.load_fault.is_some() {
            self.load_fault = self.reload_game().err();
            if let Some(fault) = &self.load_fault {
                eprintln!("{fault}");
            }
        }
        self.serve_requests();
    }

    fn reload_game(&mut self) -> Result<()> {
        let has_dealt_with_it = self.game.reload(&mut self.ctx)?;
        if !has_dealt_with_it {
            self.game = (self.load)(&mut self.ctx)?;
        }
        Ok(())
    }

    pub fn state(&self) -> Value {
        state_of(&self.game, self.ctx.tick)
    }

    /// Fills the draw list.
    pub fn draw(&mut self, between: f32) {
        let Context {
            assets,
            messages,
            profiler,
            settings,
            tick,
            ..
        } = &mut self.ctx;
        let scope = profiler.scope(profiler::DRAW);
        let list = &mut self.list;
        list.begin();
        list.size = self.screen;
        list.is_logical = self.app.resolution.is_some();
        (list.shake_strength, list.flash_strength) = (settings.shake, settings.flash);
        assets
            .resources
            .atlas
            .show_time(*tick * 1000 / u64::from(TICK_RATE));

        let mut canvas = Canvas::new(list, &mut assets.resources, profiler, messages, between);
        self.game.draw(&mut canvas);

        let mut window = canvas.overlay(self.output);
        // Messages are as large as the text of a game of 480x270.
        let message_scale = (self.output / UVec2::new(480, 270)).min_element().max(1) as f32;
        self.notices.draw(
            &mut window.transformed(Vec2::ZERO, message_scale),
            *tick,
            self.load_fault.iter().chain(assets.loader.faults.values()),
        );
        drop(scope);
        if profiler.is_shown() {
            let _scope = profiler.scope(profiler::PROFILER);
            let scale = (self.output.y / 360)
                .clamp(1, 4)
                .min(self.output.y / 540 + 1) as f32;
            self.overlay
                .draw(&mut window.transformed(Vec2::ZERO, scale), profiler);
        }
    }

    /// For a frame that can't be shown. What the game draws into its targets must not be lost.
    pub fn draw_only_targets(&mut self, renderer: &mut Renderer, between: f32) -> Result<()> {
        if self.ctx.assets.resources.atlas.has_targets() {
            self.draw(between);
            if self.list.keep_only_targets() {
                let nowhere = Offscreen::new(&renderer.device, UVec2::ONE)?;
                self.render_offscreen(renderer, &nowhere);
            }
        }
        Ok(())
    }

    /// Hands the draw list to the GPU.
    pub fn render(&mut self, renderer: &mut Renderer, output: &Output) -> FrameStats {
        let _scope = self.ctx.profiler.scope(profiler::SUBMIT);
        let stats = renderer.render(
            &mut self.list,
            &self.ctx.assets.resources,
            output,
            &self.ctx.profiler,
        );
        self.ctx.profiler.set_stats(stats);
        stats
    }

    pub fn render_offscreen(&mut self, renderer: &mut Renderer, target: &Offscreen) -> FrameStats {
        self.render(
            renderer,
            &Output {
                view: &target.view,
                format: gpu::FORMAT,
                size: target.size(),
            },
        )
    }

    /// Writes all that the flags ask for at exit. One failure doesn't cost the other files.
    pub fn finish(
        &mut self,
        mut renderer: Option<&mut Renderer>,
        present_mode: &str,
    ) -> Result<()> {
        self.app.stop_signal.heed();
        self.ctx.profiler.end_frame();
        self.store_settings();
        self.ctx.saves.flush();
        self.serve_requests();
        let mut outcomes = Vec::new();
        if self.ctx.tape.is_recording() || self.flags.state.is_some() {
            let mut state = self.state();
            let hash = hash::of_state(&state);
            outcomes.push(self.ctx.tape.finish_recording(hash));
            state["hash"] = json!(format!("{hash:016x}"));
            if let Some(file) = &self.flags.state {
                let write = |()| os::write_state(file, &format!("{state:#}\n")).at(file.display());
                outcomes.push(
                    outputs::check_not_read("--state", file, &self.flags, &self.ctx)
                        .and_then(write),
                );
            }
        }
        if let (Some(capture), Some(renderer)) = (self.capture.take(), &mut renderer) {
            renderer.finish_timing(&self.ctx.profiler);
            outcomes.push(capture.finish(&self.ctx.profiler, &self.setup(renderer, present_mode)));
        }
        if let (Some(file), Some(renderer)) = (self.flags.screenshot.clone(), renderer) {
            outcomes.push(
                Offscreen::new(&renderer.device, self.output).and_then(|target| {
                    outputs::check_not_read("--screenshot", &file, &self.flags, &self.ctx)?;
                    self.draw(1.0);
                    self.render_offscreen(renderer, &target);
                    outputs::write_png(&file, &target.read(&renderer.device)?)
                }),
            );
        }
        outcomes.into_iter().collect()
    }

    fn setup(&self, renderer: &Renderer, present_mode: &str) -> Setup {
        let adapter = renderer.device.adapter.get_info();
        Setup {
            game: self.app.name(),
            engine: concat!("shortfuse ", env!("CARGO_PKG_VERSION")),
            build: env!("SHORTFUSE_PROFILE"),
            software_gpu: adapter.device_type == wgpu::DeviceType::Cpu,
            driver: format!("{} {}", adapter.driver, adapter.driver_info)
                .trim()
                .to_owned(),
            backend: adapter.backend.to_string(),
            adapter: adapter.name,
            resolution: self.output.to_array(),
            present_mode: present_mode.to_owned(),
        }
    }
}

fn state_of(game: &impl Game, ticks: u64) -> Value {
    let mut state = match game.state() {
        state @ (Value::Object(_) | Value::Null) => state,
        other => json!({ "state": other }),
    };
    state["tick"] = json!(ticks);
    state
}
