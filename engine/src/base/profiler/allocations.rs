//! Counts this thread's allocations, with the cargo feature `allocations`.

use std::cell::Cell;
use tracking_allocator::{AllocationGroupId, AllocationRegistry, AllocationTracker, Allocator};

#[global_allocator]
static ALLOCATOR: Allocator<std::alloc::System> = Allocator::system();

// An allocator has no way to anyone but through a static.
thread_local! {
    static COUNT_AND_BYTES: Cell<(u32, u32)> = const { Cell::new((0, 0)) };
}

struct Tracker;

impl AllocationTracker for Tracker {
    fn allocated(&self, _: usize, size: usize, _: usize, _: AllocationGroupId) {
        let size = u32::try_from(size).unwrap_or(u32::MAX);
        let (count, bytes) = COUNT_AND_BYTES.get();
        COUNT_AND_BYTES.set((count.saturating_add(1), bytes.saturating_add(size)));
    }

    fn deallocated(
        &self,
        _: usize,
        _: usize,
        _: usize,
        _: AllocationGroupId,
        _: AllocationGroupId,
    ) {
    }
}

pub(super) fn start_counting() {
    // It fails if another game in this process has done it.
    let _ = AllocationRegistry::set_global_tracker(Tracker);
    AllocationRegistry::enable_tracking();
}

/// How many there were since the last call, and their bytes.
pub(super) fn take() -> (u32, u32) {
    COUNT_AND_BYTES.take()
}
