//! Owns a game, ticks it and has it draw. The window and the harness both drive this.

use super::{
    App, Context, Game,
    flags::Flags,
    moment::Moment,
    notices::Notices,
    screen::{Screen, overlay_scale},
    settings_keeper::SettingsKeeper,
    setup,
    snapshots::Snapshots,
    touch_view,
};
use crate::{
    base::{
        clock::{Clock, TICK_RATE},
        error::{Error, Result},
        geometry::Rect,
        hash, profiler,
    },
    content::Reloaded,
    draw::{
        Canvas,
        canvas::{Frame, list::DrawList},
    },
    input::{Button, DeviceEvent, Devices, Event, replay::Replay},
};
use glam::{UVec2, Vec2};
use serde_json::{Value, json};
use std::{cell::RefCell, rc::Rc, time::Duration};
use web_time::Instant;

pub(crate) type Load<G> = Box<dyn FnMut(&mut Context) -> Result<G>>;

pub(crate) struct Runner<G> {
    pub app: App,
    pub flags: Flags,
    pub game: G,
    pub ctx: Context,
    pub list: DrawList,
    /// The size of the window or picture.
    pub output: UVec2,
    /// How many of the window's pixels the system takes for one.
    pub(super) scale: f32,
    screen: Screen,
    /// An understudy shares it.
    load: Rc<RefCell<Load<G>>>,
    /// What the app had for its window, before the flags.
    own_window: Option<UVec2>,
    /// Why the game could not be loaded anew.
    pub(super) load_fault: Option<Error>,
    clock: Clock,
    /// How many files had been read when the clock last ran.
    reads_seen: u64,
    pub(super) devices: Devices,
    pub(crate) notices: Notices,
    pub(super) settings: SettingsKeeper,

    /// Where a replay ends the run, until the player takes over.
    pub replay_end: Option<u64>,
    /// The context before the game was loaded.
    pub(super) first_moment: Moment,
    pub(super) snapshots: Snapshots<G>,
    /// The ticks before this one have been played once, with the saves that the tape has.
    pub(super) retraced_until: u64,
    /// Whether the game is no longer what its run has made it, as after a panic. A seek mends that.
    pub is_broken: bool,
}

impl<G: Game> Runner<G> {
    pub fn new(mut app: App, flags: Flags, load: Load<G>) -> Result<Self> {
        app.bindings.check_sets()?;
        app.bindings.set_labels(&app.labels)?;
        app.seating.check(&app.bindings)?;
        let replay = setup::replay(&app, &flags)?;
        let mut runner = Self::with_replay(app, flags, Rc::new(RefCell::new(load)), replay)?;
        runner.show_messages();
        Ok(runner)
    }

    /// A second copy of the game, at the start of the run so far. It writes no file and tells no one anything.
    pub fn understudy(&self) -> Result<Self> {
        let app = App {
            window: self.own_window,
            ..self.app.clone()
        };
        let flags = Flags {
            seed: None,
            record: None,
            resume: None,
            ..self.flags.clone()
        };
        let run = self.ctx.tape.run_so_far();
        let mut understudy = Self::with_replay(app, flags, self.load.clone(), Some(run))?;
        understudy.notices.is_quiet = true;
        understudy.resize(self.output, self.scale);
        Ok(understudy)
    }

    fn with_replay(
        mut app: App,
        flags: Flags,
        load: Rc<RefCell<Load<G>>>,
        replay: Option<Replay>,
    ) -> Result<Self> {
        let length = replay.as_ref().map(Replay::length);
        let mut ctx = setup::context(&app, &flags, replay)?;
        // Only now, so that a game's first `screen` doesn't follow the flag, nor its replays.
        let own_window = app.window;
        app.window = flags.window.or(own_window);
        let first_moment = ctx.moment();
        let game = load.borrow_mut()(&mut ctx)?;
        let mut runner = Self {
            settings: SettingsKeeper::new(&ctx),
            screen: app.screen_in(UVec2::ONE, 1.0),
            list: DrawList::new(ctx.messages.clone()),
            replay_end: length.filter(|_| flags.replay.is_some()),
            retraced_until: length.filter(|_| flags.resume.is_some()).unwrap_or(0),
            first_moment,
            snapshots: Snapshots::new(),
            is_broken: false,
            scale: 1.0,
            app,
            flags,
            game,
            ctx,
            output: UVec2::ONE,
            load,
            own_window,
            load_fault: None,
            clock: Clock::default(),
            reads_seen: 0,
            devices: Devices::default(),
            notices: Notices::default(),
        };
        runner.resize(runner.app.window_size(App::USUAL_WINDOW), 1.0);
        Ok(runner)
    }

