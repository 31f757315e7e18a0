//! Maps of the distance from every cell to the nearest of many sources.

use std::{array, ops::Add};

use crate::{Connectivity, Grid, Mask, search};

/// The distance of a cell that no source reaches.
pub const UNREACHED: u32 = u32::MAX;

/// The number of orthogonal steps from each cell to the nearest of `sources`.
///
/// ```
/// use grid_core::prelude::*;
///
/// // How far can one get from all the monsters?
/// let map: Grid<u8> = "M...\n....\n.M..".parse()?;
/// let safety = distance::manhattan(&map.mask(|&cell| cell == b'M'));
/// assert_eq!(safety.to_string(), "0123\n1123\n1012\n");
/// # Ok::<(), GridError>(())
/// ```
///
/// # Panics
/// If a side is longer than 2²⁹ cells.
///
/// # Complexity
/// O(cells) time, in a sweep up and a sweep down that both take several cells an instruction.
pub fn manhattan(sources: &Mask) -> Grid<u32> {
    map(sources, Connectivity::Four)
}

/// The number of a king's steps from each cell to the nearest of `sources`.
///
/// ```
/// # use grid_core::prelude::*;
/// // When does a fire that also spreads diagonally reach each cell?
/// let fire = Mask::from_points(Size::square(3), [Point::new(0, 0)]);
/// assert_eq!(distance::chebyshev(&fire).to_string(), "012\n112\n222\n");
/// ```
///
/// # Panics
/// If a side is longer than 2²⁹ cells.
///
/// # Complexity
/// That of [`manhattan`].
pub fn chebyshev(sources: &Mask) -> Grid<u32> {
    map(sources, Connectivity::Eight)
}

/// The fewest steps from each cell to one of `sources` that enter none of `walls`.
///
/// ```
/// # use grid_core::prelude::*;
/// // When does the last orange rot, if the rot cannot cross a gap?
/// let oranges: Grid<u8> = "Ro.\n.oo\noo.".parse()?;
/// let [rotten, gaps] = [b'R', b'.'].map(|kind| oranges.mask(|&cell| cell == kind));
/// let minutes = distance::round_walls(&rotten, &gaps, Connectivity::Four);
/// assert_eq!(oranges.find_all(b'o').map(|cell| minutes[cell]).max(), Some(4));
/// assert_eq!(minutes[(0, 2)], distance::UNREACHED);
/// # Ok::<(), GridError>(())
/// ```
///
/// # Panics
/// If the masks' sizes differ.
///
/// # Complexity
/// O(cells) time, by [`search::bfs`].
#[track_caller]
pub fn round_walls(sources: &Mask, walls: &Mask, connectivity: Connectivity) -> Grid<u32> {
    let size = sources.size();
    let closed = walls.union(sources);
    let mut distances = Grid::filled(size, UNREACHED);
    let steps = |from, next: &mut search::Steps<_>| {
        distances[from] = next.cost_so_far() as u32;
        next.extend(
            size.neighbours(from, connectivity.offsets()).filter(|&to| !closed.contains(to)),
        );
    };
    search::bfs(size, sources.points(), steps, |_| false);
    distances
}

/// A distance while a map is made. The narrower it is, the more cells an instruction takes.
trait Lane: Copy + Ord + Add<Output = Self> + From<i16> + Into<i32> {
    /// Further than any cell, with room to add a side.
    const FAR: Self;

    /// A distance from [`WITHIN_BYTE`].
    fn widen(distance: i16) -> Self {
        distance.into()
    }
}

impl Lane for i16 {
    const FAR: Self = 1 << 14;
}

impl Lane for i32 {
    const FAR: Self = 1 << 30;

    fn widen(distance: i16) -> Self {
        if distance == i16::FAR { Self::FAR } else { distance.into() }
    }
}

fn map(sources: &Mask, steps: Connectivity) -> Grid<u32> {
    let size = sources.size();
    let side = size.rows().max(size.columns());
    assert!(side <= 1 << 29, "a side is too long");
    if sources.is_empty() {
        Grid::filled(size, UNREACHED)
    } else if side < 1 << 13 {
        sweep::<i16>(sources, steps)
    } else {
        sweep::<i32>(sources, steps)
    }
}

/// A shortest way from a source runs along its row, and then only up or only down.
fn sweep<T: Lane>(sources: &Mask, steps: Connectivity) -> Grid<u32> {
    let size = sources.size();
    let columns = size.columns();
    let mut old = Vec::new();
    let mut slant = |front: &mut [T]| {
        if steps == Connectivity::Eight {
            front[..columns].clone_into(&mut old);
            lower(&mut front[1..columns], &old);
            lower(front, &old[1..]);
        }
    };
    let mut front = vec![T::FAR; columns.next_multiple_of(8)];
    let mut from_right = vec![T::FAR; front.len() / 8];
    let mut bytes = vec![0; sources.stride() * 8];
    let mut from_below = Vec::with_capacity(size.area());
    for words in sources.rows().rev() {
        slant(&mut front);
        front.iter_mut().for_each(|distance| *distance = *distance + 1.into());
        if words.iter().any(|&word| word != 0) {
            for (eight, word) in bytes.chunks_exact_mut(8).zip(words) {
                eight.copy_from_slice(&word.to_le_bytes());
            }
            lower_to_row(&mut front, &bytes, &mut from_right);
        }
        from_below.extend_from_slice(&front[..columns]);
    }
    let mut cells = Vec::with_capacity(size.area());
    for row in from_below.chunks_exact(columns).rev() {
        slant(&mut front);
        cells.extend(front.iter_mut().zip(row).map(|(distance, &below)| {
            *distance = below.min(*distance + 1.into());
            (*distance).into() as u32
        }));
    }
    Grid::from_parts(size, cells)
}

fn lower<T: Lane>(distances: &mut [T], bounds: &[T]) {
    for (distance, &bound) in distances.iter_mut().zip(bounds) {
        *distance = bound.min(*distance);
    }
}

/// For eight cells whose sources are the bits of the index, the distance to the nearest of those.
static WITHIN_BYTE: [[i16; 8]; 256] = {
    let mut table = [[i16::FAR; 8]; 256];
    let mut index = 0;
    while index < 256 * 64 {
        let [byte, cell, source] = [index / 64, index / 8 % 8, index % 8];
        let gap = usize::abs_diff(cell, source) as i16;
        if (byte >> source) & 1 == 1 && gap < table[byte][cell] {
            table[byte][cell] = gap;
        }
        index += 1;
    }
    table
};

/// Lowers `front` to the distances along a row whose sources are `bytes`, eight cells at a time.
fn lower_to_row<T: Lane>(front: &mut [T], bytes: &[u8], from_right: &mut [T]) {
    let within = |byte: u8, at: usize| T::widen(WITHIN_BYTE[usize::from(byte)][at]);
    let mut right = T::FAR;
    for (slot, &byte) in from_right.iter_mut().zip(bytes).rev() {
        *slot = right;
        right = within(byte, 0).min(right + 8.into());
    }
    let mut left = T::FAR;
    for ((cells, &right), &byte) in front.chunks_exact_mut(8).zip(&*from_right).zip(bytes) {
        let nearest: [T; 8] = array::from_fn(|at| {
            let outside = T::min(left + (at as i16 + 1).into(), right + (8 - at as i16).into());
            cells[at].min(within(byte, at)).min(outside)
        });
        cells.copy_from_slice(&nearest);
        left = within(byte, 7).min(left + 8.into());
    }
}
