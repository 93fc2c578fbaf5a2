//! A sort for what is seldom sorted. Each use of the library's own adds kilobytes to a game's download.

use std::cmp::Ordering;

/// The index that belongs at each place.
fn order_of(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..length).collect();
    order.sort_by(|&a, &b| compare(a, b));
    order
}

/// Stable, and one copy of the sort serves every type.
pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut order = order_of(items.len(), &|a, b| compare(&items[a], &items[b]));
    for start in 0..items.len() {
        // Goes round one cycle of the order, and marks each place on it as done.
        let mut place = start;
        while order[place] != start {
            let next = std::mem::replace(&mut order[place], place);
            items.swap(place, next);
            place = next;
        }
        order[place] = place;
    }
}

pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

#[cfg(test)]
mod tests {
    use crate::base::rng::Rng;

    #[test]
    fn it_sorts_as_the_library_does() {
        let mut rng = Rng::new(1);
        for length in 0..200 {
            let mut ours: Vec<_> = (0..length).map(|index| (rng.int(0..20), index)).collect();
            let mut expected = ours.clone();
            expected.sort_by_key(|pair| pair.0);
            super::sort_by_key(&mut ours, |pair| pair.0);
            assert_eq!(ours, expected);
        }
    }
}
