//! A message for the player.

use std::fmt;

/// Plain words for the screen, and perhaps a cause that only the console and tests get.
#[derive(Clone, PartialEq)]
pub(crate) struct Notice {
    pub words: String,
    detail: Option<String>,
}

impl Notice {
    pub fn with_detail(words: String, detail: impl fmt::Display) -> Self {
        Self {
            words,
            detail: Some(detail.to_string()),
        }
    }
}

impl From<String> for Notice {
    fn from(words: String) -> Self {
        Self {
            words,
            detail: None,
        }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.detail {
            Some(detail) => write!(f, "{} ({detail})", self.words),
            None => f.write_str(&self.words),
        }
    }
}