    /// The tick at which the run ends by itself, if there is one.
    pub fn end(&self) -> Option<u64> {
        self.flags.ticks.or(self.replay_end)
    }

    pub fn is_done(&self) -> bool {
        self.ctx.requests.quit
            || self.app.stop_signal.is_asked()
            || self.end().is_some_and(|ticks| self.ctx.tick >= ticks)
    }

    pub fn resize(&mut self, output: UVec2, scale: f32) {
        self.output = output.max(UVec2::ONE);
        self.scale = scale;
        self.screen = self.app.screen_in(self.output, scale);
        self.ctx
            .assets
            .resources
            .follow_screen(&self.screen.surface);
        self.ctx.input.touch.window = Rect {
            min: self.to_screen(Vec2::ZERO),
            max: self.to_screen(self.output.as_vec2()),
        };
        if !self.ctx.tape.is_playing() {
            let size = self.screen.surface.size;
            let queue = &mut self.ctx.input.queue;
            queue.retain(|event| !matches!(event, Event::Screen(_)));
            if size != self.ctx.screen {
                queue.push(Event::Screen(size));
            }
        }
    }

    /// From the window's pixels to the game's.
    pub fn to_screen(&self, in_window: Vec2) -> Vec2 {
        self.screen.point_at(in_window)
    }

    /// How many of the window's pixels one of the game's takes.
    pub fn zoom(&self) -> f32 {
        self.screen.place.size().y / self.screen.surface.size.y
    }

    pub fn send(&mut self, pad: usize, event: DeviceEvent) {
        // A tab that is closed gets no other warning.
        if event == DeviceEvent::Focus(false) {
            self.settings.store_now(&mut self.ctx);
        }
        if event == DeviceEvent::Down(Button::F11) {
            self.ctx.settings.fullscreen = !self.ctx.settings.fullscreen;
        } else if !self.ctx.tape.is_playing() {
            self.ctx.profiler.note_input();
            self.devices.handle(pad, event, &mut self.ctx.input);
        }
    }

    /// Notes what is printed on a key, for this run and later ones.
    pub fn learn_key_cap(&mut self, button: Button, cap: String) {
        if self.ctx.input.label(button) != cap {
            self.ctx.input.key_caps.0.insert(button, cap);
            self.ctx.saves.store(&self.ctx.input.key_caps);
        }
    }

    /// Runs the ticks that are due after this much time. Gives how far it is to the next.
    pub fn advance(&mut self, mut elapsed: Duration) -> f32 {
        if self.app.is_uncapped {
            self.tick();
            return 1.0;
        }
        // Time that went into loading isn't caught up.
        if self.reads_seen != self.ctx.assets.loader.reads {
            self.reads_seen = self.ctx.assets.loader.reads;
            elapsed = elapsed.min(Duration::from_secs(2) / TICK_RATE);
        }
        let speed = self.ctx.settings.game_speed * self.ctx.requests.speed.unwrap_or(1.0);
        for ticks_left in (0..self.clock.advance(elapsed, speed)).rev() {
            // Only the last of them is at the present moment.
            if ticks_left == 0 {
                #[cfg(feature = "audio")]
                self.ctx.follow_music();
            }
            self.tick();
        }
        self.clock.freeze(self.ctx.requests.hit_stop);
        self.ctx.requests.hit_stop = 0;
        self.clock.between()
    }

    /// Runs one tick, unless the game is done.
    pub fn tick(&mut self) {
        if !self.is_done() && !self.is_broken {
            self.notices.let_pass(1);
            self.run_tick();
        }
    }

    pub fn run_tick(&mut self) {
        let start = self.snapshots.is_on.then(Instant::now);
        self.update();
        if let Some(start) = start {
            self.snapshots
                .after_tick(&self.game, &self.ctx, start.elapsed());
        }
    }

    fn update(&mut self) {
        let ctx = &mut self.ctx;
        ctx.saves.ignores_files = ctx.tick < self.retraced_until;
        let _scope = ctx.profiler.scope(profiler::UPDATE);
        ctx.profiler.note_tick();
        ctx.tape.begin_tick(ctx.tick, &mut ctx.input);
        if let Some(screen) = ctx.input.new_screen.take() {
            ctx.screen = screen;
        }
        #[cfg(feature = "audio")]
        ctx.tick_audio();
        self.game.update(ctx);
        if std::mem::take(&mut ctx.requests.restart)
            && let Err(error) = self.load_anew()
        {
            self.ctx.notify(error);
        }
        let ctx = &mut self.ctx;
        ctx.tape.after_update(&mut ctx.input);
        ctx.tick += 1;
        ctx.saves.tick();
        self.settings.update(ctx);
        self.ctx.tape.end_tick(|| hash::of_state(&self.state()));
        self.show_messages();
    }

