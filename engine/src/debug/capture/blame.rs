//! The second look at a capture: what grew in each frame, and why.

use super::{
    Capture,
    survey::{Survey, has_event},
    tally::{Item, tally},
};
use crate::base::profiler::{Frame, Head, Kind, Name, Names};
use std::io;

const WORST_KEPT: usize = 10;
/// Growth counts from this much, and from a quarter of the usual frame.
const MIN_SPIKE_MS: f32 = 4.0;
/// A pass has overdraw when it shades its pixels this many times over.
const HEAVY_OVERDRAW: f32 = 4.0;
/// Allocations are many from this number. A burst is also ten times the usual.
pub(super) const MANY_ALLOCATIONS: f32 = 1000.0;
/// This many times the usual sprites, pixels or bytes are more work, and not only a slower machine.
const MORE_WORK: f32 = 1.5;

#[derive(Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Cause {
    /// The code within a scope.
    Scope,
    Load,
    /// Of pictures that came from no file, with any growth of the atlas.
    Upload,
    ShaderBuild,
    Save,
    Allocations,
    /// Handing many sprites or draw calls to the GPU.
    Submit,
    Overdraw,
    Shader,
    /// Just filling a pass's pixels.
    Fill,
    /// It took longer, though no more work was counted.
    System,
}

/// Something that takes time.
#[derive(Clone, Copy)]
pub(super) struct Suspect {
    pub cause: Cause,
    pub name: Name,
    /// How much it grew, or what it usually takes.
    pub ms: f32,
    /// Allocations, draw calls, or times that each pixel is shaded, as the cause has it.
    pub amount: f32,
}

/// A suspect that grew in some frames.
pub(super) struct Spike {
    /// As it was in the worst of them.
    pub worst: Suspect,
    pub frame: Head,
    pub frames: usize,
    pub total_ms: f32,
}

pub(super) struct WorstFrame {
    pub frame: Head,
    /// The scope or pass that grew most.
    pub item: Item,
    pub suspect: Suspect,
}

#[derive(Default)]
pub(super) struct Blames {
    /// Of play, slowest first.
    pub worst: Vec<WorstFrame>,
    pub spikes: Vec<Spike>,
    /// The frame that is nearest to the usual in every scope.
    pub usual_frame: Frame,
}

/// Why a pass takes its time.
pub(super) fn suspect_in_pass(frame: &Frame, item: &Item, ms: f32, names: &Names) -> Suspect {
    let overdraw = item.pixels / item.area.max(1.0);
    let own_calls = frame
        .calls
        .iter()
        .filter(|calls| frame.passes[calls.pass as usize].name == item.name);
    let shader = own_calls
        .filter(|calls| names.kind(calls.what) == Kind::Shader)
        .filter(|calls| {
            calls.pixels * 4.0 >= item.pixels && !names.text(calls.what).starts_with("upscale")
        })
        .max_by(|a, b| a.pixels.total_cmp(&b.pixels));
    let (cause, name) = match shader {
        _ if overdraw >= HEAVY_OVERDRAW => (Cause::Overdraw, item.name),
        Some(calls) => (Cause::Shader, calls.what),
        None => (Cause::Fill, item.name),
    };
    Suspect {
        cause,
        name,
        ms,
        amount: overdraw,
    }
}

/// Looks into one frame.
struct Inquiry<'a> {
    frame: &'a Frame,
    items: Vec<Item>,
    survey: &'a Survey,
    names: &'a Names,
}

