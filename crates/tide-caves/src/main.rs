//! "Tide Goes In, Tide Goes Out", Code Jam 2012, round 1B.
//!
//! Each of up to 50 cases is a line `H N M` (sides 1 to 100), `N` rows of ceilings and `N` rows of
//! floors, all heights being 1 to 10,000 cm. The water stands at `H`, and falls 10 cm a second from
//! time 0. Go from the north-west cell to the south-east one by orthogonal steps. A step needs 50 cm
//! between both ceilings and both floors, and between the new ceiling and the water. It takes 1 s
//! from a cell with at least 20 cm of water, and otherwise 10 s. You may wait, and steps before
//! time 0 are free. There is always a way out. Print the earliest arrival, to within 1e-6.
//!
//! Leaving later never means arriving earlier, so Dijkstra's method holds with the wait counted
//! into each step. In tenths of a second, which are centimetres of tide, every time is whole. Cells
//! are taken in the order of when a straight run from them would get out, which spares most.

use judge_kit::prelude::*;

const SIDE: Bound<usize> = Bound::new("a side of the caves", 1, 100).relaxed(1, usize::MAX);
const HEIGHT: Bound<u16> = Bound::new("a height", 1, 10_000);
const HEADROOM: u16 = 50;
const START: Point = Point::new(0, 0);

struct Caves {
    water: u16,
    rooms: Grid<Room>,
}

#[derive(Clone, Copy)]
struct Room {
    floor: u16,
    ceiling: u16,
}

impl Room {
    fn opens_on(self, other: Self) -> bool {
        let clears = |a: Self, b: Self| a.ceiling >= b.floor + HEADROOM;
        clears(self, self) & clears(self, other) & clears(other, self) & clears(other, other)
    }
}

fn read(input: &mut Scanner) -> Parsed<Caves> {
    let water = input.number(&HEIGHT)?;
    let header = input.last();
    let rows = input.number(&SIDE)?;
    let columns = input.number(&SIDE)?;
    let ceilings = input.table_of(rows, columns, &HEIGHT)?;
    let floors = input.table_of(rows, columns, &HEIGHT)?;
    let rooms = floors.zip_with(&ceilings, |&floor, &ceiling| Room { floor, ceiling });
    if let Some(cell) = rooms.mask(|room| room.floor > room.ceiling).points().next() {
        let cell = format!("row {}, column {}", cell.row + 1, cell.column + 1);
        return Err(header.refuse(format!("{cell} has its floor above its ceiling")));
    }
    if rooms[START].ceiling < rooms[START].floor.max(water) + HEADROOM {
        return Err(header.refuse("the start has under 50 cm above its floor or the water"));
    }
    let regions = rooms.regions_by(Connectivity::Four, |one, other| one.opens_on(*other));
    if regions.label(START) != regions.label(rooms.size().last()) {
        return Err(header.refuse("the caves have no way out"));
    }
    Ok(Caves { water, rooms })
}

/// The earliest arrivals, in tenths of a second.
fn explore(Caves { water, rooms }: &Caves) -> search::Found<Size> {
    let water = usize::from(*water);
    let exit = rooms.size().last();
    let steps = |from, next: &mut search::Moves<Size>| {
        let now = next.cost_so_far();
        let here = rooms[from];
        for to in rooms.neighbours(from).filter(|&to| here.opens_on(rooms[to])) {
            let leave = now.max((water + 50).saturating_sub(rooms[to].ceiling.into()));
            let crossing = if water >= leave + usize::from(here.floor) + 20 { 10 } else { 100 };
            next.push(to, if leave == 0 { 0 } else { leave - now + crossing });
        }
    };
    let earliest_exit = |cell: Point, now: usize| {
        let steps = cell.manhattan(exit);
        let dragged = steps.saturating_sub(water.saturating_sub(now) / 10);
        if now == 0 { 0 } else { now + 10 * steps + 90 * dragged }
    };
    search::best_first(rooms.size(), [START], steps, earliest_exit, |cell| cell == exit)
}

fn solve(caves: &Caves) -> Option<f64> {
    explore(caves).cost().map(seconds)
}

fn seconds(tenths: usize) -> f64 {
    tenths as f64 / 10.0
}

fn main() {
    solution!(read, solve)
        .layout(Layout::counted(1, 50))
        .numbered()
        .decimals(1)
        .read_in_parallel()
        .reference(by_relaxing)
        .generator(SIDE.max(), random)
        .shape("snake", snake)
        .explain(sketch)
        .run()
}

