//! Regions, floods and union-find against a flood with a stack.

use grid_core::prelude::*;
use itertools::Itertools;

use crate::{BOTH, every_grid, maps, mask, size};

/// The cells of each patch of values other than `None`, where those within `slack` are joined.
fn patches_within(
    slack: usize,
    grid: &Grid<Option<usize>>,
    connectivity: Connectivity,
) -> Vec<Vec<Point>> {
    let mut left = grid.clone();
    let mut patches = Vec::new();
    for start in grid.size().points() {
        let mut stack = vec![start];
        let mut patch = Vec::new();
        while let Some(point) = stack.pop() {
            let Some(value) = left[point].take() else { continue };
            patch.push(point);
            let near = grid.size().neighbours(point, connectivity.offsets());
            stack.extend(
                near.filter(|&near| grid[near].is_some_and(|near| near.abs_diff(value) <= slack)),
            );
        }
        patches.extend((!patch.is_empty()).then_some(patch));
    }
    patches
}

fn patches(grid: &Grid<Option<usize>>, connectivity: Connectivity) -> Vec<Vec<Point>> {
    patches_within(0, grid, connectivity)
}

fn check(regions: &Regions, grid: &Grid<Option<usize>>, connectivity: Connectivity) {
    check_patches(regions, grid, patches(grid, connectivity));
}

fn check_patches<T: std::fmt::Debug>(regions: &Regions, grid: &Grid<T>, patches: Vec<Vec<Point>>) {
    let mut labels = grid.map(|_| None);
    for (label, patch) in patches.iter().enumerate() {
        patch.iter().for_each(|&point| labels[point] = Some(label));
    }
    let sides =
        |&point: &Point| 4 - grid.neighbours(point).filter(|&p| labels[p] == labels[point]).count();
    let bounds = |patch: &Vec<Point>| {
        let (top, bottom) = patch.iter().map(|point| point.row).minmax().into_option().unwrap();
        let (left, right) = patch.iter().map(|point| point.column).minmax().into_option().unwrap();
        Rect::new(top..bottom + 1, left..right + 1)
    };
    assert_eq!(regions.count(), patches.len(), "{grid:?}");
    assert_eq!(Grid::from_fn(grid.size(), |point| regions.label(point)), labels);
    assert_eq!(regions.labels(), labels.map(|label| label.map_or(Regions::NONE, |n| n as u32)));
    assert_eq!(regions.sizes(), patches.iter().map(Vec::len).collect_vec());
    assert_eq!(regions.bounds(), patches.iter().map(bounds).collect_vec());
    let perimeters: Vec<usize> =
        patches.iter().map(|patch| patch.iter().map(sides).sum()).collect();
    assert_eq!(regions.perimeters(), perimeters);
}

fn tangles() -> impl Iterator<Item = Grid<bool>> {
    let mut random = fastrand::Rng::with_seed(2);
    (35..65).map(move |percent| Grid::from_fn(size(70, 90), |_| random.u8(0..100) < percent))
}

#[test]
fn regions_of_masks() {
    for map in maps().chain(tangles()) {
        for connectivity in BOTH {
            check(
                &mask(&map).regions(connectivity),
                &map.map(|&cell| cell.then_some(0)),
                connectivity,
            );
        }
    }
}

#[test]
fn regions_of_equal_values() {
    let two_kinds = maps().chain(tangles()).map(|map| map.map(|&cell| usize::from(cell)));
    for grid in every_grid(3, 9).chain(two_kinds) {
        for connectivity in BOTH {
            check(&grid.regions(connectivity), &grid.map(|&cell| Some(cell)), connectivity);
        }
    }
}

#[test]
fn regions_by_a_rule_that_is_not_transitive() {
    let mut random = fastrand::Rng::with_seed(3);
    let larger =
        (3..30).map(|kinds| Grid::from_fn(size(9, 130), |_| random.usize(..kinds / 3 + 2)));
    for (grid, connectivity) in every_grid(3, 9).chain(larger).cartesian_product(BOTH) {
        let patches = patches_within(1, &grid.map(|&cell| Some(cell)), connectivity);
        check_patches(&grid.regions_by(connectivity, |a, b| a.abs_diff(*b) <= 1), &grid, patches);
    }
}

#[test]
fn a_flood_fills_one_patch() {
    for (grid, connectivity) in every_grid(2, 9).cartesian_product(BOTH) {
        for patch in patches(&grid.map(|&cell| Some(cell)), connectivity) {
            let start = patch[patch.len() / 2];
            let mut filled = grid.clone();
            assert_eq!(filled.flood_fill(start, grid[start], connectivity), 0);
            assert_eq!(filled.flood_fill(start, 7, connectivity), patch.len());
            assert!(filled.find_all(7).eq(patch.into_iter().sorted()));
        }
    }
}

#[test]
fn a_million_cells_need_no_stack() {
    let mut grid = Grid::filled(Size::square(1000), 0);
    assert_eq!(grid.flood_fill(Point::new(0, 0), 1, Connectivity::Four), 1_000_000);
    assert_eq!(grid.regions(Connectivity::Four).sizes(), [1_000_000]);
}

#[test]
fn cells_open_in_every_order() {
    let size = size(2, 3);
    for (order, connectivity) in size.points().permutations(6).cartesian_product(BOTH) {
        let mut cells = OpenCells::new(size, connectivity);
        let mut grid = Grid::filled(size, None);
        for point in order {
            cells.open(point);
            cells.open(point);
            grid[point] = Some(0);
            let patches = patches(&grid, connectivity);
            assert_eq!(cells.count(), patches.len());
            for (a, b) in size.points().cartesian_product(size.points()) {
                let patch = patches.iter().find(|patch| patch.contains(&a));
                assert_eq!(cells.size_of(a), patch.map_or(0, Vec::len));
                assert_eq!(cells.are_joined(a, b), patch.is_some_and(|patch| patch.contains(&b)));
            }
        }
    }
}

#[test]
fn union_find_against_relabelling() {
    let pairs = (0..4).cartesian_product(0..4);
    for joins in itertools::repeat_n(pairs.clone(), 3).multi_cartesian_product() {
        let mut groups = UnionFind::new(4);
        let mut names = [0, 1, 2, 3];
        for (a, b) in joins {
            assert_eq!(groups.join(a, b), names[a] != names[b]);
            names = names.map(|name| if name == names[a] { names[b] } else { name });
        }
        assert_eq!(groups.count(), names.iter().unique().count());
        for (a, b) in pairs.clone() {
            assert_eq!(groups.are_joined(a, b), names[a] == names[b]);
            assert_eq!(groups.size_of(a), names.iter().filter(|&&name| name == names[a]).count());
        }
    }
}
