//! One offline page that sets both sides' scopes over each other.

use super::{
    capture::Capture,
    changes::{Change, paired_frames},
};
use shortfuse::prelude::*;
use std::path::PathBuf;

/// Past this many frames, a point of a chart is the mean of several.
const MAX_POINTS: usize = 600;

pub fn of(sides: &[PathBuf], captures: &[Vec<Capture>; 2], changes: &[Change]) -> String {
    let frames = paired_frames(captures);
    let frames_a_point = frames.len().div_ceil(MAX_POINTS).max(1);
    let points = |times: &Vec<f32>| -> Vec<f32> {
        let chunks = times.chunks(frames_a_point);
        chunks
            .map(|chunk| chunk.iter().sum::<f32>() / chunk.len() as f32)
            .collect()
    };
    let describe = |change: &Change| {
        json!({
            "name": change.name,
            "ms": change.ms,
            "percent": change.percent(),
            "judgement": change.judgement.words(),
            "points": change.by_frame.each_ref().map(points),
        })
    };
    let data = json!({
        "sides": sides.iter().map(|side| side.to_string_lossy()).collect::<Value>(),
        "game": captures[0][0].summary["game"],
        "runs": captures[0].len(),
        "frames": frames.len(),
        "ticks": ([frames.first(), frames.last()].map(|key| key.map(|(tick, _)| tick))),
        "changes": changes.iter().map(describe).collect::<Value>(),
    });
    include_str!("page.html")
        .replace(
            "{STYLE}",
            include_str!("../../../debug/capture/report/style.css"),
        )
        .replace(
            "{COMMON}",
            include_str!("../../../debug/capture/report/common.js"),
        )
        // No name in the data can close the script element.
        .replace("{DATA}", &data.to_string().replace('<', "\\u003c"))
}
