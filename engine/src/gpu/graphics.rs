//! Keeps a working [`Display`] for the window: at first, after a loss, and when an adapter turns out not to work.

use super::display::Display;
use crate::{
    base::error::{Error, Result},
    draw::Resources,
    gpu::adapters::{self, Avoid, Failure, Opened, Window},
    os,
};
use std::{cell::RefCell, rc::Rc, sync::Arc, time::Duration};
use web_time::Instant;

/// A GPU that was lost may take a while to come back.
const TRY_FOR: Duration = Duration::from_secs(10);
/// For this long, the game waits for it sooner than draw in software for the rest of the run.
const INSIST_ON_HARDWARE_FOR: Duration = Duration::from_secs(5);
/// An adapter that has presented this many frames is known to work.
const PROVEN_AFTER: u64 = 60;
/// One that fails this often in a row before that is given up.
const MAX_STRIKES: u32 = 2;

/// The loss of a display that had presented.
struct Loss {
    at: Instant,
    was_hardware: bool,
}

/// Where a device arrives once it has been opened.
type Arrival = Rc<RefCell<Option<Result<Opened>>>>;

#[derive(Default)]
pub(crate) struct Graphics {
    pub display: Option<Display>,
    opening: Option<Arrival>,
    failed: Vec<Failure>,
    strikes: u32,
    loss: Option<Loss>,
}

impl Graphics {
    /// Opens a display if there is none that works. In a browser that takes several frames. True
    /// if there is a new one.
    pub fn maintain(&mut self, window: Arc<dyn Window>, resources: &Resources) -> Result<bool> {
        if let Some(fault) = self.display.as_ref().and_then(Display::fault) {
            self.give_up_display(fault);
        }
        if self.display.is_some() {
            return Ok(false);
        }
        if self.loss.is_some() && os::is_context_lost() {
            // The page says so, and the browser gives it back when it sees fit.
            self.loss = Some(Loss {
                at: Instant::now(),
                was_hardware: false,
            });
            return Ok(false);
        }
        let Some(opened) = self.poll_opening(&window) else {
            return Ok(false);
        };
        match opened {
            Ok(opened) => {
                let adapter = adapters::name_of(&opened.device.adapter);
                match Display::new(opened, resources) {
                    Ok(display) => self.display = Some(display),
                    Err(cause) => self.strike(Failure { adapter, cause }),
                }
            }
            Err(_) if self.may_come_back() => self.failed.clear(),
            Err(error) => return Err(error),
        }
        Ok(self.display.is_some())
    }

    fn may_come_back(&self) -> bool {
        self.loss
            .as_ref()
            .is_some_and(|loss| loss.at.elapsed() < TRY_FOR)
    }

    fn insists_on_hardware(&self) -> bool {
        self.loss
            .as_ref()
            .is_some_and(|loss| loss.was_hardware && loss.at.elapsed() < INSIST_ON_HARDWARE_FOR)
    }

    fn poll_opening(&mut self, window: &Arc<dyn Window>) -> Option<Result<Opened>> {
        if self.opening.is_none() {
            self.opening = Some(self.start_opening(window.clone()));
        }
        let arrival = self.opening.as_ref()?;
        let opened = arrival.take()?;
        self.opening = None;
        Some(opened)
    }

    fn start_opening(&self, window: Arc<dyn Window>) -> Arrival {
        let avoid = Avoid {
            failed: self.failed.clone(),
            software: self.insists_on_hardware(),
        };
        let arrival = Arrival::default();
        let slot = arrival.clone();
        os::spawn(async move {
            let opened = adapters::open(Some(&window), &avoid).await;
            *slot.borrow_mut() = Some(opened);
        });
        arrival
    }

    fn give_up_display(&mut self, fault: Error) {
        let Some(display) = self.display.take() else {
            return;
        };
        let adapter = &display.renderer.device.adapter;
        let name = adapters::name_of(adapter);
        eprintln!("{name}: {fault}. The graphics are opened again.");
        if display.presented > 0 || os::is_context_lost() {
            self.loss = Some(Loss {
                at: Instant::now(),
                was_hardware: !adapters::is_software(adapter),
            });
        }
        let failure = Failure {
            adapter: name,
            cause: fault,
        };
        if display.presented >= PROVEN_AFTER {
            self.strikes = 0;
        } else if display.presented == 0 && !display.renderer.device.is_lost() {
            self.failed.push(failure);
        } else {
            self.strike(failure);
        }
        display.close();
    }

    fn strike(&mut self, failure: Failure) {
        self.strikes += 1;
        if self.strikes >= MAX_STRIKES {
            self.strikes = 0;
            self.failed.push(failure);
        }
    }

    pub fn close(&mut self) {
        if let Some(display) = self.display.take() {
            display.close();
        }
    }
}

impl Drop for Graphics {
    fn drop(&mut self) {
        self.close();
    }
}
