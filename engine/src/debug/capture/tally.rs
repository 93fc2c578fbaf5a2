//! Adds a frame's spans and passes up by their names.

use crate::base::profiler::{Frame, Name};

/// All that a scope, or a pass on the GPU, did in one frame.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub name: Name,
    /// A pass's are draw calls.
    pub calls: u32,
    /// NaN for a pass that wasn't timed.
    pub own_ms: f32,
    pub total_ms: f32,
    pub allocations: f32,
    pub allocated_bytes: f32,
    pub pixels: f32,
    pub area: f32,
    pub is_pass: bool,
    /// Whether it runs within ticks, of which a frame can have any number.
    pub is_ticked: bool,
}

fn item_for(items: &mut Vec<Item>, name: Name) -> &mut Item {
    let known = items.iter().rposition(|item| item.name == name);
    let index = known.unwrap_or(items.len());
    if known.is_none() {
        items.push(Item {
            name,
            calls: 0,
            own_ms: 0.0,
            total_ms: 0.0,
            allocations: 0.0,
            allocated_bytes: 0.0,
            pixels: 0.0,
            area: 0.0,
            is_pass: false,
            is_ticked: false,
        });
    }
    &mut items[index]
}

pub(super) fn tally(frame: &Frame) -> Vec<Item> {
    let mut items = Vec::with_capacity(32);
    let mut outside_ms = frame.head.ms as f32;
    for (index, span) in frame.spans.iter().enumerate() {
        let item = item_for(&mut items, span.name);
        item.calls += 1;
        // A scope that never ended has only its inner ones' time taken from it.
        item.own_ms += span.own_ms.max(0.0);
        item.allocations += span.allocations as f32;
        item.allocated_bytes += span.allocated_bytes as f32;
        item.is_ticked |= frame.lineage(index).any(|span| span.name == Name::UPDATE);
        let mut outer_spans = frame.lineage(index).skip(1);
        if outer_spans.all(|outer| outer.name != span.name) {
            item.total_ms += span.ms;
        }
        outside_ms -= span.own_ms.max(0.0);
    }
    let outside = item_for(&mut items, Name::OUTSIDE);
    outside.calls = 1;
    outside.own_ms = outside_ms.max(0.0);
    outside.total_ms = outside.own_ms;
    for pass in &frame.passes {
        let item = item_for(&mut items, pass.name);
        item.is_pass = true;
        item.calls += pass.draw_calls;
        item.own_ms += pass.ms;
        item.pixels += pass.pixels;
        item.area += pass.area;
    }
    items
}
