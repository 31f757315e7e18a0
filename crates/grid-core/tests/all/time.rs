//! Automata and cycles.

use grid_core::prelude::*;
use itertools::{Itertools, iproduct};

use crate::{edge_maps, mask, small_maps};

const LOPSIDED: [Offset; 5] = [
    Offset::new(0, 0),
    Offset::new(-1, 0),
    Offset::new(-1, 0),
    Offset::new(2, -3),
    Offset::new(0, 64),
];
const NEIGHBOURHOODS: [&[Offset]; 4] = [&[], &Offset::KING, &Offset::ORTHOGONAL, &LOPSIDED];

#[test]
fn a_generation_follows_the_rule_at_each_cell() {
    let mut random = fastrand::Rng::with_seed(1);
    for (map, offsets) in iproduct!(small_maps().chain(edge_maps()), NEIGHBOURHOODS) {
        let table = random.u32(..);
        let rule = |is_in: bool, near: usize| (table >> (2 * near + usize::from(is_in))) & 1 == 1;
        let by_grid = |&is_in: &bool, near: grid_core::Around<bool>| rule(is_in, near.count(true));
        let size = map.size();
        let plainly = |step: &dyn Fn(Point, Offset) -> Option<Point>| {
            Grid::from_fn(size, |cell| {
                let near = offsets.iter().filter_map(|&offset| step(cell, offset));
                rule(map[cell], near.filter(|&near| map[near]).count())
            })
        };
        let flat = plainly(&|cell, offset| size.step(cell, offset));
        assert_eq!(map.evolved(offsets, by_grid), flat);
        assert_eq!(mask(&map).evolved(offsets, rule), mask(&flat));
        let round = plainly(&|cell, offset| Some(size.wrapping_step(cell, offset)));
        assert_eq!(map.evolved_on_torus(offsets, by_grid), round);
        assert_eq!(mask(&map).evolved_on_torus(offsets, rule), mask(&round));
    }
}

#[test]
fn neighbours_come_in_the_order_of_their_offsets() {
    let points = Grid::from_fn(Size::of(6, 7), |point| point);
    points.evolved(&Offset::KNIGHT, |&point, around| {
        assert_eq!(around.point(), point);
        assert!(around.values().copied().eq(points.size().neighbours(point, &Offset::KNIGHT)));
    });
}

#[test]
fn the_plane_evolves_as_a_large_grid_does() {
    let mut random = fastrand::Rng::with_seed(2);
    for (map, offsets) in iproduct!(small_maps(), [&Offset::KING[..], &LOPSIDED[..4]]) {
        let table = random.u32(..) << 1;
        let rule = |is_in: bool, near: usize| (table >> (2 * near + usize::from(is_in))) & 1 == 1;
        let on_plane =
            |mask: &Mask| XySet::from_iter(mask.points().map(|at| Xy::from(at) - (5, 5)));
        let cells = mask(&map.padded(3, false));
        assert_eq!(
            on_plane(&cells).evolved(offsets, rule),
            on_plane(&cells.evolved(offsets, rule))
        );
    }
}

#[test]
fn a_torus_loses_no_point() {
    let steps = [isize::MIN, -65, -1, 0, 2, 64];
    for (map, rows, columns) in iproduct!(edge_maps().step_by(2), steps, steps) {
        let offset = Offset::new(rows, columns);
        let moved = map.find_all(true).map(|cell| map.size().wrapping_step(cell, offset));
        assert_eq!(mask(&map).wrapping_shifted(offset), Mask::from_points(map.size(), moved));
    }
}

#[test]
fn skipping_rounds_matches_taking_each_step() {
    for (start, length) in iproduct!([0, 1, 2, 3, 7, 63, 64, 65], [1, 2, 3, 5, 63, 64, 65]) {
        let step = |state: u64| if state + 1 == start + length { start } else { state + 1 };
        let scored = |state: u64| (step(state), (state * state) as i64 - 9);
        let found = cycle::find(0, step);
        assert_eq!((found.start, found.length), (start, length));
        let (mut state, mut total) = (0, 0);
        for steps in 0..400 {
            assert_eq!(cycle::state_after(0, steps, step), state);
            assert_eq!(cycle::total_after(0, steps, scored), total);
            (state, total) = (step(state), total + i128::from(scored(state).1));
        }
        let mut taken = Vec::new();
        let last = cycle::state_after(0, u64::MAX, |state| {
            taken.push(state);
            step(state)
        });
        assert_eq!(last, start + (u64::MAX - start) % length);
        assert!(taken.len() <= 4 * taken.iter().unique().count());
    }
    let most = cycle::total_after((), u64::MAX, |()| ((), i64::MIN));
    assert_eq!(most, i128::from(u64::MAX) * i128::from(i64::MIN));
}
