//! Each sorts the points anew, and counts those within reach of every one.

use crate::bench::{
    self, Args,
    world::{self, REACH},
};
use kiddo::{ImmutableKdTree, SquaredEuclidean};

pub fn with_kiddo(points: &[[f32; 2]]) -> usize {
    let tree = ImmutableKdTree::<f32, 2>::new_from_slice(points).unwrap();
    let near = |point| {
        let query = tree
            .query(point)
            .within::<SquaredEuclidean<f32>>(REACH * REACH);
        query.unsorted().execute().len()
    };
    points.iter().map(near).sum()
}

pub fn with_rstar(points: &[[f32; 2]]) -> usize {
    let tree = rstar::RTree::bulk_load(points.to_vec());
    let near = |&point| tree.locate_within_distance(point, REACH * REACH).count();
    points.iter().map(near).sum()
}

pub fn with_flat_spatial(points: &[[f32; 2]]) -> usize {
    let mut grid = flat_spatial::Grid::new(2 * REACH as i32);
    for &point in points {
        grid.insert(point, ());
    }
    let near = |&point| grid.query_around(point, REACH).count();
    points.iter().map(near).sum()
}

pub fn run(args: &Args, count: fn(&[[f32; 2]]) -> usize) -> ! {
    let points = world::crowd(args.n);
    bench::repeat(args, || count(std::hint::black_box(&points)) as f64)
}
