//! Hexagons against the distances between their centres, and boxes against their coordinates.

use std::{f64::consts::TAU, fmt::Debug};

use grid_core::{
    hex::{self, Board},
    prelude::*,
    search::{Components, Space},
    solid,
};
use itertools::{Itertools, iproduct};

use crate::{SIDES, blamed, every_grid, mask, size};

const BOARDS: [Board; 6] = [
    Board::Rhombus,
    Board::LeftRhombus,
    Board::OddRows,
    Board::EvenRows,
    Board::OddColumns,
    Board::EvenColumns,
];

/// How far east and south the centre of a hexagon is, where those that touch are 1 apart.
fn centre(board: Board, cell: Point) -> (f64, f64) {
    let (x, y, pitch) = (cell.column as f64, cell.row as f64, 0.75_f64.sqrt());
    match board {
        Board::Rhombus => (x + y / 2.0, y * pitch),
        Board::LeftRhombus => (x - y / 2.0, y * pitch),
        Board::OddRows => (x + y % 2.0 / 2.0, y * pitch),
        Board::EvenRows => (x - y % 2.0 / 2.0, y * pitch),
        Board::OddColumns => (x * pitch, y + x % 2.0 / 2.0),
        _ => (x * pitch, y - x % 2.0 / 2.0),
    }
}

fn touch(board: Board, one: Point, other: Point) -> bool {
    let [(x, y), (u, v)] = [one, other].map(|cell| centre(board, cell));
    one != other && (x - u).hypot(y - v) < 1.1
}

#[test]
fn steps_go_clockwise_round_a_hexagon() {
    for (board, from) in iproduct!(BOARDS, Rect::new(1..5, 1..5).points()) {
        let first = if matches!(board, Board::OddColumns | Board::EvenColumns) { 0.0 } else { 0.5 };
        for (&step, turns) in board.steps(from).iter().zip(0..) {
            let [(x, y), (u, v)] = [from, from + step].map(|cell| centre(board, cell));
            let (east, north) = ((first + f64::from(turns)) * TAU / 6.0).sin_cos();
            assert!((x + east - u).hypot(y - north - v) < 1e-9, "{board:?} {from} {step:?}");
        }
    }
}

#[test]
fn a_distance_is_that_of_a_search() {
    let size = size(7, 8);
    for (board, start) in iproduct!(BOARDS, size.points()) {
        let steps = |from, next: &mut search::Steps<_>| next.extend(board.neighbours(size, from));
        let found = search::bfs(size, [start], steps, |_| false);
        for to in size.points() {
            assert_eq!(Some(board.distance(start, to)), found.cost_to(to), "{board:?}");
            let lengths = [hex::length(to - start), hex::length(Xy::from(to) - start)];
            assert_eq!(lengths, [Board::Rhombus.distance(start, to); 2]);
        }
    }
    assert_eq!(hex::length(Offset::new(isize::MIN, isize::MIN)), usize::MAX);
}

/// Holds `regions` to a union-find of `members`, which are sorted. `near` gives those that touch.
fn check<S: Space<State: Copy + Ord + Debug>>(
    regions: &Components<S>,
    members: &[S::State],
    near: impl Fn(S::State) -> Vec<S::State>,
) {
    let mut groups = UnionFind::new(members.len());
    for (index, &member) in members.iter().enumerate() {
        for other in near(member).iter().filter_map(|other| members.binary_search(other).ok()) {
            groups.join(index, other);
        }
    }
    let by_root = (0..members.len()).map(|at| (groups.root(at), members[at])).into_group_map();
    let parts = by_root.into_values().sorted().collect_vec();
    assert_eq!(regions.count(), parts.len());
    assert_eq!(regions.sizes(), parts.iter().map(Vec::len).collect_vec());
    for (label, part) in parts.iter().enumerate() {
        assert_eq!(&regions.members(label).sorted().collect_vec(), part);
        assert!(part.iter().all(|&member| regions.label(member) == Some(label)));
    }
}

#[test]
fn regions_of_hexagons() {
    let mut random = fastrand::Rng::with_seed(1);
    let large = iproduct!(SIDES, SIDES)
        .map(|(rows, columns)| Grid::from_fn(size(rows, columns), |_| random.bool()));
    for map in every_grid(2, 9).map(|grid| grid.map(|&cell| cell == 1)).chain(large) {
        for board in BOARDS {
            let regions = board.regions(&mask(&map));
            let near = |from| map.neighbours8(from).filter(|&to| touch(board, from, to)).collect();
            check(&regions, &map.find_all(true).collect_vec(), near);
            assert!(map.find_all(false).all(|cell| regions.label(cell).is_none()));
        }
    }
}