impl Inquiry<'_> {
    fn growth(&self, item: &Item) -> f32 {
        self.survey.growth(item, self.frame.head.ticks)
    }

    fn grew_most(&self, is_wanted: impl Fn(&Item) -> bool) -> Option<Item> {
        let wanted = self.items.iter().filter(|item| is_wanted(item));
        let timed = wanted.filter(|item| !item.own_ms.is_nan());
        timed
            .max_by(|a, b| self.growth(a).total_cmp(&self.growth(b)))
            .copied()
    }

    fn slowest_of(&self, kind: Kind) -> Option<Item> {
        self.grew_most(|item| self.names.kind(item.name) == kind)
    }

    fn has_burst(&self, item: &Item) -> bool {
        let usual = self.survey.usual(item.name).allocations;
        self.names.kind(item.name) == Kind::Scope
            && item.allocations >= MANY_ALLOCATIONS.max(usual * 10.0)
    }

    fn submits_more(&self) -> bool {
        let head = &self.frame.head;
        let survey = self.survey;
        // Each with the least that could cost milliseconds.
        [
            (head.sprites as f32, &survey.sprites, 1e4),
            (head.draw_calls as f32, &survey.draw_calls, 50.0),
            (head.bytes_uploaded as f32, &survey.bytes_uploaded, 1e6),
        ]
        .into_iter()
        .any(|(now, usual, least)| now > (usual.median() * MORE_WORK).max(least))
    }

    fn is_loading(&self, item: &Item) -> bool {
        matches!(self.names.kind(item.name), Kind::Load | Kind::AtlasGrowth)
            || item.name == Name::UPLOAD
    }

    /// Why a scope grew.
    fn suspect_on_cpu(&self, item: &Item) -> Suspect {
        let suspect = |cause| Suspect {
            cause,
            name: item.name,
            ms: self.growth(item),
            amount: item.allocations,
        };
        match self.names.kind(item.name) {
            Kind::ShaderBuild => suspect(Cause::ShaderBuild),
            Kind::Save => suspect(Cause::Save),
            _ if self.is_loading(item) => {
                let parts = self.items.iter().filter(|item| self.is_loading(item));
                let file = self.slowest_of(Kind::Load);
                Suspect {
                    name: file.map_or(Name::UPLOAD, |file| file.name),
                    ms: parts.map(|part| self.growth(part)).sum(),
                    ..suspect(file.map_or(Cause::Upload, |_| Cause::Load))
                }
            }
            _ if self.has_burst(item) => suspect(Cause::Allocations),
            _ if item.name == Name::SUBMIT && self.submits_more() => Suspect {
                amount: self.frame.head.draw_calls as f32,
                ..suspect(Cause::Submit)
            },
            _ if item.name == Name::SUBMIT || item.name == Name::PROFILER => suspect(Cause::System),
            _ => suspect(Cause::Scope),
        }
    }

    /// The pass that grew most, and why. With no timestamps, more pixels get the blame for a longer wait.
    fn suspect_on_gpu(&self, wait_grew_ms: f32) -> Option<(Item, Suspect)> {
        let more_pixels =
            |item: &Item| item.pixels - self.survey.usual(item.name).pixels * MORE_WORK;
        let (item, ms) = match self.grew_most(|item| item.is_pass) {
            Some(item) => (item, self.growth(&item)),
            None => {
                let passes = self.items.iter().filter(|item| item.is_pass);
                let fullest = passes.max_by(|a, b| more_pixels(a).total_cmp(&more_pixels(b)))?;
                (more_pixels(fullest) > 0.0).then_some((*fullest, wait_grew_ms))?
            }
        };
        let usual = self.survey.usual(item.name);
        // Fewer than that count too, if they are in some proportion to the time.
        let has_more_pixels = more_pixels(&item) > 0.0
            || (item.pixels / usual.pixels - 1.0) * 3.0 > (ms / usual.own_ms).abs();
        let mut suspect = suspect_in_pass(self.frame, &item, ms, self.names);
        if let Some(build) = self.slowest_of(Kind::ShaderBuild) {
            // Some drivers finish a shader only when it first draws.
            suspect.cause = Cause::ShaderBuild;
            suspect.name = build.name;
        } else if !has_more_pixels {
            suspect.cause = Cause::System;
            suspect.name = item.name;
        }
        Some((item, suspect))
    }

    /// What grew most in the CPU's work and in the GPU's, and the wait if the GPU doesn't explain that.
    fn suspects(&self) -> Vec<(Item, Suspect)> {
        let mut suspects = Vec::new();
        if let Some(item) = self.grew_most(|item| !item.is_pass && !item.name.is_idle()) {
            suspects.push((item, self.suspect_on_cpu(&item)));
        }
        let Some(idle) = self.grew_most(|item| item.name.is_idle()) else {
            return suspects;
        };
        let idle_ms = self.growth(&idle);
        let on_gpu = self.suspect_on_gpu(idle_ms);
        if on_gpu.is_none_or(|(_, suspect)| suspect.ms * 2.0 < idle_ms) {
            let suspect = Suspect {
                cause: Cause::System,
                name: idle.name,
                ms: idle_ms,
                amount: 0.0,
            };
            suspects.push((idle, suspect));
        }
        suspects.extend(on_gpu);
        suspects
    }

    fn distance_from_usual(&self) -> f32 {
        let is_odd = self.frame.head.ticks != 1 || has_event(self.frame, self.names);
        let mut distance = if is_odd {
            self.survey.stutter_ms()
        } else {
            0.0
        };
        for item in self.items.iter().filter(|item| !item.own_ms.is_nan()) {
            // Less what its absence would count, so that a frame gains nothing by lacking a scope.
            distance += self.growth(item).abs() - self.survey.usual(item.name).own_ms;
        }
        distance
    }
}

