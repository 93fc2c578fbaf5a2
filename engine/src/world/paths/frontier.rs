//! A queue by cost, for costs that only rise, and never by much at once.

/// More than a step can add to a cost, with its estimate of what is left.
const BUCKETS: usize = 2048;

#[derive(Clone, Debug, Default)]
pub(super) struct Frontier {
    /// By cost, round and round.
    buckets: Vec<Vec<u32>>,
    /// Nothing in it costs less.
    cost: u32,
    count: usize,
}

impl Frontier {
    /// Empties it, for items that cost at least this.
    pub fn begin(&mut self, cost: u32) {
        self.buckets.resize(BUCKETS, Vec::new());
        if self.count > 0 {
            for bucket in &mut self.buckets {
                bucket.clear();
            }
        }
        self.cost = cost;
        self.count = 0;
    }

    #[inline]
    pub fn push(&mut self, cost: u32, item: usize) {
        self.buckets[cost as usize % BUCKETS].push(item as u32);
        self.count += 1;
    }

    /// One of the cheapest, with its cost.
    #[inline]
    pub fn pop(&mut self) -> Option<(u32, usize)> {
        self.count = self.count.checked_sub(1)?;
        loop {
            if let Some(item) = self.buckets[self.cost as usize % BUCKETS].pop() {
                return Some((self.cost, item as usize));
            }
            self.cost += 1;
        }
    }
}
