//! Makes a report's pictures after the fact, in a second copy of the game that plays the tape.

use crate::{
    app::{Game, Runner},
    base::error::{Error, Result},
    gpu::{Device, Download, Offscreen, Output, Renderer},
    os::{self, Told},
};
use glam::UVec2;
use image::{RgbaImage, codecs::png::PngEncoder, imageops};
use std::{collections::VecDeque, time::Duration};
use web_time::Instant;

/// A picture is shrunk to fit this.
const ROOM: UVec2 = UVec2::new(640, 400);

pub(crate) struct Picture {
    /// How many ticks had run.
    pub tick: u64,
    pub png: Vec<u8>,
}

pub(crate) struct Darkroom<G> {
    runner: Runner<G>,
    renderer: Renderer,
    target: Offscreen,
    /// In order.
    wanted: VecDeque<u64>,
    on_its_way: Option<(u64, Download)>,
    pictures: Vec<Picture>,
}

fn small_png(picture: &RgbaImage) -> Result<Vec<u8>> {
    let size = UVec2::from(picture.dimensions());
    let times = size.x.div_ceil(ROOM.x).max(size.y.div_ceil(ROOM.y));
    let small = (size / times).max(UVec2::ONE);
    let mut png = Vec::new();
    imageops::thumbnail(picture, small.x, small.y)
        .write_with_encoder(PngEncoder::new(&mut png))
        .map_err(Error::new)?;
    Ok(png)
}

impl<G: Game> Darkroom<G> {
    pub fn new(runner: Runner<G>, device: &Device, ticks: &[u64]) -> Result<Self> {
        let length = runner.ctx.tape.length();
        Ok(Self {
            target: Offscreen::new(device, runner.output)?,
            renderer: Renderer::new(device.clone(), &runner.ctx.assets.resources),
            runner,
            wanted: ticks
                .iter()
                .copied()
                .filter(|&tick| tick <= length)
                .collect(),
            on_its_way: None,
            pictures: Vec::new(),
        })
    }

    /// Works for about this long. True once it has all the pictures that it can get.
    pub fn work_for(&mut self, patience: Duration) -> bool {
        let start = Instant::now();
        while start.elapsed() < patience {
            // A run that ended in a panic, or whose device is lost, keeps the pictures from before.
            match os::catch_panic(Told::Quietly, || self.take_a_step()) {
                Ok(Ok(Step::Taken)) => {}
                Ok(Ok(Step::Waiting)) => break,
                Ok(Ok(Step::Finished) | Err(_)) | Err(_) => return true,
            }
        }
        false
    }

    fn take_a_step(&mut self) -> Result<Step> {
        if self.renderer.device.is_lost() {
            return Ok(Step::Finished);
        }
        if let Some((tick, download)) = &self.on_its_way {
            // A browser can't wait.
            self.renderer.wait();
            if !download.has_arrived() {
                return Ok(Step::Waiting);
            }
            let png = small_png(&download.picture()?)?;
            self.pictures.push(Picture { tick: *tick, png });
            self.on_its_way = None;
            return Ok(Step::Taken);
        }
        let Some(&tick) = self.wanted.front() else {
            return Ok(Step::Finished);
        };
        if self.runner.ctx.tick == tick {
            self.wanted.pop_front();
            draw(
                &mut self.runner,
                &mut self.renderer,
                Some(&self.target.output),
            );
            self.on_its_way = Some((tick, self.target.download(&self.renderer.device)));
            return Ok(Step::Taken);
        }
        self.runner.run_tick();
        self.runner.ctx.forget_requests();
        // What is drawn into a target can last.
        if self.runner.keeps_pictures() && self.runner.ctx.tick != tick {
            draw(&mut self.runner, &mut self.renderer, None);
            self.renderer.wait();
        }
        Ok(Step::Taken)
    }

    pub fn into_pictures(mut self) -> Vec<Picture> {
        let pictures = std::mem::take(&mut self.pictures);
        // With a lost device, dropping it can panic.
        let health = self.renderer.device.health.clone();
        health.survive(move || drop(self));
        pictures
    }
}

enum Step {
    Taken,
    Waiting,
    Finished,
}

fn draw(runner: &mut Runner<impl Game>, renderer: &mut Renderer, output: Option<&Output>) {
    runner.clear_messages();
    runner.draw(1.0, |_, _| {});
    let Runner { ctx, list, .. } = runner;
    renderer.render(list, &mut ctx.assets.resources, output, &ctx.profiler);
}
