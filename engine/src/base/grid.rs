//! A sparse, endless grid whose copies share their memory.

use crate::base::geometry::Area;
use glam::IVec2;
use std::{collections::BTreeMap, sync::Arc};

/// Cells along a chunk's side.
pub(crate) const CHUNK: i32 = 32;
/// Chunks along a page's side.
const CHUNKS: i32 = 16;
/// Cells along a page's side.
pub(crate) const PAGE: i32 = CHUNK * CHUNKS;

pub(crate) type Chunk<T> = [T; (CHUNK * CHUNK) as usize];
pub(crate) type Page<T> = [Option<Arc<Chunk<T>>>; (CHUNKS * CHUNKS) as usize];

/// Pages sort by row, then column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct PageKey {
    row: i32,
    column: i32,
}

impl PageKey {
    #[inline]
    fn of(cell: IVec2) -> Self {
        Self {
            row: cell.y.div_euclid(PAGE),
            column: cell.x.div_euclid(PAGE),
        }
    }

    #[inline]
    fn first_cell(self) -> IVec2 {
        IVec2::new(self.column, self.row) * PAGE
    }
}

type Pages<T> = BTreeMap<PageKey, Arc<Page<T>>>;

/// An endless grid in which every cell starts as `T::default()`.
///
/// Memory goes only to the chunks of 32x32 cells that were written. A clone costs nothing and
/// shares every chunk until one side edits it. That makes checkpoints cheap, and it is how the
/// picture and physics follow a grid: each keeps a clone, and looks only at the chunks that
/// are no longer shared.
///
/// ```
/// # use shortfuse::prelude::*;
/// let mut grid = Grid::default();
/// let before = grid.clone();
/// grid.set(ivec2(-3, 900), 7u8);
/// assert_eq!(grid.get(ivec2(-3, 900)), 7);
/// assert_eq!(before.get(ivec2(-3, 900)), 0);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Grid<T> {
    pages: Arc<Pages<T>>,
    bounds: Area,
}

#[inline]
fn chunk_index(cell: IVec2) -> usize {
    let row = cell.y.rem_euclid(PAGE) / CHUNK;
    let column = cell.x.rem_euclid(PAGE) / CHUNK;
    (row * CHUNKS + column) as usize
}

fn cell_index(cell: IVec2) -> usize {
    (cell.y.rem_euclid(CHUNK) * CHUNK + cell.x.rem_euclid(CHUNK)) as usize
}

/// The cells of the chunk with this index, in the page whose first cell is `corner`.
fn chunk_area(corner: IVec2, index: usize) -> Area {
    let place = IVec2::new(index as i32 % CHUNKS, index as i32 / CHUNKS);
    Area::at(corner + place * CHUNK, IVec2::splat(CHUNK))
}

impl<T: Copy + Default + PartialEq> Grid<T> {
    /// What the cell holds.
    #[inline]
    pub fn get(&self, cell: IVec2) -> T {
        match self.chunk(cell) {
            Some(chunk) => chunk[cell_index(cell)],
            None => T::default(),
        }
    }

    /// The chunk that holds this cell.
    #[inline]
    pub(crate) fn chunk(&self, cell: IVec2) -> Option<&Chunk<T>> {
        let page = self.pages.get(&PageKey::of(cell))?;
        page[chunk_index(cell)].as_deref()
    }

    /// Writes a cell. Cells outside [`Area::ALL`] are ignored.
    pub fn set(&mut self, cell: IVec2, value: T) {
        if Area::ALL.contains(cell) && self.get(cell) != value {
            self.chunk_mut(cell)[cell_index(cell)] = value;
            self.bounds = self.bounds.union(Area::at(cell, IVec2::ONE));
        }
    }

    /// Writes every cell of an area, much faster than one by one.
    pub fn fill(&mut self, area: Area, mut value_of: impl FnMut(IVec2) -> T) {
        let area = area.intersection(Area::ALL);
        let side = IVec2::splat(CHUNK);
        let chunks = Area {
            min: area.min.div_euclid(side),
            max: (area.max + side - 1).div_euclid(side),
        };
        for corner in chunks.cells().map(|chunk| chunk * CHUNK) {
            let old = self.chunk(corner).copied().unwrap_or([T::default(); _]);
            let mut new = old;
            let part = Area::at(corner, side).intersection(area);
            for y in part.min.y..part.max.y {
                for x in part.min.x..part.max.x {
                    let cell = IVec2::new(x, y);
                    new[cell_index(cell)] = value_of(cell);
                }
            }
            if new != old {
                *self.chunk_mut(corner) = new;
                self.bounds = self.bounds.union(part);
            }
        }
    }

