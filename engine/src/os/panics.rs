//! Catches a panic with its message and its place. In a browser none can be caught.

use std::{
    cell::{Cell, RefCell},
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

/// Whether a panic is also printed, as it usually is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Told {
    Aloud,
    Quietly,
}

#[derive(Clone)]
pub(crate) struct Panic {
    /// Its place on the first line, and then its words.
    pub message: String,
    /// Whether the player has seen it.
    pub was_shown: bool,
}

// Only the process's one hook learns a panic's place, and this is how it gets back to the thread.
thread_local! {
    static LATEST: RefCell<String> = const { RefCell::new(String::new()) };
    static TOLD: Cell<Told> = const { Cell::new(Told::Aloud) };
}

impl Panic {
    /// Goes on unwinding.
    pub fn resume(self) -> ! {
        panic::resume_unwind(Box::new(self))
    }
}

pub(crate) fn catch_panic<T>(told: Told, work: impl FnOnce() -> T) -> Result<T, Panic> {
    static HOOK: Once = Once::new();
    if cfg!(target_arch = "wasm32") {
        return Ok(work());
    }
    HOOK.call_once(|| {
        let usual_hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            // A thread that is ending has none.
            let _ = LATEST.try_with(|latest| latest.replace(panic.to_string()));
            if TOLD.get() == Told::Aloud {
                usual_hook(panic);
            }
        }));
    });
    let before = TOLD.replace(told);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    TOLD.set(before);
    outcome.map_err(|payload| match payload.downcast::<Panic>() {
        Ok(resumed) => *resumed,
        Err(_) => Panic {
            message: LATEST.take(),
            was_shown: false,
        },
    })
}
