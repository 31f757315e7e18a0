//! Sums against adding cell by cell.

use grid_core::prelude::*;
use itertools::{Itertools, iproduct};

use crate::{blamed, every_grid, every_rect, size, sizes};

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
        blamed(|| sums.sum(Rect::new(0..1, 1..3))),
        blamed(|| PrefixSums::new(&grid, |_| i64::MAX)),
        blamed(|| sums::differences(&grid)),
        blamed(|| sums::add_rects(size(1, 1), [(cell(0), i64::MAX); 2])),
    ] {
        assert_eq!(message, format!("a sum overflows 64 bits: {twice}"));
    }
    let huge = Grid::from_rows([[0, u64::MAX]]).unwrap();
    for message in [blamed(|| PrefixSums::of(&huge)), blamed(|| SumTree::of(&huge))] {
        assert_eq!(message, format!("{} at (0, 1) does not fit in i64", u64::MAX));
    }
}

fn check_tree(tree: &SumTree, grid: &Grid<i64>, rect: Rect) {
    assert_eq!(tree.sum(rect), rect.points().map(|point| grid[point]).sum(), "{rect:?} {grid:?}");
}

#[test]
fn a_tree_after_every_addition_to_a_small_grid() {
    for size in sizes(4) {
        for added in every_rect(size) {
            let mut grid = Grid::from_fn(size, |cell| 1 << size.index_of(cell).unwrap());
            let mut tree = SumTree::of(&grid);
            tree.add_rect(added, -1 << 20);
            added.points().for_each(|cell| grid[cell] -= 1 << 20);
            every_rect(size).for_each(|rect| check_tree(&tree, &grid, rect));
        }
    }
}

#[test]
fn a_tree_under_random_changes() {
    let mut random = fastrand::Rng::with_seed(1);
    for (rows, columns) in iproduct!([1, 63, 64, 65], [1, 63, 64, 65]) {
        let mut grid = Grid::filled(size(rows, columns), 0);
        let mut tree = SumTree::new(grid.size());
        for turn in 0..200 {
            let [a, b, c] =
                [(); 3].map(|()| Point::new(random.usize(..rows), random.usize(..columns)));
            let amount = random.i64(-1 << 40..1 << 40);
            if turn > 50 && turn % 3 == 0 {
                tree.add_rect(Rect::spanning(a, b), amount);
                Rect::spanning(a, b).points().for_each(|cell| grid[cell] += amount);
            } else if turn % 2 == 0 {
                tree.add(a, amount);
                grid[a] += amount;
            } else {
                tree.set(a, amount);
                grid[a] = amount;
            }
            assert_eq!(tree.get(b), grid[b]);
            check_tree(&tree, &grid, Rect::spanning(b, c));
            if turn % 50 == 49 {
                tree = SumTree::of(&grid);
            }
        }
    }
}

#[test]
fn a_tree_names_mistakes_and_only_true_overflows() {
    let mut tree = SumTree::new(size(2, 3));
    let (all, beyond, outside) = (Rect::new(0..2, 0..3), Rect::new(0..3, 0..3), Point::new(0, 3));
    tree.add_rect(all, i64::MAX);
    assert_eq!(tree.get(Point::new(1, 2)), i64::MAX);
    assert_eq!(blamed(|| tree.sum(all)), "a sum overflows 64 bits: 55340232221128654842");
    for message in [blamed(|| tree.sum(beyond)), blamed(|| tree.add_rect(beyond, 1))] {
        assert_eq!(message, "0..3 by 0..3 reaches outside a 2×3 grid");
    }
    assert_eq!(blamed(|| tree.get(outside)), "(0, 3) is outside a 2×3 grid");
    assert_eq!(blamed(|| tree.add(outside, 1)), "(0, 3) is outside a 2×3 grid");
    assert_eq!(blamed(|| tree.set(outside, 1)), "(0, 3) is outside a 2×3 grid");
    let message = blamed(|| tree.add_rect(all, u64::MAX));
    assert_eq!(message, format!("a value overflows 64 bits: {}", u64::MAX));
}
