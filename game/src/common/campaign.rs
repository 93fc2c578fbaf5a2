//! The bomb mode's levels, by name.

use shortfuse::prelude::*;

/// The campaign: each level's file in `assets/levels`, and its title.
pub const CAMPAIGN: [(&str, &str); 8] = [
    ("first-spark", "First Spark"),
    ("slow-cook", "Slow Cook"),
    ("the-shaft", "The Shaft"),
    ("footholds", "Footholds"),
    ("trapdoor", "Trapdoor"),
    ("hard-case", "Hard Case"),
    ("chain-gang", "Chain Gang"),
    ("grand-finale", "Grand Finale"),
];

/// Which level is played.
#[derive(Clone, PartialEq)]
pub enum Source {
    /// By its index in [`CAMPAIGN`].
    Campaign(usize),
    File(String),
}

impl Source {
    /// From the value of `--level`.
    pub fn parse(value: &str) -> Result<Self> {
        match value.trim().parse::<i64>() {
            Ok(number @ 1..) if number <= CAMPAIGN.len() as i64 => {
                Ok(Self::Campaign(number as usize - 1))
            }
            Ok(_) => Err(Error::at(
                "--level",
                format_args!(
                    "the levels are 1 to {}, and there is no {value}",
                    CAMPAIGN.len()
                ),
            )),
            Err(_) => Ok(Self::File(
                std::path::absolute(value)
                    .at("--level")?
                    .display()
                    .to_string(),
            )),
        }
    }

    pub fn path(&self) -> String {
        match self {
            Self::Campaign(index) => format!("levels/{}.tmx", CAMPAIGN[*index].0),
            Self::File(path) => path.clone(),
        }
    }

    pub fn title(&self) -> &str {
        match self {
            Self::Campaign(index) => CAMPAIGN[*index].1,
            Self::File(path) => std::path::Path::new(path)
                .file_stem()
                .and_then(|stem| stem.to_str())
                .unwrap_or_default(),
        }
    }
}
