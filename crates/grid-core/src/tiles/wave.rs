use std::{collections::VecDeque, iter, mem};

use super::{
    TileGrid,
    patch::Patch,
    tile::{SIDE, Tile},
};
use crate::{Direction, Point};

/// Tiles flooded before their spills are delivered. Floods in a batch do not wait for each other,
/// so the processor overlaps them, and their spills fit in one 64-bit mask.
const BATCH: usize = 16;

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
    flooding: VecDeque<usize>,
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
            flooding: VecDeque::new(),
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
        while !flooding.is_empty() {
            let Some(spills) = self.flood_batch(&mut flooding, other) else { return true };
            for spill in ones(self.deliver(spills)) {
                flooding.push_back(self.spills.1[spill] as usize);
            }
        }
        self.flooding = flooding;
        false
    }

    /// Starts a layer, by opening the marked cells that the last one touched.
    #[inline(always)]
    fn pay_for_seeds(&mut self, flooding: &mut VecDeque<usize>) {
        let mut kept = 0;
        for place in 0..self.front.len() {
            let tile = self.front[place] as usize;
            if self.patches[self.slots[tile] as usize].pay_for_seeds() {
                flooding.push_back(tile);
                (self.queued[tile], self.front[kept]) = (true, tile as u32);
                kept += 1;
            } else {
                self.spare.push(mem::replace(&mut self.slots[tile], FINISHED));
            }
        }
        self.front.truncate(kept);
    }

    /// Floods some waiting tiles. Gives the spills that touch new cells as a mask, or `None` on
    /// meeting `other`.
    #[inline(always)]
    fn flood_batch(&mut self, flooding: &mut VecDeque<usize>, other: &Self) -> Option<u64> {
        let (slots, patches, band) =
            (&self.slots[..], &mut self.patches[..], self.grid.band_length());
        let (other_slots, queued) = (&other.slots[..slots.len()], &mut self.queued[..slots.len()]);
        let mut touching = 0;
        for (place, tile) in flooding.drain(..flooding.len().min(BATCH)).enumerate() {
            queued[tile] = false;
            let won = patches[slots[tile] as usize].flood();
            let other_slot = other_slots[tile];
            if other_slot != UNTOUCHED
                && !won.is_within(other.patches[other_slot as usize].unseen())
            {
                return None;
            }
            let around = [tile.wrapping_sub(band), tile + 1, tile + band, tile.wrapping_sub(1)];
            let mut sides = 0;
            for (side, &next) in around.iter().enumerate() {
                let (cells, slot) =
                    (won.spill(Direction::ALL[side]), *slots.get(next).unwrap_or(&FINISHED));
                (self.spills.0[4 * place + side], self.spills.1[4 * place + side]) =
                    (cells, next as u32);
                sides |= u64::from(cells.meets(patches[slot as usize].unseen())) << side;
            }
            touching |= sides << (4 * place);
        }
        Some(touching)
    }

    /// Hands a mask of spills to their tiles, and gives those whose tile now joins the flooding.
    #[inline(always)]
    fn deliver(&mut self, spills: u64) -> u64 {
        let mut waking = 0;
        for spill in ones(spills) {
            let (cells, tile) = (self.spills.0[spill], self.spills.1[spill] as usize);
            let patch = self.patch(tile);
            patch.touch(cells);
            let can_flood = patch.can_flood();
            waking |=
                u64::from(can_flood & !mem::replace(&mut self.queued[tile], can_flood)) << spill;
        }
        waking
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

/// The places of the set bits.
#[inline(always)]
fn ones(mask: u64) -> impl Iterator<Item = usize> {
    let rests = iter::successors(Some(mask), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}
