//! Word operations against the same thing said of each cell.

use grid_core::prelude::*;
use itertools::Itertools;

use crate::{BOTH, every_grid, every_rect, maps, mask, size, wide_maps};

#[track_caller]
fn assert_holds(mask: &Mask, rule: impl Fn(Point) -> bool) {
    let points = mask.size().points().filter(|&point| rule(point)).collect_vec();
    assert_eq!(mask.points().collect_vec(), points);
    assert_eq!((mask.count(), mask.is_empty()), (points.len(), points.is_empty()));
    assert_eq!(*mask, Mask::from_points(mask.size(), points));
}

#[test]
fn set_operations() {
    for a in maps() {
        let b = a.flip_left_right();
        assert_holds(&mask(&a), |p| a[p]);
        assert_holds(&mask(&a).complement(), |p| !a[p]);
        assert_holds(&mask(&a).union(&mask(&b)), |p| a[p] || b[p]);
        assert_holds(&mask(&a).intersection(&mask(&b)), |p| a[p] && b[p]);
        assert_holds(&mask(&a).difference(&mask(&b)), |p| a[p] && !b[p]);
        assert_holds(&mask(&a).symmetric_difference(&mask(&b)), |p| a[p] != b[p]);
        let ends = a.rows().enumerate().filter_map(|(row, cells)| {
            let (first, last) = cells.iter().positions(|&cell| cell).minmax().into_option()?;
            Some([Point::new(row, first), Point::new(row, last)])
        });
        assert!(mask(&a).row_ends().eq(ends));
    }
}

#[test]
fn points_go_in_and_out() {
    let mut set = Mask::new(size(2, 70));
    assert!(set.insert(Point::new(1, 64)) && !set.insert(Point::new(1, 64)));
    assert!(!set.contains(Point::new(0, 192)) && !set.remove(Point::new(0, 192)));
    assert!(set.remove(Point::new(1, 64)) && !set.remove(Point::new(1, 64)));
    assert!(set.is_empty());
}

#[test]
fn shifts_lose_what_leaves() {
    let far = [-isize::MAX, -129, -128, -65, -64, -63, -1, 0, 1, 63, 64, 65, 128, 199, isize::MAX];
    for map in wide_maps().step_by(5) {
        for (rows, columns) in itertools::iproduct!([-isize::MAX, -1, 0, 2, 9], far) {
            let offset = Offset::new(rows, columns);
            let came = |to| map.step(to, -offset).is_some_and(|from| map[from]);
            assert_holds(&mask(&map).shifted(offset), came);
        }
    }
}

#[test]
fn growing_and_shrinking() {
    for (map, connectivity) in maps().cartesian_product(BOTH) {
        let offsets = connectivity.offsets();
        let near = |p, offsets| map.size().neighbours(p, offsets).filter(|&near| map[near]).count();
        assert_holds(&mask(&map).grown(connectivity), |p| map[p] || near(p, offsets) > 0);
        assert_holds(&mask(&map).shrunk(connectivity), |p| {
            map[p] && near(p, offsets) == offsets.len()
        });
        assert_holds(&mask(&map).stepped(&Offset::KNIGHT), |p| near(p, &Offset::KNIGHT) > 0);
    }
}

#[test]
fn largest_blocks() {
    let mut random = fastrand::Rng::with_seed(1);
    let larger = (0..200).map(|_| Grid::from_fn(size(6, 7), |_| random.usize(0..5)));
    for grid in every_grid(2, 12).chain(larger) {
        let set = grid.mask(|&cell| cell > 0);
        let fits = |rect: &Rect| rect.area() > 0 && rect.points().all(|point| grid[point] > 0);
        let is_square = |rect: &Rect| rect.rows().len() == rect.columns().len();
        let all = every_rect(grid.size()).filter(fits).collect_vec();
        let squares = all.iter().copied().filter(is_square).collect_vec();
        for (found, all) in [(set.largest_rectangle(), all), (set.largest_square(), squares)] {
            assert_eq!(found.map(Rect::area), all.iter().map(|rect| rect.area()).max());
            assert!(found.is_none_or(|found| all.contains(&found)));
        }
    }
}

#[test]
#[cfg(feature = "bit-grid")]
fn a_bit_grid_does_as_a_mask_does() {
    use grid_core::BitGrid;

    for map in wide_maps().chain([Grid::filled(size(2, 0), false)]) {
        let other = map.flip_left_right();
        let [a, b] = [&map, &other].map(|map| BitGrid::from_fn(map.size(), |point| map[point]));
        let [m, n] = [&map, &other].map(mask);
        for (bits, words) in [
            (a.union(&b), m.union(&n)),
            (a.intersection(&b), m.intersection(&n)),
            (a.difference(&b), m.difference(&n)),
            (a.symmetric_difference(&b), m.symmetric_difference(&n)),
            (a.complement(), m.complement()),
            (a.shifted(Direction::West), m.shifted(Direction::West)),
            (a.grown(Connectivity::Eight), m.grown(Connectivity::Eight)),
            (a.shrunk(Connectivity::Four), m.shrunk(Connectivity::Four)),
        ] {
            assert!(bits.points().eq(words.points()));
            assert_eq!(Mask::from(&bits), words);
        }
    }
}
