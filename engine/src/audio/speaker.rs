//! Where the mixer runs: on a thread of its own, or in a browser on the game's.

use super::mixer::{Mixer, Order};
#[cfg(not(target_arch = "wasm32"))]
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SendError, Sender};

/// The mixer on a thread of its own, since opening a device can block.
#[cfg(not(target_arch = "wasm32"))]
pub(super) struct Speaker {
    orders: Sender<Order>,
}

#[cfg(not(target_arch = "wasm32"))]
impl Speaker {
    pub fn start() -> Self {
        let (orders, inbox) = mpsc::channel();
        let thread = std::thread::Builder::new().name("shortfuse audio".into());
        // If no thread can be had, orders go nowhere and the game is silent.
        let _ = thread.spawn(move || Self::run_mixer(&inbox));
        Self { orders }
    }

    fn run_mixer(inbox: &Receiver<Order>) {
        let mut mixer = Mixer::new();
        loop {
            match inbox.recv_timeout(super::mixer::CHECK_EVERY / 2) {
                Ok(order) => mixer.obey(order),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            mixer.maintain();
        }
    }

    pub fn send(&mut self, order: Order) {
        // If the thread died with its device, a new one starts over.
        if let Err(SendError(order)) = self.orders.send(order) {
            *self = Self::start();
            // If that one is gone too, the order is lost.
            let _ = self.orders.send(order);
        }
    }

    /// Its thread looks after the device.
    pub fn maintain(&mut self) {}
}

#[cfg(target_arch = "wasm32")]
pub(super) struct Speaker {
    mixer: Mixer<super::output::Output>,
}

#[cfg(target_arch = "wasm32")]
impl Speaker {
    pub fn start() -> Self {
        Self {
            mixer: Mixer::new(),
        }
    }

    pub fn send(&mut self, order: Order) {
        self.mixer.obey(order);
    }

    pub fn maintain(&mut self) {
        self.mixer.maintain();
    }
}
