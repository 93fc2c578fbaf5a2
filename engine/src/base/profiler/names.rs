//! Gives every name in a profile a number, so that frames are plain data.

use super::PHASES;
use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Names past this many all count as [`Name::OTHER`].
const MAX_NAMES: usize = 4096;

/// What a name is the name of.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Scope,
    /// Of a counter, or of something that is drawn.
    Label,
    Shader,
    Pass,
    // The rest are events: scopes that the engine opens when something happens that is rare.
    Load,
    AtlasGrowth,
    ShaderBuild,
    Save,
    Screen,
}

const KINDS: usize = Kind::Screen as usize + 1;

impl Kind {
    pub fn is_event(self) -> bool {
        !matches!(self, Self::Scope | Self::Label | Self::Shader | Self::Pass)
    }

    fn prefix(self) -> &'static str {
        match self {
            Self::Scope | Self::Label => "",
            Self::Shader => "shader: ",
            Self::Pass => "GPU: ",
            Self::Load => "load: ",
            Self::AtlasGrowth => "atlas growth: ",
            Self::ShaderBuild => "shader build: ",
            Self::Save => "save: ",
            Self::Screen => "screen: ",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable, serde::Serialize)]
#[repr(transparent)]
pub(crate) struct Name(u32);

impl Name {
    // The phases come first, in their order.
    pub const UPDATE: Self = Self(0);
    pub const SUBMIT: Self = Self(3);
    pub const WAIT: Self = Self(4);
    pub const PROFILER: Self = Self(5);
    /// The time of a frame that no scope has.
    pub const OUTSIDE: Self = Self(6);
    pub const UPLOAD: Self = Self(7);
    const OTHER: Self = Self(8);

    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// Where in [`PHASES`] it is.
    pub fn phase(self) -> Option<usize> {
        Some(self.index()).filter(|&index| index < PHASES.len())
    }

    /// Whether its time is none of the game's or the engine's own work.
    pub fn is_idle(self) -> bool {
        self == Self::WAIT || self == Self::OUTSIDE
    }
}

#[derive(Clone)]
pub(crate) struct Names {
    /// Each one's kind and label.
    all: Vec<(Kind, Rc<str>)>,
    by_text: [FxHashMap<Rc<str>, Name>; KINDS],
}

impl Default for Names {
    fn default() -> Self {
        let mut names = Self {
            all: Vec::new(),
            by_text: Default::default(),
        };
        let others = ["(outside any scope)", super::UPLOAD, "(other names)"];
        for text in PHASES.into_iter().chain(others) {
            names.of(Kind::Scope, text);
        }
        names
    }
}

impl Names {
    pub fn of(&mut self, kind: Kind, text: &str) -> Name {
        if let Some(&name) = self.by_text[kind as usize].get(text) {
            return name;
        }
        if self.all.len() == MAX_NAMES {
            return Name::OTHER;
        }
        let name = Name(self.all.len() as u32);
        self.all
            .push((kind, format!("{}{text}", kind.prefix()).into()));
        self.by_text[kind as usize].insert(text.into(), name);
        name
    }

    pub fn kind(&self, name: Name) -> Kind {
        self.all[name.index()].0
    }

    /// With its kind, as in `load: hero.png`.
    pub fn label(&self, name: Name) -> &str {
        &self.all[name.index()].1
    }

    /// Without, as in `hero.png`.
    pub fn text(&self, name: Name) -> &str {
        &self.label(name)[self.kind(name).prefix().len()..]
    }

    pub fn all(&self) -> impl Iterator<Item = Name> {
        (0..self.all.len() as u32).map(Name)
    }
}
