//! A stable radix sort by depth, which allocates nothing once it has grown.

use super::list::{Instance, Layer};

const DIGIT_BITS: usize = 11;
const BUCKETS: usize = 1 << DIGIT_BITS;
/// Below this, clearing the buckets costs more than comparing.
const FEW: usize = 400;

#[derive(Default)]
pub(crate) struct DepthSorter {
    /// A depth's ordered bits above an index.
    keys: Vec<u64>,
    spare: Vec<u64>,
    sorted: Vec<Instance>,
}

/// Bits that compare as the number does.
fn ordered(depth: f32) -> u32 {
    // Adding zero turns -0 into 0.
    let bits = (depth + 0.0).to_bits();
    bits ^ ((bits.cast_signed() >> 31).cast_unsigned() | 1 << 31)
}

impl DepthSorter {
    /// Sorts each run of instances between the layer's commands.
    pub fn sort(&mut self, layer: &mut Layer) {
        if layer.depths.is_empty() {
            return;
        }
        layer.depths.resize(layer.instances.len(), 0.0);
        self.sorted.clear();
        for end in layer
            .commands
            .iter()
            .map(|(before, _)| *before)
            .chain([layer.instances.len()])
        {
            let start = self.sorted.len();
            self.keys.clear();
            let indexed = layer.depths[start..end].iter().zip(start as u64..);
            self.keys
                .extend(indexed.map(|(&depth, index)| u64::from(ordered(depth)) << 32 | index));
            self.sort_keys();
            self.sorted.extend(
                self.keys
                    .iter()
                    .map(|&key| layer.instances[key as u32 as usize]),
            );
        }
        std::mem::swap(&mut layer.instances, &mut self.sorted);
        layer.depths.clear();
    }

    fn sort_keys(&mut self) {
        if self.keys.len() < FEW {
            return self.keys.sort_unstable();
        }
        let digit = |key: u64, pass: usize| (key >> (32 + pass * DIGIT_BITS)) as usize % BUCKETS;
        let mut counts = [[0u32; BUCKETS]; 3];
        for &key in &self.keys {
            (0..3).for_each(|pass| counts[pass][digit(key, pass)] += 1);
        }
        self.spare.resize(self.keys.len(), 0);
        for (pass, places) in counts.iter_mut().enumerate() {
            if places[digit(self.keys[0], pass)] as usize == self.keys.len() {
                continue;
            }
            places
                .iter_mut()
                .fold(0, |start, place| start + std::mem::replace(place, start));
            let spare = self.spare.as_mut_slice();
            for &key in &self.keys {
                let place = &mut places[digit(key, pass)];
                spare[*place as usize] = key;
                *place += 1;
            }
            std::mem::swap(&mut self.keys, &mut self.spare);
        }
    }
}
