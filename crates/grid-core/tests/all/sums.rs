//! Prefix sums against adding cell by cell.

use grid_core::prelude::*;
use itertools::Itertools;

use crate::{every_grid, every_rect, panic_of, size, sizes};

#[test]
fn every_rectangle_of_every_grid() {
    for grid in every_grid(3, 6).chain(every_grid(2, 9)) {
        let grid = grid.map(|&cell| [5, -3, 0][cell]);
        let sums = PrefixSums::new(&grid, |&cell| cell);
        for rect in every_rect(grid.size()) {
            assert_eq!(sums.sum(rect), rect.points().map(|point| grid[point]).sum());
        }
        assert_eq!(PrefixSums::of(&grid.map(|&cell| cell as i8)), sums);
        assert_eq!(sums::differences(sums.totals()), grid);
    }
}

#[test]
fn every_pair_of_additions() {
    for size in sizes(3) {
        for (a, b) in every_rect(size).cartesian_product(every_rect(size).collect_vec()) {
            let value = |cell| 5 * i64::from(a.contains(cell)) - 3 * i64::from(b.contains(cell));
            assert_eq!(sums::add_rects(size, [(a, 5), (b, -3)]), Grid::from_fn(size, value));
        }
    }
}

#[test]
fn only_a_true_overflow_panics() {
    let grid = Grid::from_rows([[-i64::MAX, i64::MAX, i64::MAX]]).unwrap();
    let sums = PrefixSums::new(&grid, |&cell| cell);
    assert_eq!(sums.sum(Rect::new(0..1, 0..3)), i64::MAX);
    let cell = |column| Rect::new(0..1, column..column + 1);
    let additions = [(cell(0), -i64::MAX), (cell(1), i64::MAX), (cell(2), i64::MAX)];
    assert_eq!(sums::add_rects(grid.size(), additions), grid);
    let twice = 2 * i128::from(i64::MAX);
    for message in [
        panic_of(|| sums.sum(Rect::new(0..1, 1..3))),
        panic_of(|| PrefixSums::new(&grid, |_| i64::MAX)),
        panic_of(|| sums::differences(&grid)),
        panic_of(|| sums::add_rects(size(1, 1), [(cell(0), i64::MAX); 2])),
    ] {
        assert_eq!(message, format!("a sum overflows 64 bits: {twice}"));
    }
    let message = panic_of(|| PrefixSums::of(&Grid::filled(size(1, 1), u64::MAX)));
    assert_eq!(message, format!("a value overflows 64 bits: {}", u64::MAX));
}
