//! Windows against looking at each of their cells.

use std::collections::VecDeque;

use grid_core::{
    prelude::*,
    windows::{self, Stream},
};
use itertools::{Itertools, iproduct};

use crate::{SIDES, blamed, every_grid, size};

#[test]
fn a_window_along_a_line_joins_each_of_its_values_once_and_in_order() {
    let join = |(start, middle), (next, end)| {
        assert_eq!(middle, next);
        (start, end)
    };
    for (count, length) in iproduct!(0..=66, 1..=67) {
        let spans = (0..count).map(|at| (at, at + 1)).collect_vec();
        let expected = (length..=count).map(|end| (end - length, end)).collect_vec();
        assert_eq!(windows::along(&spans, length, join), expected);
    }
    assert_eq!(windows::along(&[1, 2], usize::MAX, i32::max), []);
}

fn check(grid: &Grid<usize>, window: Size, combine: fn(usize, usize) -> usize) {
    let rows = (window.rows()..=grid.size().rows()).count();
    let columns = (window.columns()..=grid.size().columns()).count();
    let expected = Grid::from_fn(size(rows, columns), |corner| {
        let cells =
            window.points().map(|at| grid[(corner.row + at.row, corner.column + at.column)]);
        cells.reduce(combine).unwrap()
    });
    assert_eq!(windows::over(grid, window, combine), expected, "{window} over {grid:?}");
}

#[test]
fn every_window_of_every_small_grid() {
    for (grid, rows, columns) in iproduct!(every_grid(3, 6).chain(every_grid(2, 9)), 1..5, 1..5) {
        check(&grid, size(rows, columns), usize::max);
    }
}

#[test]
fn windows_of_larger_grids() {
    let mut random = fastrand::Rng::with_seed(1);
    let windows = [(1, 1), (2, 7), (9, 3), (1, 32), (21, 1), (63, 64), (64, 63), (65, 65)];
    for (rows, columns, window) in iproduct!(SIDES, SIDES, windows) {
        let grid = Grid::from_fn(size(rows, columns), |_| random.usize(..99_999));
        check(&grid, size(window.0, window.1), usize::min);
        check(&grid, size(window.0, window.1), |a, b| a + b);
    }
}

#[test]
fn a_deque_knows_the_best_after_any_seven_operations() {
    for operations in itertools::repeat_n(0..5, 7).multi_cartesian_product() {
        let mut deques = [MonotoneDeque::least(), MonotoneDeque::greatest()];
        let mut window = VecDeque::new();
        let mut places = 0..;
        for operation in operations {
            match operation {
                3 => {
                    deques.iter_mut().for_each(MonotoneDeque::drop_oldest);
                    window.pop_front();
                }
                4 => {
                    deques.iter_mut().for_each(|deque| deque.keep_last(2));
                    window.drain(..window.len().saturating_sub(2));
                }
                value => {
                    deques.iter_mut().for_each(|deque| deque.push(value));
                    window.push_back((value, places.next().unwrap()));
                }
            }
            for (deque, sign) in deques.iter().zip([1, -1]) {
                let best = window.iter().copied().min_by_key(|(value, _)| value * sign);
                assert_eq!(deque.best().zip(deque.best_place()), best);
                assert_eq!((deque.len(), deque.is_empty()), (window.len(), window.is_empty()));
            }
        }
    }
}

#[test]
fn mistakes_are_named() {
    let mut stream = Stream::new(size(2, 2), u8::max);
    stream.push(&[1, 2, 3]);
    let grid = Grid::filled(size(2, 2), 0);
    insta::assert_snapshot!([
        blamed(|| windows::along(&[1], 0, u8::max)),
        blamed(|| windows::over(&grid, size(0, 2), u8::max)),
        blamed(|| stream.push(&[1, 2]).len()),
        blamed(|| MonotoneDeque::least().push(f64::NAN)),
    ].join("\n"), @r"
    a window of length 0 holds no value
    a 0×2 window holds no value
    a row of 2 values follows one of 3
    the value at place 0 has no order
    ");
}