    /// If that fails, the game goes on with all that it has.
    pub(super) fn load_anew(&mut self) -> Result<()> {
        self.ctx.assets.begin_new_game();
        self.ctx.requests.speed = None;
        #[cfg(feature = "audio")]
        let last_old_sound = self.ctx.audio.begin_new_game();
        self.game = self.load.borrow_mut()(&mut self.ctx)?;
        #[cfg(feature = "audio")]
        self.ctx.audio.stop_loops_up_to(last_old_sound);
        self.ctx.assets.free_earlier_games();
        Ok(())
    }

    pub fn show_messages(&mut self) {
        for message in self.ctx.messages.take() {
            self.notices.add(message);
        }
    }

    /// The latest messages, then the faults of files that are broken now.
    pub fn messages(&self) -> Vec<String> {
        let faults = self
            .load_fault
            .iter()
            .chain(self.ctx.assets.loader.faults.values());
        let messages = self.notices.all().map(ToString::to_string);
        messages.chain(faults.map(ToString::to_string)).collect()
    }

    pub fn clear_messages(&mut self) {
        self.notices.clear();
    }

    /// Loads the files that were saved since the last call.
    pub fn reload(&mut self) {
        let reloaded = self.ctx.assets.reload_changed();
        if reloaded == Reloaded::Nothing {
            return;
        }
        self.snapshots.keep(|_| false);
        #[cfg(feature = "audio")]
        self.ctx.audio.restart_loops();
        // After a failed load, any file may be the one that mends it.
        if reloaded == Reloaded::GameIsStale || self.load_fault.is_some() {
            self.load_fault = self.reload_game().err();
            if let Some(fault) = &self.load_fault {
                eprintln!("{fault}");
            }
        }
        self.show_messages();
    }

    fn reload_game(&mut self) -> Result<()> {
        let has_dealt_with_it = self.game.reload(&mut self.ctx)?;
        if !has_dealt_with_it {
            self.load_anew()?;
        }
        Ok(())
    }

    /// The game's state, as an object with `tick`.
    pub fn state(&self) -> Value {
        let mut state = self.game.state();
        if !state.is_object() && !state.is_null() {
            state = json!({ "state": state });
        }
        state["tick"] = json!(self.ctx.tick);
        state
    }

    /// Fills the draw list. `on_top` then draws on the window itself, in its own pixels.
    pub fn draw(&mut self, between: f32, on_top: impl FnOnce(&mut Canvas, &profiler::Profiler)) {
        let ctx = &mut self.ctx;
        let scope = ctx.profiler.scope(profiler::DRAW);
        self.list.begin(self.screen.surface);
        self.list.place = self.screen.place;
        let frame = Frame {
            tick: ctx.tick,
            between,
            shake_strength: ctx.settings.shake,
            flash_strength: ctx.settings.flash,
            profiler: &ctx.profiler,
            input: &ctx.input,
            theme: &ctx.theme,
        };
        ctx.assets.resources.begin_frame(ctx.tick);
        let mut canvas = Canvas::new(&mut self.list, &mut ctx.assets.resources, &frame);
        if !self.is_broken {
            self.game.draw(&mut canvas);
        }

        let mut window = canvas.overlay(self.output);
        touch_view::draw(&mut window, &ctx.input, &self.devices);
        let scale = overlay_scale(self.output);
        let faults = self
            .load_fault
            .iter()
            .chain(ctx.assets.loader.faults.values());
        self.notices
            .draw(&mut window.transformed(Vec2::ZERO, scale), faults);
        drop(scope);
        on_top(&mut window, &ctx.profiler);
    }

    /// Whether a frame that isn't shown must be drawn all the same, for what lasts beyond it.
    pub fn keeps_pictures(&self) -> bool {
        let resources = &self.ctx.assets.resources;
        resources.atlas.has_targets() || !resources.readbacks.is_empty()
    }

    /// Writes the settings and saves that are left.
    pub fn finish(&mut self) {
        self.settings.store_now(&mut self.ctx);
        self.ctx.saves.flush();
        self.show_messages();
    }
}
