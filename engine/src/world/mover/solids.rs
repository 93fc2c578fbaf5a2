//! Finds the boxes near a mover, among thousands.

use crate::{base::geometry::Rect, world::neighbors::Neighbors};

/// The boxes of one size class, by their middles. A few huge ones would otherwise widen every search.
#[derive(Clone, Debug)]
struct Class {
    /// Its boxes reach at most this far from their middles, and over a quarter of it.
    reach: f32,
    indices: Vec<usize>,
    middles: Neighbors,
}

/// Solid boxes that are sorted by their place, so that a [`Mover`](super::Mover) tests only those near it.
/// Fill it anew when one has moved.
///
/// ```
/// # use shortfuse::prelude::*;
/// let mut crates = Solids::default();
/// crates.fill((0..5000).map(|index| Rect::new(index as f32 * 20.0, 0.0, 16.0, 16.0)));
/// let mut hero = Mover::new(vec2(48.0, -20.0), vec2(10.0, 14.0));
/// hero.velocity.y = 100.0;
/// hero.travel(&crates, 1.0);
/// assert_eq!(hero.ground.map(|hit| hit.obstacle), Some(Obstacle::Solid(2)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solids {
    rects: Vec<Rect>,
    classes: Vec<Class>,
}

/// The least power of four that a box reaches no further than.
fn reach_of(rect: Rect) -> f32 {
    // Tiny boxes needn't be told apart.
    let mut reach = 1.0 / 64.0;
    while reach < rect.size().length() / 2.0 {
        reach *= 4.0;
    }
    reach
}

impl Solids {
    /// Replaces its boxes. Each is known by its place among these. One that is no number or has no end is left out.
    pub fn fill(&mut self, rects: impl IntoIterator<Item = Rect>) {
        self.rects.clear();
        self.rects.extend(rects);
        for class in &mut self.classes {
            class.indices.clear();
        }
        for (index, &rect) in self.rects.iter().enumerate() {
            let reach = reach_of(rect);
            match self.classes.iter_mut().find(|class| class.reach == reach) {
                Some(class) => class.indices.push(index),
                None => self.classes.push(Class {
                    reach,
                    indices: vec![index],
                    middles: Neighbors::new(reach),
                }),
            }
        }
        self.classes.retain(|class| !class.indices.is_empty());
        // So that the order of a search doesn't depend on earlier fills.
        self.classes.sort_by(|a, b| a.reach.total_cmp(&b.reach));
        for class in &mut self.classes {
            let middles = class
                .indices
                .iter()
                .map(|&index| self.rects[index].center());
            class.middles.fill(middles);
        }
    }

    /// The boxes that overlap this one, each with its index, in an order that every run repeats.
    pub fn overlapping(&self, area: Rect) -> impl Iterator<Item = (usize, Rect)> {
        let radius = area.size().length() / 2.0;
        let near = self.classes.iter().flat_map(move |class| {
            let middles = class.middles.within(area.center(), radius + class.reach);
            middles.map(|(index, _)| class.indices[index])
        });
        near.map(|index| (index, self.rects[index]))
            .filter(move |(_, rect)| rect.overlaps(area))
    }
}
