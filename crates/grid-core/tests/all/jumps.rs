//! Jump point search against Dijkstra's method over every step.

use std::f64::consts::SQRT_2;

use grid_core::{prelude::*, search::JumpPoints};
use itertools::{Itertools, iproduct};

use crate::{every_grid, mask, size};

const UNIT: f64 = (1 << 22) as f64;

/// The length of a step, if it is one that may be taken.
fn step_length(open: &Grid<bool>, from: Point, to: Point) -> Option<f64> {
    let is_clear = from.chebyshev(to) == 1 && Rect::spanning(from, to).points().all(|at| open[at]);
    is_clear.then_some(if from.manhattan(to) == 1 { 1.0 } else { SQRT_2 })
}

fn length_of(open: &Grid<bool>, cells: &[Point]) -> f64 {
    cells.windows(2).map(|step| step_length(open, step[0], step[1]).unwrap()).sum()
}

/// Asks one `JumpPoints` about each of `starts` with each of `goals`.
fn check(open: &Grid<bool>, starts: &[Point], goals: &[Point]) {
    let mut jumps = JumpPoints::new(&mask(open));
    let steps = |from, next: &mut search::Moves<Size>| {
        let cost = |to| Some((to, (step_length(open, from, to)? * UNIT).round() as usize));
        next.extend(open.neighbours8(from).filter_map(cost));
    };
    for &from in starts {
        let found = search::dijkstra(open.size(), open[from].then_some(from), steps, |_| false);
        for &to in goals {
            let (route, plain) = (jumps.route(from, to), found.route_to(to));
            assert_eq!(route.is_some(), plain.is_some(), "{from} to {to} in\n{}", mask(open));
            let Some((route, plain)) = route.zip(plain) else { continue };
            assert_eq!([route.cells[0], route.cells[route.cells.len() - 1]], [from, to]);
            for length in [length_of(open, &plain), length_of(open, &route.cells)] {
                assert!((route.length - length).abs() < 1e-9, "{from} to {to} in\n{}", mask(open));
            }
        }
    }
}

#[test]
fn every_query_on_every_small_map() {
    for open in every_grid(2, 12).map(|grid| grid.map(|&cell| cell == 1)) {
        let cells = open.points().collect_vec();
        check(&open, &cells, &cells);
    }
}

#[test]
fn every_query_on_maps_with_many_equal_routes() {
    let mut random = fastrand::Rng::with_seed(1);
    for (percent, _) in iproduct!([4, 10, 20, 30], 0..8) {
        let open = Grid::from_fn(size(9, 10), |_| random.u8(..100) >= percent);
        let cells = open.points().collect_vec();
        check(&open, &cells, &cells);
    }
}

#[test]
fn maps_whose_lanes_cross_words() {
    let mut random = fastrand::Rng::with_seed(1);
    for (rows, columns, percent) in iproduct!([1, 63, 64, 65], [1, 63, 64, 65, 200], [0, 1, 10, 33])
    {
        let open = Grid::from_fn(size(rows, columns), |_| random.u8(..100) >= percent);
        let cells = [(); 40].map(|()| Point::new(random.usize(..rows), random.usize(..columns)));
        check(&open, &cells[..2], &cells);
    }
}

#[test]
fn no_route_leads_outside() {
    let corner = Point::new(0, 0);
    for size in [size(0, 0), size(0, 3), size(3, 0), size(2, 2)] {
        let mut jumps = JumpPoints::new(&Mask::new(size).complement());
        for outside in [Point::new(0, 2), Point::new(usize::MAX, usize::MAX)] {
            assert_eq!([jumps.route(corner, outside), jumps.route(outside, corner)], [None, None]);
        }
    }
}
