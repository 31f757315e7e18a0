//! The maps that are timed, of about a million cells each.

use fastrand::Rng;
use grid_core::prelude::*;

pub(crate) const SIZE: Size = Size::square(1001);
pub(crate) const START: Point = Point::new(0, 0);
pub(crate) const GOAL: Point = SIZE.last();
pub(crate) const WALL: u8 = 0;

/// A cell is a wall, or what it costs to enter: 1 to 9.
pub(crate) struct Map {
    pub(crate) name: &'static str,
    pub(crate) cells: Grid<u8>,
}

pub(crate) fn all() -> Vec<Map> {
    let random = &mut Rng::with_seed(1);
    let plans = [
        ("10% walls", scattered(10, random)),
        ("25% walls", scattered(25, random)),
        ("38% walls", scattered(38, random)),
        ("maze", maze(random)),
        ("rooms", rooms()),
    ];
    let mut weigh = |&open: &bool| if open { random.u8(1..=9) } else { WALL };
    plans.map(|(name, plan)| Map { name, cells: plan.map(&mut weigh) }).into()
}

/// The first random map on which the goal can be reached.
fn scattered(percent: u8, random: &mut Rng) -> Grid<bool> {
    loop {
        let open = Grid::from_fn(SIZE, |_| random.u8(..100) >= percent);
        let regions = open.mask(|&open| open).regions(Connectivity::Four);
        if regions.label(START).is_some() && regions.label(START) == regions.label(GOAL) {
            return open;
        }
    }
}

fn maze(random: &mut Rng) -> Grid<bool> {
    let mut open = Grid::filled(SIZE, false);
    let mut path = vec![START];
    open[START] = true;
    while let Some(&from) = path.last() {
        let is_new = |way: &Offset| open.step(from, *way * 2).is_some_and(|to| !open[to]);
        let ways: Vec<Offset> = Offset::ORTHOGONAL.into_iter().filter(is_new).collect();
        let Some(way) = random.choice(ways) else {
            path.pop();
            continue;
        };
        open[from + way] = true;
        open[from + way * 2] = true;
        path.push(from + way * 2);
    }
    open
}

/// Rooms 49 cells across, with a door in the middle of each wall.
fn rooms() -> Grid<bool> {
    let is_wall = |along: usize, across: usize| across % 50 == 25 && !along.is_multiple_of(50);
    Grid::from_fn(SIZE, |cell| !is_wall(cell.row, cell.column) && !is_wall(cell.column, cell.row))
}
