//! "Labyrinth", CSES 1193.
//!
//! A line `n m` (1 to 1000 each) comes before `n` rows of floor (`.`), walls (`#`), one `A` and one
//! `B`. Print `NO` if no orthogonal route leads from A to B. Otherwise print three lines: `YES`, the
//! length of a shortest route, and any such route in the letters `L`, `R`, `U` and `D`.
//!
//! A breadth-first search meets cells in the order of their distance, so the way by which it first
//! meets B is a shortest one. Others may be as short, which is why a checker walks the route.

use judge_kit::prelude::*;

const SIDE: Bound<usize> = Bound::new("a side of the map", 1, 1000).relaxed(1, usize::MAX);

fn read(input: &mut Scanner) -> Parsed<Grid<u8>> {
    let rows = input.number(&SIDE)?;
    let header = input.last();
    let columns = input.number(&SIDE)?;
    let map = input.letters_of(rows, columns, b".#AB")?;
    for end in ['A', 'B'] {
        let count = map.iter().filter(|&&cell| cell == end as u8).count();
        if count != 1 {
            return Err(header.refuse(format!("the map has {count} of `{end}`, not one")));
        }
    }
    Ok(map)
}

fn explore(map: &Grid<u8>) -> search::Found<Size> {
    search::bfs(
        map.size(),
        map.find(b'A'),
        |from, next| next.extend(map.neighbours(from).filter(|&to| map[to] != b'#')),
        |cell| map[cell] == b'B',
    )
}

fn solve(map: &Grid<u8>) -> Option<String> {
    let steps = Direction::letters(&explore(map).route()?);
    Some(format!("YES\n{}\n{steps}", steps.len()))
}

fn main() {
    solution!(read, solve)
        .none("NO")
        .reference(by_rings)
        .generator(SIDE.max(), random)
        .shape("open", open)
        .shape("snake", snake)
        .shape("sealed", sealed)
        .checker(check)
        .explain(sketch)
        .run()
}

fn check(map: &Grid<u8>, output: &mut Talk, answer: &mut Talk) -> Result<(), String> {
    let right: String = answer.read()?;
    let said: String = output.read()?;
    if said != right {
        return Err(format!("the first word should be {right}"));
    }
    if right == "NO" {
        return Ok(());
    }
    let length: usize = output.read()?;
    let steps: String = output.read()?;
    let mut at = map.find(b'A').unwrap_or_default();
    for (number, letter) in (1..).zip(steps.chars()) {
        let Point { row, column } = at;
        let fault = |what: &str| {
            format!("step {number}, {letter:?} from row {}, column {}, {what}", row + 1, column + 1)
        };
        let way = Direction::ALL.into_iter().find(|way| way.letter() == letter);
        let way = way.ok_or_else(|| fault("is not L, R, U or D"))?;
        at = map.step(at, way).ok_or_else(|| fault("leaves the map"))?;
        if map[at] == b'#' {
            return Err(fault("walks into a wall"));
        }
    }
    let shortest: usize = answer.read()?;
    match steps.len() {
        taken if map[at] != b'B' => Err(format!("step {taken}, the last, does not end at B")),
        taken if taken != length => Err(format!("the route has {taken} steps, not {length}")),
        taken if taken > shortest => {
            Err(format!("{taken} steps are taken, but {shortest} will do"))
        }
        taken if taken < shortest => {
            Err(format!("the answer file has {shortest} steps, but {taken} will do"))
        }
        _ => Ok(()),
    }
}

fn sketch(map: &Grid<u8>) -> Sketch {
    let found = explore(map);
    let title = match found.cost() {
        Some(steps) => format!("From A to B in {}", judge_kit::render::counted(steps, "step")),
        None => "No route leads from A to B".to_owned(),
    };
    Sketch::new(title, map.size())
        .cells("wall", '#', Colour::INK, map.find_all(b'#'))
        .values("steps from A", |cell| Some(found.cost_to(cell)? as f64))
        .route("a shortest route", &found.route().unwrap_or_default())
        .pin('A', map.find(b'A').unwrap_or_default())
        .pin('B', map.find(b'B').unwrap_or_default())
}

/// Numbers the cells in rings round B, then walks from A down the numbers. It uses no search of
/// grid-core's, and often takes another route.
fn by_rings(map: &Grid<u8>) -> Option<String> {
    let mut rings = Grid::filled(map.size(), usize::MAX);
    let mut ring: Vec<Point> = map.find_all(b'B').collect();
    let mut number = 0;
    while !ring.is_empty() {
        for cell in std::mem::take(&mut ring) {
            if map[cell] != b'#' && rings[cell] == usize::MAX {
                rings[cell] = number;
                ring.extend(map.neighbours(cell));
            }
        }
        number += 1;
    }
    let mut at = map.find(b'A').filter(|&start| rings[start] < usize::MAX)?;
    let mut steps = String::new();
    while rings[at] > 0 {
        let next = map.neighbours(at).filter(|&next| rings[next] < rings[at]).last()?;
        steps.push(Direction::between(at, next)?.letter());
        at = next;
    }
    Some(format!("YES\n{}\n{steps}", steps.len()))
}

/// The sides of a generated map, which needs room for both ends.
const WIDTH: Bound<usize> = Bound::new("a width", 2, SIDE.max());

fn random(choices: &mut Choices) -> String {
    let rows = choices.length(&SIDE);
    let columns = choices.length(&WIDTH);
    let [a, mut b] = [(); 2].map(|()| Point::new(choices.index(rows), choices.index(columns)));
    if a == b {
        b.column = (b.column + 1) % columns.get();
    }
    let walls = choices.pick(0..=40);
    text(choices.grid(rows, columns, |choices| choices.chance(walls)), a, b)
}

/// The most cells to visit, and the most routes.
fn open(choices: &mut Choices) -> String {
    pattern(choices, |_, _| false)
}

/// The longest route.
fn snake(choices: &mut Choices) -> String {
    pattern(choices, |cell, last| {
        let gap = if cell.row % 4 == 1 { last.column } else { 0 };
        cell.row % 2 == 1 && cell.column != gap && cell.row < last.row
    })
}

/// Every cell is visited before the answer is `NO`.
fn sealed(choices: &mut Choices) -> String {
    pattern(choices, |cell, last| cell.manhattan(last) == 1)
}

/// A map from corner to corner.
fn pattern(choices: &mut Choices, is_wall: fn(Point, Point) -> bool) -> String {
    let rows = choices.full_length(&SIDE).get();
    let columns = choices.full_length(&WIDTH).get();
    let size = Size::of(rows, columns);
    let last = Point::new(rows - 1, columns - 1);
    text(Grid::from_fn(size, |cell| is_wall(cell, last)), Point::default(), last)
}

fn text(walls: Grid<bool>, a: Point, b: Point) -> String {
    let mut map = walls.map(|&wall| if wall { '#' } else { '.' });
    map[a] = 'A';
    map[b] = 'B';
    format!("{} {}\n{map}", map.height(), map.width())
}
