//! `report.html`: one page with its data inside it.

mod details;
mod lanes;

use super::{Capture, blame::Blames, darkroom::Picture, survey::Survey};
use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};
use std::{collections::BTreeSet, io};

/// Besides the frames that the report names, this many pictures are spread over the run.
const SPREAD_PICTURES: usize = 12;

pub(crate) struct Report {
    /// The fields of a JSON object.
    data: String,
    /// The ticks that it wants pictures of, in order.
    pub ticks: Vec<u64>,
}

impl Report {
    pub(super) fn new(
        capture: &Capture,
        survey: &Survey,
        blames: &Blames,
        summary: &Value,
    ) -> io::Result<Self> {
        let findings = summary["verdict"]["findings"]
            .as_array()
            .into_iter()
            .flatten();
        let named: Vec<u64> = findings
            .filter_map(|finding| finding["frame"].as_u64())
            .chain(blames.worst.iter().map(|worst| worst.frame.number))
            .chain([blames.usual_frame.head.number])
            .collect();
        let mut lanes = lanes::Lanes::new(survey);
        let mut details = details::Details::new(survey);
        let picture_every = survey.all_ms.len().div_ceil(SPREAD_PICTURES).max(1) as u64;
        let mut ticks = BTreeSet::new();
        capture.each_frame(&mut |frame| {
            let head = &frame.head;
            let is_named = named.contains(&head.number);
            if is_named || head.number % picture_every == picture_every / 2 {
                ticks.insert(head.tick + u64::from(head.ticks));
            }
            lanes.add(frame, &capture.names);
            details.add(frame, is_named);
            Ok(())
        })?;

        let names = capture.names.all().map(|name| capture.names.label(name));
        let data = format!(
            r#""summary":{summary},"names":{},"command":{},"usualFrame":{},"lanes":{},"details":{}"#,
            names.collect::<Value>(),
            json!(capture.command),
            blames.usual_frame.head.number,
            serde_json::to_string(&lanes)?,
            details.finish(),
        );
        Ok(Self {
            // No name in the data can close the script element.
            data: data.replace('<', "\\u003c"),
            ticks: ticks.into_iter().collect(),
        })
    }

    pub fn page(&self, pictures: &[Picture]) -> String {
        let pictures: Value = pictures
            .iter()
            .map(|picture| json!({ "tick": picture.tick, "png": BASE64_STANDARD.encode(&picture.png) }))
            .collect();
        let script = concat!(
            include_str!("common.js"),
            include_str!("frame.js"),
            include_str!("timeline.js"),
            include_str!("overview.js"),
        );
        include_str!("page.html")
            .replace("{STYLE}", include_str!("style.css"))
            .replace("{SCRIPT}", script)
            .replace(
                "{DATA}",
                &format!(r#"{{{},"pictures":{pictures}}}"#, self.data),
            )
    }
}