#[test]
fn regions_of_hashed_states() {
    let near = |n: u32| vec![n * 2 % 255, n * 128 % 255];
    let regions = search::components(Hashed::new(), 0..255, |n, next| next.extend(near(n)));
    check(&regions, &(0..255).collect_vec(), near);
    assert_eq!(regions.label(255), None);
}

/// Every box of up to 2×2×2 cells, and random ones with a long side on each axis.
fn boxes() -> impl Iterator<Item = Solid<bool>> {
    let small = iproduct!(0..3, 0..3, 0..3).map(<[usize; 3]>::from).flat_map(|size| {
        (0..1 << size.count()).map(move |bits: u32| {
            Solid::from_fn(size, |cell| (bits >> size.number(&cell).unwrap()) & 1 == 1)
        })
    });
    let mut random = fastrand::Rng::with_seed(1);
    let long = SIDES.into_iter().flat_map(|side| [[side, 3, 4], [3, side, 4], [3, 4, side]]);
    small.chain(long.map(move |size| Solid::from_fn(size, |_| random.u8(..4) == 0)))
}

/// The cells whose squared distance from `cell` is from 1 to `most`, inside a box or beyond it.
fn within(most: usize, cell: [usize; 3]) -> Vec<[usize; 3]> {
    let [layers, rows, columns] = cell.map(|at| at.saturating_sub(1)..at + 2);
    let squared = |to: &[usize; 3]| (0..3).map(|axis| to[axis].abs_diff(cell[axis])).sum();
    let cube = iproduct!(layers, rows, columns).map(<[usize; 3]>::from);
    cube.filter(|to| (1..=most).contains(&squared(to))).collect()
}

#[test]
fn a_box_keeps_its_cells_apart() {
    for solid in boxes() {
        let [layers, rows, columns] = solid.size();
        let cells = iproduct!(0..layers, 0..rows, 0..columns).map(<[usize; 3]>::from).collect_vec();
        assert_eq!(solid.points().collect_vec(), cells);
        let mut copy = Solid::filled(solid.size(), false);
        solid.find_all(true).for_each(|cell| copy[cell] = true);
        assert_eq!(copy, solid);
        assert_eq!(solid.find(true), cells.iter().copied().find(|&cell| solid[cell]));
        let layer = |at| Grid::from_fn(size(rows, columns), |p| solid[[at, p.row, p.column]]);
        assert!(Solid::from_layers((0..layers).map(layer)).cells().eq(solid.cells()));
        for &cell in &cells {
            let (inside, outside): (Vec<_>, Vec<_>) =
                within(1, cell).into_iter().partition(|to| cells.binary_search(to).is_ok());
            assert_eq!(solid.neighbours(cell).collect_vec(), inside);
            assert!(outside.into_iter().all(|cell| solid.get(cell).is_none()));
        }
    }
}

#[test]
fn regions_of_boxes() {
    for solid in boxes() {
        let members = solid.find_all(true).collect_vec();
        check(&solid.regions(&solid::FACES, |&cell| cell), &members, |cell| within(1, cell));
        check(&solid.regions(&solid::AROUND, |&cell| cell), &members, |cell| within(3, cell));
    }
}

#[test]
fn mistakes_are_named() {
    let mut solid = Solid::filled([2, 3, 4], 0);
    let layers = [size(2, 3), size(3, 2)].map(|size| Grid::filled(size, 0));
    insta::assert_snapshot!([
        blamed(|| solid[[0, 3, 0]]),
        blamed(|| solid[[0, 0, 4]] = 1),
        blamed(|| Solid::from_layers(layers)),
        blamed(|| Solid::from_fn([2000; 3], |_| 0)),
        blamed(|| search::bfs(solid.size(), [[2, 0, 0]], |_, _| {}, |_| false)),
        blamed(|| search::components(3, [3], |_, _| {})),
        blamed(|| solid.regions(&solid::FACES, |_| true).members(1).len()),
    ].join("\n"), @r"
    [0, 3, 0] is outside a 2×3×4 box
    [0, 0, 4] is outside a 2×3×4 box
    layer 1 is 3×2, but layer 0 is 2×3
    a 2000×2000×2000 box is too large
    [2, 0, 0] is outside a 2×3×4 box
    3 is outside the space 0..3
    there is no region 1 among 1
    ");
}
