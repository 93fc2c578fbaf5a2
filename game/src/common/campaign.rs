//! The bomb mode's levels, by name.

use shortfuse::prelude::*;

#[derive(Clone)]
pub struct CampaignLevel {
    /// Its file in `assets/levels`, without `.tmx`. Progress is saved under this name too.
    pub file: &'static str,
    pub title: &'static str,
}

const fn level(file: &'static str, title: &'static str) -> CampaignLevel {
    CampaignLevel { file, title }
}

pub const BOSS_NAME: &str = "The Boiler";
pub const WORLDS: [&str; 3] = ["Hills", "Caves", "Forge"];
pub const LEVELS_PER_WORLD: usize = 4;

/// The levels of each world in turn, and then the boss.
pub const CAMPAIGN: [CampaignLevel; 13] = [
    level("first-spark", "First Spark"),
    level("slow-cook", "Slow Cook"),
    level("the-shaft", "The Shaft"),
    level("footholds", "Footholds"),
    level("trapdoor", "Trapdoor"),
    level("hard-case", "Hard Case"),
    level("chain-gang", "Chain Gang"),
    level("daybreak", "Daybreak"),
    level("hourglass", "Hourglass"),
    level("going-up", "Going Up"),
    level("the-pour", "The Pour"),
    level("grand-finale", "Grand Finale"),
    level("the-boiler", BOSS_NAME),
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
        let Ok(number) = value.trim().parse::<i64>() else {
            let path = std::path::absolute(value).at("--level")?;
            return Ok(Self::File(path.display().to_string()));
        };
        let count = CAMPAIGN.len() as i64;
        if !(1..=count).contains(&number) {
            return Err(Error::at(
                "--level",
                format_args!("the levels are 1 to {count}, and there is no {value}"),
            ));
        }
        Ok(Self::Campaign(number as usize - 1))
    }

    pub fn path(&self) -> String {
        match self {
            Self::Campaign(index) => format!("levels/{}.tmx", CAMPAIGN[*index].file),
            Self::File(path) => path.clone(),
        }
    }

    pub fn title(&self) -> &str {
        match self {
            Self::Campaign(index) => CAMPAIGN[*index].title,
            Self::File(path) => std::path::Path::new(path)
                .file_stem()
                .and_then(|stem| stem.to_str())
                .unwrap_or_default(),
        }
    }
}
