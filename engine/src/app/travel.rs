//! Takes a game to any tick of its run: from a snapshot, or from its start, by ticks that no one sees.

use super::{Game, Runner, settings_keeper::SettingsKeeper};
use crate::{
    content::{Reloaded, settings::Settings},
    input::replay::Replay,
};
use std::time::Duration;
use web_time::Instant;

impl<G: Game> Runner<G> {
    /// From now on, keeps what makes seeks quick and tells when they lead elsewhere.
    pub fn prepare_for_travel(&mut self) {
        self.ctx.tape.keep_hashes();
        self.snapshots.is_on = true;
        self.pin();
    }

    /// Takes a snapshot of this very tick.
    pub fn pin(&mut self) {
        if !self.is_broken {
            self.snapshots.take(&self.game, &self.ctx);
        }
    }

    /// Gives the input to the tape, and keeps the run from earning any record.
    pub fn leave_the_present(&mut self) {
        self.settings.store_now(&mut self.ctx);
        if self.ctx.saves.stop_writing() {
            self.ctx.notify("Nothing more of this run will be saved.");
        }
        if !self.ctx.tape.is_playing() {
            self.ctx.input.queue.clear();
            self.ctx.tape.play_from(self.ctx.tick);
        }
        self.retraced_until = self.retraced_until.max(self.ctx.tape.reached());
        self.show_messages();
    }

    pub fn seek(&mut self, goal: u64) {
        self.seek_for(goal, Duration::MAX);
    }

    /// Goes towards a tick for about this long. True once it is there, or can get no further.
    pub fn seek_for(&mut self, goal: u64, patience: Duration) -> bool {
        let start = Instant::now();
        self.leave_the_present();
        self.leap_towards(goal);
        let can_go_on = |runner: &Self| {
            runner.ctx.tick < goal && !runner.is_broken && !runner.ctx.requests.quit
        };
        while can_go_on(self) && start.elapsed() < patience && !self.app.stop_signal.is_asked() {
            self.run_tick();
            self.ctx.forget_requests();
        }
        self.rejoin_the_senses();
        !can_go_on(self)
    }

    /// Drops what the ticks that no one saw have asked to be heard or felt.
    pub fn rejoin_the_senses(&mut self) {
        self.ctx.requests.hit_stop = 0;
        #[cfg(feature = "audio")]
        self.ctx.audio.skip_to_now();
    }

    /// Goes to the latest known tick that isn't past the goal, which may be the present one.
    fn leap_towards(&mut self, goal: u64) {
        self.snapshots.check(&self.ctx);
        let nearest = self.snapshots.latest_up_to(goal);
        let is_on_the_way = !self.is_broken && self.ctx.tick <= goal;
        if is_on_the_way && nearest.is_none_or(|nearest| nearest.moment.tick <= self.ctx.tick) {
            return;
        }
        self.ctx.tape.cut_recording("the run went to another tick");
        match nearest.and_then(|nearest| Some((nearest.game.snapshot()?, &nearest.moment))) {
            Some((game, moment)) => {
                self.game = game;
                self.ctx.return_to(moment);
                self.ctx.tape.play_from(moment.tick);
                self.settings = SettingsKeeper::new(&self.ctx);
                self.is_broken = false;
            }
            None => {
                self.ctx.return_to(&self.first_moment);
                self.ctx.tape.play_from(0);
                self.ctx.saves.ignores_files = true;
                self.load_at_start();
            }
        }
    }

    fn load_at_start(&mut self) {
        self.settings = SettingsKeeper::new(&self.ctx);
        // So it stays, if loading panics.
        self.is_broken = true;
        self.load_fault = self.load_anew().err();
        self.is_broken = self.load_fault.is_some();
        self.pin();
    }

    /// Forgets what came after this tick, and gives the input to the player.
    pub fn take_over(&mut self) {
        let tick = self.ctx.tick;
        self.ctx.tape.take_over(tick);
        self.snapshots.keep(|taken_at| taken_at <= tick);
        self.retraced_until = 0;
        self.replay_end = None;
        self.ctx.input.hand_over();
        self.devices.forget();
        self.resize(self.output, self.scale);
    }

    /// Starts another run from the same saves, which writes none. With no replay, it is live.
    pub fn begin_again(&mut self, seed: u64, replay: Option<Replay>) {
        self.forget_run(seed, replay);
        self.load_at_start();
    }

    /// Starts a new run, as a new start of the program would.
    pub fn start_afresh(&mut self) {
        self.forget_run(
            self.flags.seed.unwrap_or_else(super::setup::fresh_seed),
            None,
        );
        let ctx = &mut self.ctx;
        ctx.saves.open_anew();
        ctx.settings = ctx.saves.load::<Settings>().clamped();
        ctx.input.apply_bindings(&ctx.settings.bindings);
        self.first_moment = ctx.moment();
        self.load_at_start();
        self.take_over();
    }

    fn forget_run(&mut self, seed: u64, replay: Option<Replay>) {
        self.ctx.tape.cut_recording("another run began");
        self.ctx.return_to(&self.first_moment);
        self.ctx.tape.begin_again(seed, replay);
        self.ctx.seed = seed;
        self.snapshots.keep(|_| false);
        self.retraced_until = 0;
        self.replay_end = None;
        self.ctx.input.hand_over();
        self.devices.forget();
    }

    /// Loads the files that were saved, for a run that will be played again from this tick. True if
    /// there were any. With a snapshot there, new tuning acts only from that tick on.
    pub fn reload_for_retracing(&mut self, from: u64) -> bool {
        let reloaded = self.ctx.assets.reload_changed();
        if reloaded == Reloaded::Nothing {
            return false;
        }
        self.snapshots
            .keep(|taken_at| taken_at == from && reloaded == Reloaded::Handles);
        self.ctx.tape.check_anew();
        self.is_broken = true;
        true
    }
}
