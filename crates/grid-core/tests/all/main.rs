//! Each algorithm against a second, plain one: on every small input, and on seeded larger ones
//! that cross the edges of words and buckets.

mod boards;
mod cell_searches;
mod distances;
mod geometry;
mod grids;
mod jumps;
mod masks;
mod misuse;
mod moving;
mod plane;
mod regions;
mod searches;
mod shapes;
mod sums;
mod time;
mod windows;

use std::{cell::RefCell, panic, sync::Once};

use grid_core::prelude::*;

const BOTH: [Connectivity; 2] = [Connectivity::Four, Connectivity::Eight];

fn size(rows: usize, columns: usize) -> Size {
    Size::new(rows, columns).unwrap()
}

/// Every size up to `most` a side, the empty ones too.
fn sizes(most: usize) -> impl Iterator<Item = Size> {
    Size::square(most + 1).points().map(|point| size(point.row, point.column))
}

/// Every grid of up to `most_cells` cells and 4 a side, with values below `kinds`.
fn every_grid(kinds: usize, most_cells: usize) -> impl Iterator<Item = Grid<usize>> {
    sizes(4).filter(move |size| size.area() <= most_cells).flat_map(move |size| {
        (0..kinds.pow(size.area() as u32)).map(move |code| {
            Grid::from_fn(size, |point| {
                code / kinds.pow(size.index_of(point).unwrap() as u32) % kinds
            })
        })
    })
}

/// Every map of up to 12 cells, and random ones with rows near whole words.
fn maps() -> impl Iterator<Item = Grid<bool>> {
    every_grid(2, 12).map(|grid| grid.map(|&cell| cell == 1)).chain(wide_maps())
}

fn wide_maps() -> impl Iterator<Item = Grid<bool>> {
    let mut random = fastrand::Rng::with_seed(1);
    let columns = [1, 7, 8, 9, 63, 64, 65, 127, 128, 129, 200];
    itertools::iproduct!([1, 2, 9], columns, [0, 1, 10, 41, 59, 90, 99, 100]).map(
        move |(rows, columns, percent)| {
            Grid::from_fn(size(rows, columns), |_| random.u8(0..100) < percent)
        },
    )
}

/// Sides at which a row's words begin and end.
const SIDES: [usize; 5] = [0, 1, 63, 64, 65];

fn edge_sizes() -> impl Iterator<Item = Size> + Clone {
    itertools::iproduct!(SIDES, SIDES).map(|(rows, columns)| size(rows, columns))
}

/// A sparse, a mixed and a dense map of each of those sizes, and of one with rows of three words.
fn edge_maps() -> impl Iterator<Item = Grid<bool>> {
    let mut random = fastrand::Rng::with_seed(1);
    itertools::iproduct!(edge_sizes().chain([size(5, 130)]), [2, 50, 97])
        .map(move |(size, percent)| Grid::from_fn(size, |_| random.u8(0..100) < percent))
}

/// Every map of up to 9 cells.
fn small_maps() -> impl Iterator<Item = Grid<bool>> {
    every_grid(2, 9).map(|grid| grid.map(|&cell| cell == 1))
}

fn mask(map: &Grid<bool>) -> Mask {
    map.mask(|&cell| cell)
}

fn every_rect(size: Size) -> impl Iterator<Item = Rect> {
    let ranges = |side| (0..=side).flat_map(move |end| (0..=end).map(move |start| start..end));
    itertools::iproduct!(ranges(size.rows()), ranges(size.columns()))
        .map(|(rows, columns)| Rect::new(rows, columns))
}

/// What `action` panics with.
fn panic_of<T>(action: impl FnOnce() -> T + std::panic::UnwindSafe) -> String {
    let payload = std::panic::catch_unwind(action).err().expect("it should panic");
    match payload.downcast::<String>() {
        Ok(message) => *message,
        Err(payload) => payload.downcast::<&str>().unwrap().to_string(),
    }
}

/// What `action` panics with. The panic must name the line of this call, so write it on one line.
#[track_caller]
fn blamed<T>(action: impl FnOnce() -> T) -> String {
    thread_local!(static PLACE: RefCell<Option<(String, u32)>> = const { RefCell::new(None) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            PLACE.set(info.location().map(|place| (place.file().to_owned(), place.line())));
            report(info);
        }));
    });
    let message = panic_of(panic::AssertUnwindSafe(action));
    let caller = panic::Location::caller();
    assert_eq!(PLACE.take(), Some((caller.file().to_owned(), caller.line())), "{message}");
    message
}