fn sketch(caves: &Caves) -> Sketch {
    let found = explore(caves);
    let size = caves.rooms.size();
    let too_low = caves.rooms.positions(|&room| !room.opens_on(room));
    Sketch::new(format!("Out after {:.1} s", seconds(found.cost().unwrap_or(0))), size)
        .note(format!("The water starts at {} cm", caves.water))
        .values("earliest arrival in seconds", |cell| found.cost_to(cell).map(seconds))
        .cells("too low to enter", '#', Colour::INK, too_low)
        .route("a quickest route", &found.route().unwrap_or_default())
        .pin('S', START)
        .pin('E', size.last())
}

/// Follows the statement word for word in real seconds, and passes on each better arrival until
/// there is none. Before the tide turns the time is minus infinity.
fn by_relaxing(caves: &Caves) -> Option<f64> {
    let water = f64::from(caves.water);
    let ceilings = caves.rooms.map(|room| f64::from(room.ceiling));
    let floors = caves.rooms.map(|room| f64::from(room.floor));
    let mut arrivals = floors.map(|_| f64::INFINITY);
    arrivals[START] = f64::NEG_INFINITY;
    let mut improved = std::collections::VecDeque::from([START]);
    while let Some(from) = improved.pop_front() {
        for to in floors.neighbours(from) {
            if floors[from].max(floors[to]) > ceilings[to] - 50.0
                || floors[to] > ceilings[from] - 50.0
            {
                continue;
            }
            let mut leave = arrivals[from];
            if water > ceilings[to] - 50.0 {
                leave = leave.max((water - (ceilings[to] - 50.0)) / 10.0);
            }
            let can_paddle = water - 10.0 * leave - floors[from] > 20.0 - 1e-3;
            let arrive = leave + if can_paddle { 1.0 } else { 10.0 };
            if arrive < arrivals[to] - 1e-3 {
                arrivals[to] = arrive;
                improved.push_back(to);
            }
        }
    }
    Some(arrivals[floors.size().last()].max(0.0))
}

/// Heights are often multiples of 10 or close together, so that the rules' limits are met exactly.
fn random(choices: &mut Choices) -> String {
    let rows = choices.length(&SIDE);
    let columns = choices.length(&SIDE);
    let unit = choices.one_of(&[10, 1]);
    let top = choices.one_of(&[30, 150, 4000]);
    let height = |choices: &mut Choices| (choices.pick(0..=top / unit) * unit) as u16;
    let mut rooms = choices.grid(rows, columns, |choices| {
        let floor = 10 + height(choices);
        let gap = 40 + height(choices) + height(choices);
        Room { floor, ceiling: HEIGHT.max().min(floor + gap) }
    });
    // A staircase of roomy cells makes sure of a way out.
    let exit = rooms.size().last();
    let mut cell = START;
    while cell != exit {
        let goes_down = cell.column == exit.column || (cell.row < exit.row && choices.chance(50));
        let next = cell + if goes_down { Direction::South } else { Direction::East };
        let needed = rooms[cell].floor.max(rooms[next].floor) + HEADROOM;
        for end in [cell, next] {
            rooms[end].ceiling = rooms[end].ceiling.max(needed);
        }
        cell = next;
    }
    let water = (50 + top as u16 + 2 * height(choices)).min(9950);
    rooms[START].ceiling = rooms[START].ceiling.max(water + HEADROOM);
    text(&Caves { water, rooms })
}

/// A late arrival: the whole tide is waited out, and then half the cells are dragged through.
fn snake(choices: &mut Choices) -> String {
    let size = Size::square(choices.full_length(&SIDE).get());
    let exit = size.last();
    let mut rooms = Grid::from_fn(size, |cell| {
        let gap = if cell.row % 4 == 1 { exit.column } else { 0 };
        let is_open = cell.row % 2 == 0 || cell.column == gap || cell == exit;
        Room { floor: 1, ceiling: if is_open { 51 } else { 50 } }
    });
    rooms[START].ceiling = 10_000;
    text(&Caves { water: 9950, rooms })
}

fn text(Caves { water, rooms }: &Caves) -> String {
    let heights = (rooms.map(|room| room.ceiling), rooms.map(|room| room.floor));
    format!("{water} {} {}\n{}", rooms.height(), rooms.width(), printed(&heights))
}
