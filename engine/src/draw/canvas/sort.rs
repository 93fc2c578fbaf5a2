//! A stable radix sort by depth, which allocates nothing once it has grown.

use super::{instance::Instance, layer::Layer};

const DIGIT_BITS: usize = 11;
const BUCKETS: usize = 1 << DIGIT_BITS;
/// A depth's 32 bits take this many digits.
const DIGITS: usize = 3;
/// Below this many keys, clearing the buckets costs more than comparing.
const MIN_FOR_RADIX: usize = 400;
/// A key has a depth's ordered bits from here up, and an instance's index below.
const DEPTH_SHIFT: usize = 32;

#[derive(Default)]
pub(crate) struct DepthSorter {
    keys: Vec<u64>,
    spare: Vec<u64>,
    sorted: Vec<Instance>,
    /// For a layer of several runs: each instance's state, before and after sorting.
    states: Vec<u32>,
    sorted_states: Vec<u32>,
}

/// Bits that compare as the number does.
fn ordered(depth: f32) -> u32 {
    const SIGN: u32 = 1 << 31;
    // Adding zero turns -0 into 0.
    let bits = (depth + 0.0).to_bits();
    // A negative number has all its bits flipped, and any other only its sign. Every sprite with
    // a depth comes this way, so the sign is spread by a shift and not tested by a branch.
    let all_if_negative = (bits.cast_signed() >> 31).cast_unsigned();
    bits ^ (all_if_negative | SIGN)
}

fn key_of(depth: f32, index: u64) -> u64 {
    (u64::from(ordered(depth)) << DEPTH_SHIFT) | index
}

fn index_of(key: u64) -> usize {
    key as u32 as usize
}

/// One digit of a key's depth, counted from the lowest.
fn digit(key: u64, position: usize) -> usize {
    (key >> (DEPTH_SHIFT + position * DIGIT_BITS)) as usize % BUCKETS
}

/// Turns how many keys each bucket has into where each bucket starts.
fn counts_to_starts(buckets: &mut [u32; BUCKETS]) {
    let mut start = 0;
    for bucket in buckets {
        let count = *bucket;
        *bucket = start;
        start += count;
    }
}

impl DepthSorter {
    /// Sorts the instances between each two of the layer's commands, and cuts its runs anew.
    pub fn sort(&mut self, layer: &mut Layer) {
        if layer.depths.is_empty() {
            return;
        }
        layer.depths.resize(layer.instances.len(), 0.0);
        // They are known by their places.
        layer.backdrops.clear();
        self.sorted.clear();
        self.states.clear();
        self.sorted_states.clear();
        if layer.runs.len() > 1 {
            for (state, range) in layer.runs_in(0..layer.instances.len()) {
                self.states.resize(range.end, state);
            }
        }
        for placed in &layer.commands {
            self.sort_stretch(layer, placed.instances_before);
        }
        self.sort_stretch(layer, layer.instances.len());
        std::mem::swap(&mut layer.instances, &mut self.sorted);
        layer.depths.clear();
        if layer.runs.len() > 1 {
            layer.runs.clear();
            for (index, &state) in self.sorted_states.iter().enumerate() {
                layer.begin_run(index, state);
            }
        }
    }

    /// Adds the layer's next instances, up to `end`, to `sorted`.
    fn sort_stretch(&mut self, layer: &Layer, end: usize) {
        let start = self.sorted.len();
        self.keys.clear();
        // `extend` reserves once, where `push` would check for room with every sprite.
        let indexed = layer.depths[start..end].iter().zip(start as u64..);
        self.keys
            .extend(indexed.map(|(&depth, index)| key_of(depth, index)));
        self.sort_keys();
        let in_order = self.keys.iter().map(|&key| layer.instances[index_of(key)]);
        self.sorted.extend(in_order);
        if !self.states.is_empty() {
            let in_order = self.keys.iter().map(|&key| self.states[index_of(key)]);
            self.sorted_states.extend(in_order);
        }
    }

    fn sort_keys(&mut self) {
        if self.keys.len() < MIN_FOR_RADIX {
            self.keys.sort_unstable();
            return;
        }
        let mut counts = [[0u32; BUCKETS]; DIGITS];
        for &key in &self.keys {
            for (position, buckets) in counts.iter_mut().enumerate() {
                buckets[digit(key, position)] += 1;
            }
        }
        self.spare.resize(self.keys.len(), 0);
        for (position, buckets) in counts.iter_mut().enumerate() {
            let like_the_first = buckets[digit(self.keys[0], position)] as usize;
            if like_the_first == self.keys.len() {
                // This digit is the same in every key.
                continue;
            }
            counts_to_starts(buckets);
            let spare = self.spare.as_mut_slice();
            for &key in &self.keys {
                let place = &mut buckets[digit(key, position)];
                spare[*place as usize] = key;
                *place += 1;
            }
            std::mem::swap(&mut self.keys, &mut self.spare);
        }
    }
}