    fn chunk_mut(&mut self, cell: IVec2) -> &mut Chunk<T> {
        let pages = Arc::make_mut(&mut self.pages);
        let page = pages
            .entry(PageKey::of(cell))
            .or_insert_with(|| Arc::new([const { None }; _]));
        let chunk = &mut Arc::make_mut(page)[chunk_index(cell)];
        Arc::make_mut(chunk.get_or_insert_with(|| Arc::new([T::default(); _])))
    }

    /// An area that holds every cell that was ever written.
    pub fn bounds(&self) -> Area {
        self.bounds
    }

    /// The cells in an area that don't hold the default, chunk by chunk.
    pub fn filled(&self, area: Area) -> impl Iterator<Item = (IVec2, T)> {
        let chunks = self
            .pages(area)
            .flat_map(|(corner, page)| written_chunks(corner, page));
        chunks
            .flat_map(move |(part, chunk)| {
                part.intersection(area)
                    .cells()
                    .map(|cell| (cell, chunk[cell_index(cell)]))
            })
            .filter(|(_, value)| *value != T::default())
    }

    /// The page that starts at this cell.
    pub(crate) fn page(&self, first_cell: IVec2) -> Option<&Arc<Page<T>>> {
        self.pages.get(&PageKey::of(first_cell))
    }

    /// The pages that reach into an area, each with its first cell.
    pub(crate) fn pages(&self, area: Area) -> impl Iterator<Item = (IVec2, &Arc<Page<T>>)> {
        let pages = self
            .pages
            .iter()
            .map(|(key, page)| (key.first_cell(), page));
        pages.filter(move |(corner, _)| {
            let cells = Area::at(*corner, IVec2::splat(PAGE));
            !cells.intersection(area).is_empty()
        })
    }

    /// Calls `changed` with a tight area for each chunk that differs from an earlier clone.
    pub fn changes_since(&self, earlier: &Self, mut changed: impl FnMut(Area)) {
        if Arc::ptr_eq(&self.pages, &earlier.pages) {
            return;
        }
        let gone = earlier
            .pages
            .keys()
            .filter(|key| !self.pages.contains_key(key));
        for key in self.pages.keys().chain(gone) {
            page_changes(
                key.first_cell(),
                earlier.pages.get(key),
                self.pages.get(key),
                |area, _| changed(area),
            );
        }
    }
}

/// The chunks that a page has, each with its cells.
fn written_chunks<T>(corner: IVec2, page: &Page<T>) -> impl Iterator<Item = (Area, &Chunk<T>)> {
    page.iter().enumerate().filter_map(move |(index, chunk)| {
        let chunk = chunk.as_deref()?;
        Some((chunk_area(corner, index), chunk))
    })
}

/// Calls `changed` for each chunk in which two pages differ, with the cells that hold the
/// difference and with the new chunk from the first of those cells on.
pub(crate) fn page_changes<T: Copy + Default + PartialEq>(
    corner: IVec2,
    old: Option<&Arc<Page<T>>>,
    new: Option<&Arc<Page<T>>>,
    mut changed: impl FnMut(Area, &[T]),
) {
    if old.map(Arc::as_ptr) == new.map(Arc::as_ptr) {
        return;
    }
    let blank: Chunk<T> = [T::default(); _];
    for index in 0..(CHUNKS * CHUNKS) as usize {
        let old = old
            .and_then(|page| page[index].as_deref())
            .unwrap_or(&blank);
        let new = new
            .and_then(|page| page[index].as_deref())
            .unwrap_or(&blank);
        if std::ptr::eq(old, new) {
            continue;
        }
        let area = difference(chunk_area(corner, index).min, old, new);
        if !area.is_empty() {
            changed(area, &new[cell_index(area.min)..]);
        }
    }
}

/// The smallest area that holds every difference between two chunks that start at `corner`.
fn difference<T: PartialEq>(corner: IVec2, old: &Chunk<T>, new: &Chunk<T>) -> Area {
    let differs = |(old, new): (&T, &T)| old != new;
    let (old_rows, _) = old.as_chunks::<{ CHUNK as usize }>();
    let (new_rows, _) = new.as_chunks::<{ CHUNK as usize }>();
    let mut area = Area::default();
    for (y, (old, new)) in old_rows.iter().zip(new_rows).enumerate() {
        let Some(left) = old.iter().zip(new).position(differs) else {
            continue;
        };
        let right = old.iter().zip(new).rposition(differs).unwrap_or(left);
        let start = corner + IVec2::new(left as i32, y as i32);
        let width = (right - left) as i32 + 1;
        area = area.union(Area::at(start, IVec2::new(width, 1)));
    }
    area
}
