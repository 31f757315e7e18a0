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
//! into each step. In tenths of a second, which are centimetres of tide, every time is whole.

use judge_kit::prelude::*;

const SIDE: Bound<usize> = Bound::new("a side of the caves", 1, 100).relaxed(1, usize::MAX);
const HEIGHT: Bound<u16> = Bound::new("a height", 1, 10_000);
const HEADROOM: u16 = 50;
const START: Point = Point::new(0, 0);

struct Caves {
    water: u16,
    ceilings: Grid<u16>,
    floors: Grid<u16>,
}

impl Caves {
    fn has_passage(&self, from: Point, to: Point) -> bool {
        let floor = self.floors[from].max(self.floors[to]);
        self.ceilings[from].min(self.ceilings[to]) >= floor + HEADROOM
    }
}

fn read(input: &mut Scanner) -> Parsed<Caves> {
    let water = input.number(&HEIGHT)?;
    let header = input.last();
    let rows = input.number(&SIDE)?;
    let columns = input.number(&SIDE)?;
    let ceilings = input.table_of(rows, columns, &HEIGHT)?;
    let caves = Caves { water, ceilings, floors: input.table_of(rows, columns, &HEIGHT)? };
    match fault(&caves) {
        Some(fault) => Err(header.refuse(fault)),
        None => Ok(caves),
    }
}

fn fault(caves: &Caves) -> Option<String> {
    let Caves { water, ceilings, floors } = caves;
    let size = floors.size();
    let sunk = floors.iter().zip(ceilings).position(|(floor, ceiling)| floor > ceiling);
    if let Some(Point { row, column }) = sunk.and_then(|index| size.point_at(index)) {
        return Some(format!(
            "row {}, column {} has its floor above its ceiling",
            row + 1,
            column + 1
        ));
    }
    if ceilings[START] < floors[START].max(*water) + HEADROOM {
        return Some("the start has under 50 cm above its floor or the water".into());
    }
    let steps = |from, next: &mut search::Moves<Size>| {
        for to in floors.neighbours(from) {
            next.push_if(caves.has_passage(from, to), to, 1);
        }
    };
    let left = |cell: Point| cell.manhattan(size.last());
    let way_out = search::a_star(size, [START], steps, left, |cell| cell == size.last());
    way_out.goal().is_none().then(|| "the caves have no way out".into())
}

/// The earliest arrivals, in tenths of a second.
fn explore(caves: &Caves) -> search::Found<Size> {
    let size = caves.floors.size();
    let falls_to = |level: u16| usize::from(caves.water.saturating_sub(level));
    let steps = |from, next: &mut search::Moves<Size>| {
        let now = next.cost_so_far();
        let too_shallow = falls_to(caves.floors[from] + 19);
        for to in caves.floors.neighbours(from) {
            let leave = now.max(falls_to(caves.ceilings[to].saturating_sub(HEADROOM)));
            let crossing = if leave < too_shallow { 10 } else { 100 };
            let arrive = if leave == 0 { 0 } else { leave + crossing };
            next.push_if(caves.has_passage(from, to), to, arrive - now);
        }
    };
    search::dijkstra(size, [START], steps, |cell| cell == size.last())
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
        .reference(by_relaxing)
        .generator(SIDE.max(), random)
        .shape("snake", snake)
        .explain(sketch)
        .run()
}

fn sketch(caves: &Caves) -> Sketch {
    let found = explore(caves);
    let size = caves.floors.size();
    let too_low = size.points().filter(|&cell| !caves.has_passage(cell, cell));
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
    let [ceilings, floors] =
        [&caves.ceilings, &caves.floors].map(|all| all.map(|&cm| f64::from(cm)));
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
    let floors = choices.grid(rows, columns, |choices| 10 + height(choices));
    let rooms = choices.grid(rows, columns, |choices| 45 + 2 * height(choices));
    let mut ceilings =
        Grid::from_fn(floors.size(), |cell| (floors[cell] + rooms[cell]).min(10_000));
    // A staircase of roomy cells makes sure of a way out.
    let exit = floors.size().last();
    let mut cell = START;
    loop {
        ceilings[cell] = ceilings[cell].max(top as u16 + 10 + HEADROOM);
        if cell == exit {
            break;
        }
        let goes_down = cell.column == exit.column || (cell.row < exit.row && choices.chance(50));
        cell += if goes_down { Direction::South } else { Direction::East };
    }
    let water = (10 + height(choices) + height(choices)).min(9950);
    ceilings[START] = ceilings[START].max(water + HEADROOM);
    text(&Caves { water, ceilings, floors })
}

/// A late arrival: the whole tide is waited out, and then half the cells are dragged through.
fn snake(choices: &mut Choices) -> String {
    let size = Size::square(choices.full_length(&SIDE).get());
    let exit = size.last();
    let mut ceilings = Grid::from_fn(size, |cell| {
        let gap = if cell.row % 4 == 1 { exit.column } else { 0 };
        if cell.row % 2 == 0 || cell.column == gap || cell == exit { 51 } else { 50 }
    });
    ceilings[START] = 10_000;
    text(&Caves { water: 9950, ceilings, floors: Grid::filled(size, 1) })
}

fn text(Caves { water, ceilings, floors }: &Caves) -> String {
    let size = floors.size();
    format!(
        "{water} {} {}\n{}\n{}",
        size.rows(),
        size.columns(),
        printed(ceilings),
        printed(floors)
    )
}
