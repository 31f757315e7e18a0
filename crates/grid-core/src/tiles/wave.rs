use std::{array, mem};

use super::{
    TileGrid,
    tile::{SIDE, Tile},
};
use crate::{Direction, Point};

/// Tiles flooded before their spills are delivered. Floods in a batch do not wait for each other,
/// so the processor overlaps them.
const BATCH: usize = 32;

/// The cells that can be reached from one start, grown a layer at a time.
pub(super) struct Wave<T> {
    patches: Vec<Patch<T>>,
    band_length: usize,
    /// The patches with open seeds, which this layer has yet to flood.
    flooding: Queue,
    /// The patches with marked seeds, where the next layer starts.
    front: Queue,
    /// Cells touched across the edge of a tile, and the patch they lie in.
    spills: [(T, usize); 4 * BATCH],
}

/// What a wave knows about one tile.
#[derive(Clone, Copy)]
struct Patch<T> {
    /// Cells that cost nothing to enter: the unmarked, and the marked that are paid for.
    open: T,
    /// Cells of the grid that the wave has not touched.
    unseen: T,
    /// Cells touched, but not yet spread from.
    seeds: T,
}

impl<T: Tile> Wave<T> {
    #[inline(always)]
    pub(super) fn new(grid: &TileGrid, start: Point) -> Self {
        let (size, band_length) = (grid.size(), grid.band_length());
        let (empty, full) = (T::from_columns([0; SIDE]), T::from_columns([u16::MAX; SIDE]));
        let last_columns = array::from_fn(|x| if x < size.columns() % SIDE { u16::MAX } else { 0 });
        let mut patches = Vec::with_capacity(grid.tiles().len());
        for (index, band) in grid.tiles().chunks(band_length).enumerate() {
            let rows_outside = ((index + 1) * SIDE).saturating_sub(size.rows());
            let unseen = T::from_columns([u16::MAX >> rows_outside; SIDE]);
            for &marked in band {
                patches.push(Patch {
                    open: full.minus(T::from_columns(marked)),
                    unseen,
                    seeds: empty,
                });
            }
            patches[(index + 1) * band_length - 1].unseen =
                unseen.and(T::from_columns(last_columns));
        }

        let mut seed = [0; SIDE];
        seed[start.column % SIDE] = 1 << (start.row % SIDE);
        let patch = &mut patches[grid.tile_of(start)];
        patch.seeds = T::from_columns(seed);
        patch.unseen = patch.unseen.minus(patch.seeds);
        let (flooding, mut front) = (Queue::new(patches.len()), Queue::new(patches.len()));
        front.push_if(true, grid.tile_of(start));
        Self { patches, band_length, flooding, front, spills: [(empty, 0); 4 * BATCH] }
    }

    #[inline(always)]
    pub(super) fn front_length(&self) -> usize {
        self.front.len()
    }

    /// Floods the next layer, unless it enters a cell that `other` has touched. Says if it did.
    #[inline(always)]
    pub(super) fn advance_meets(&mut self, other: &Self) -> bool {
        let (patches, band) = (&mut self.patches[..], self.band_length);
        let (mut flooding, mut front) = (mem::take(&mut self.front), mem::take(&mut self.flooding));
        for index in flooding.iter() {
            patches[index].open = patches[index].open.or(patches[index].seeds);
        }
        while flooding.len() > 0 {
            let mut spills = 0;
            for _ in 0..flooding.len().min(BATCH) {
                let index = flooding.pop();
                let was_waiting = patches[index].has_marked_seeds();
                let won = patches[index].flood();
                if !won.is_within(other.patches[index].unseen) {
                    return true;
                }
                front.push_if(!was_waiting & patches[index].has_marked_seeds(), index);
                let around =
                    [index.wrapping_sub(band), index + 1, index + band, index.wrapping_sub(1)];
                for (side, &next_index) in around.iter().enumerate() {
                    if let Some(next) = patches.get(next_index) {
                        let cells = won.spill(Direction::ALL[side]);
                        self.spills[spills % (4 * BATCH)] = (cells, next_index);
                        spills += usize::from(cells.meets(next.unseen));
                    }
                }
            }
            for &(cells, index) in &self.spills[..spills] {
                let patch = &mut patches[index];
                let before = *patch;
                patch.touch(cells);
                flooding.push_if(!before.has_open_seeds() & patch.has_open_seeds(), index);
                front.push_if(!before.has_marked_seeds() & patch.has_marked_seeds(), index);
            }
        }
        (self.flooding, self.front) = (flooding, front);
        false
    }
}

impl<T: Tile> Patch<T> {
    #[inline(always)]
    fn has_open_seeds(&self) -> bool {
        self.seeds.meets(self.open)
    }

    #[inline(always)]
    fn has_marked_seeds(&self) -> bool {
        !self.seeds.is_within(self.open)
    }

    #[inline(always)]
    fn touch(&mut self, cells: T) {
        self.seeds = self.seeds.or(cells.and(self.unseen));
        self.unseen = self.unseen.minus(cells);
    }

    /// Spreads the open seeds as far as this tile allows, and returns the cells won.
    #[inline(always)]
    fn flood(&mut self) -> T {
        let mut won = self.seeds.and(self.open);
        let room = self.unseen.and(self.open).or(won);
        while !won.neighbours().and(room).is_within(won) {
            // A spare step costs less than a wrong guess at when the loop ends.
            won = won.grow(room).grow(room).grow(room);
        }
        self.touch(won.neighbours());
        self.seeds = self.seeds.minus(self.open);
        won
    }
}

/// A ring of patch numbers whose push needs no branch. A patch is in it at most once.
#[derive(Default)]
struct Queue {
    slots: Vec<u32>,
    head: usize,
    tail: usize,
}

impl Queue {
    fn new(patches: usize) -> Self {
        Self { slots: vec![0; (patches + 1).next_power_of_two()], head: 0, tail: 0 }
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.tail - self.head
    }

    #[inline(always)]
    fn push_if(&mut self, wanted: bool, patch: usize) {
        let slot = self.slot(self.tail);
        self.slots[slot] = patch as u32;
        self.tail += usize::from(wanted);
    }

    #[inline(always)]
    fn pop(&mut self) -> usize {
        self.head += 1;
        self.slots[self.slot(self.head - 1)] as usize
    }

    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = usize> {
        (self.head..self.tail).map(|place| self.slots[self.slot(place)] as usize)
    }

    #[inline(always)]
    fn slot(&self, place: usize) -> usize {
        place & (self.slots.len() - 1)
    }
}