impl Blames {
    pub fn of(capture: &Capture, survey: &Survey) -> io::Result<Self> {
        let mut blames = Self::default();
        let mut least_distance = f32::INFINITY;
        let min_spike_ms = MIN_SPIKE_MS.max(survey.frame_ms.median() / 4.0);
        capture.each_frame(&mut |frame| {
            if survey.is_startup(frame) {
                return Ok(());
            }
            let inquiry = Inquiry {
                frame,
                items: tally(frame),
                survey,
                names: &capture.names,
            };
            let suspects = inquiry.suspects();
            blames.keep_if_among_worst(frame, &suspects);
            for (_, suspect) in suspects {
                if suspect.ms >= min_spike_ms && suspect.cause != Cause::Allocations {
                    blames.add_spike(frame, suspect);
                }
            }
            // A burst is worth knowing of, however quick it was this time.
            for item in inquiry.items.iter().filter(|item| inquiry.has_burst(item)) {
                blames.add_spike(frame, inquiry.suspect_on_cpu(item));
            }
            let distance = inquiry.distance_from_usual();
            if distance < least_distance {
                least_distance = distance;
                blames.usual_frame.clone_from(frame);
            }
            Ok(())
        })?;
        Ok(blames)
    }

    fn keep_if_among_worst(&mut self, frame: &Frame, suspects: &[(Item, Suspect)]) {
        let rank = self
            .worst
            .partition_point(|worse| worse.frame.ms >= frame.head.ms);
        let most = suspects
            .iter()
            .max_by(|(_, a), (_, b)| a.ms.total_cmp(&b.ms));
        if rank < WORST_KEPT
            && let Some(&(item, suspect)) = most
        {
            self.worst.truncate(WORST_KEPT - 1);
            let worst = WorstFrame {
                frame: frame.head,
                item,
                suspect,
            };
            self.worst.insert(rank, worst);
        }
    }

    fn add_spike(&mut self, frame: &Frame, suspect: Suspect) {
        let is_same = |spike: &&mut Spike| {
            spike.worst.cause == suspect.cause && spike.worst.name == suspect.name
        };
        let Some(spike) = self.spikes.iter_mut().find(is_same) else {
            self.spikes.push(Spike {
                worst: suspect,
                frame: frame.head,
                frames: 1,
                total_ms: suspect.ms,
            });
            return;
        };
        spike.frames += 1;
        spike.total_ms += suspect.ms;
        if suspect.ms > spike.worst.ms {
            spike.worst = suspect;
            spike.frame = frame.head;
        }
    }
}
