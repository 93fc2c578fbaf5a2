//! Replays: a run as text, one event a line. `docs/replays.md` describes the format.

mod lines;
mod parse;
mod player;
mod recorder;
mod recording;
mod tape;

pub(crate) use parse::Replay;
pub(crate) use player::Player;
pub(crate) use recorder::Recorder;
pub use recording::{Playback, Recording};
pub(crate) use tape::Tape;

/// The first word of a recording, followed by [`VERSION`].
const MAGIC: &str = "shortfuse-replay";
const VERSION: u32 = 2;
/// Ticks from one hash of the state to the next.
const HASH_EVERY: u64 = 30;
