use std::mem;

use super::{
    TileGrid,
    patch::Patch,
    queue::Queue,
    tile::{SIDE, Tile},
};
use crate::{Direction, Point};

/// Tiles flooded before their spills are delivered. Floods in a batch do not wait for each other,
/// so the processor overlaps them.
const BATCH: usize = 32;

/// The two patches that stand for every tile ahead of the wave, and every tile behind it.
const UNTOUCHED: u32 = 0;
const FINISHED: u32 = 1;

/// The cells that can be reached from one start, grown a layer at a time.
///
/// Only the tiles at the front have a patch of their own, and a finished tile hands its patch on.
/// The search then works in a few cached kilobytes, however large the grid.
pub(super) struct Wave<'a, T> {
    grid: &'a TileGrid,
    /// For each tile, its place in `patches`.
    slots: Vec<u32>,
    patches: Vec<Patch<T>>,
    spare: Vec<u32>,
    /// The tiles with a patch of their own.
    front: Vec<u32>,
    /// The tiles that this layer has yet to flood.
    flooding: Queue,
    /// For each tile, whether it is in `flooding`.
    queued: Vec<bool>,
    /// Cells touched across the edge of a tile, and the tile they lie in.
    spills: ([T; 4 * BATCH], [u32; 4 * BATCH]),
}

impl<'a, T: Tile> Wave<'a, T> {
    #[inline(always)]
    pub(super) fn new(grid: &'a TileGrid, start: Point) -> Self {
        let (empty, full) = (T::from_columns([0; SIDE]), T::from_columns([u16::MAX; SIDE]));
        let mut patches = Vec::with_capacity(grid.tile_count().min(1 << 12) + 2);
        patches.extend([Patch::new(empty, full), Patch::new(empty, empty)]);
        let mut wave = Self {
            grid,
            slots: vec![UNTOUCHED; grid.tile_count()],
            patches,
            spare: Vec::new(),
            front: Vec::new(),
            flooding: Queue::new(grid.tile_count()),
            queued: vec![false; grid.tile_count()],
            spills: ([empty; 4 * BATCH], [0; 4 * BATCH]),
        };
        let mut seed = [0; SIDE];
        seed[start.column % SIDE] = 1 << (start.row % SIDE);
        wave.patch(grid.tile_of(start)).touch(T::from_columns(seed));
        wave
    }

    #[inline(always)]
    pub(super) fn front_length(&self) -> usize {
        self.front.len()
    }

    /// Floods the next layer, unless it enters a cell that `other` has touched. Says if it did.
    #[inline(always)]
    pub(super) fn advance_meets(&mut self, other: &Self) -> bool {
        // As a local, the queue's ends stay in registers.
        let mut flooding = mem::take(&mut self.flooding);
        self.pay_for_seeds(&mut flooding);
        while flooding.len() > 0 {
            let Some(spills) = self.flood_batch(&mut flooding, other) else { return true };
            for spill in 0..spills {
                let (cells, tile) = (self.spills.0[spill], self.spills.1[spill] as usize);
                let patch = self.patch(tile);
                patch.touch(cells);
                let can_flood = patch.can_flood();
                flooding.push_if(can_flood & !self.queued[tile], tile);
                self.queued[tile] = can_flood;
            }
        }
        self.flooding = flooding;
        false
    }

    /// Starts a layer, by opening the marked cells that the last one touched.
    #[inline(always)]
    fn pay_for_seeds(&mut self, flooding: &mut Queue) {
        let mut kept = 0;
        for place in 0..self.front.len() {
            let tile = self.front[place] as usize;
            if self.patches[self.slots[tile] as usize].pay_for_seeds() {
                flooding.push_if(true, tile);
                (self.queued[tile], self.front[kept]) = (true, tile as u32);
                kept += 1;
            } else {
                self.spare.push(mem::replace(&mut self.slots[tile], FINISHED));
            }
        }
        self.front.truncate(kept);
    }

    /// Floods some waiting tiles and counts their spills, or gives `None` on meeting `other`.
    #[inline(always)]
    fn flood_batch(&mut self, flooding: &mut Queue, other: &Self) -> Option<usize> {
        let (slots, patches, band) =
            (&self.slots[..], &mut self.patches[..], self.grid.band_length());
        let (other_slots, queued) = (&other.slots[..slots.len()], &mut self.queued[..slots.len()]);
        let mut spills = 0;
        for _ in 0..flooding.len().min(BATCH) {
            let tile = flooding.pop();
            queued[tile] = false;
            let won = patches[slots[tile] as usize].flood();
            let other_slot = other_slots[tile];
            if other_slot != UNTOUCHED
                && !won.is_within(other.patches[other_slot as usize].unseen())
            {
                return None;
            }
            let around = [tile.wrapping_sub(band), tile + 1, tile + band, tile.wrapping_sub(1)];
            for (side, &next) in around.iter().enumerate() {
                if let Some(&slot) = slots.get(next) {
                    // Always written, but counted only if it matters: that costs less than a branch.
                    let (cells, place) = (won.spill(Direction::ALL[side]), spills % (4 * BATCH));
                    (self.spills.0[place], self.spills.1[place]) = (cells, next as u32);
                    spills += usize::from(cells.meets(patches[slot as usize].unseen()));
                }
            }
        }
        Some(spills)
    }

    /// The patch of a tile that is not finished, made now if the wave has only just arrived.
    #[inline(always)]
    fn patch(&mut self, tile: usize) -> &mut Patch<T> {
        if self.slots[tile] == UNTOUCHED {
            let (marked, inside) = self.grid.tile(tile);
            let patch = Patch::new(T::from_columns(marked), T::from_columns(inside));
            self.slots[tile] = self.spare.pop().unwrap_or(self.patches.len() as u32);
            match self.patches.get_mut(self.slots[tile] as usize) {
                Some(spare) => *spare = patch,
                None => self.patches.push(patch),
            }
            self.front.push(tile as u32);
        }
        &mut self.patches[self.slots[tile] as usize]
    }
}
