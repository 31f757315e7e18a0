//! "A Mazing!", from ICPC Greater New York 2016; Kattis `amazing`.
//!
//! You stand in an unseen maze of at most 100×100 cells. Say `up`, `down`, `left` or `right`, and
//! the judge replies `wall` (you stay), `ok` (you moved) or `solved` (you are out). If there is no
//! exit, say `no way out`, which gets `solved` too. Trying one direction from one cell twice, or a
//! false `no way out`, gets `wrong`. After `solved` or `wrong` the program ends.
//!
//! A depth-first search never steps toward a cell that it has been in, except to go back the way it
//! came, once. So it tries no direction twice, and it tries every side that could be an exit.
//!
//! The statement fixes no format for a maze, nor limits of time and memory. Here a fixture is a line
//! `rows columns`, then a drawing twice as high and wide, plus one. Its cells are `.`, or `@` for
//! the start; the sides between them are `#` for a wall or `.` for a door; the corners are `#`.

use std::collections::HashSet;

use judge_kit::prelude::*;

/// What to say for each of `Direction::ALL`.
const WORDS: [&str; 4] = ["up", "right", "down", "left"];

fn play(judge: &mut Talk) -> Result<(), String> {
    if !escape(judge, Offset::default(), &mut HashSet::new())? {
        reply(judge, "no way out")?;
    }
    Ok(())
}

/// Whether there is a way out from `here`, counted from the start. If not, it ends back here.
fn escape(judge: &mut Talk, here: Offset, seen: &mut HashSet<Offset>) -> Result<bool, String> {
    seen.insert(here);
    for way in Direction::ALL {
        let next = here + way.offset();
        if seen.contains(&next) {
            continue;
        }
        match reply(judge, WORDS[way as usize])? {
            "solved" => return Ok(true),
            "wall" => {}
            _ if escape(judge, next, seen)? => return Ok(true),
            _ => _ = reply(judge, WORDS[way.reverse() as usize])?,
        }
    }
    Ok(false)
}

fn reply(judge: &mut Talk, words: &str) -> Result<&'static str, String> {
    let heard = judge.ask(words)?;
    let known = ["wall", "ok", "solved"].into_iter().find(|&known| known == heard);
    known.ok_or_else(|| format!("the judge replied {heard:?} to {words:?}"))
}

fn main() {
    interactive!(play)
        .interactor(read, host)
        .reference(by_every_door)
        .generator(SIDE.max(), random)
        .shape("hall", hall)
        .shape("closed", closed)
        .run()
}

const SIDE: Bound<usize> = Bound::new("a side of the maze", 1, 100);

fn read(input: &mut Scanner) -> Parsed<Grid<u8>> {
    let rows = input.number(&SIDE)?;
    let header = input.last();
    let columns = input.number(&SIDE)?;
    let maze = input.letters_of(2 * rows + 1, 2 * columns + 1, b"#.@")?;
    for (Point { row, column }, &symbol) in maze.cells() {
        let (part, symbols) =
            [("corner", "#"), ("side", "#."), ("cell", ".@")][row % 2 + column % 2];
        if !symbols.contains(char::from(symbol)) {
            let place = format!("row {}, column {}", row + 1, column + 1);
            return Err(
                header.refuse(format!("the {part} drawn in {place} is `{}`", char::from(symbol)))
            );
        }
    }
    match maze.find_all(b'@').count() {
        1 => Ok(maze),
        count => Err(header.refuse(format!("the maze has {count} of `@`, not one"))),
    }
}

fn host(maze: &Grid<u8>, solver: &mut Talk) -> Result<(), String> {
    let verdict = follow(maze, solver);
    solver.say(if verdict.is_ok() { "solved" } else { "wrong" });
    verdict
}

/// Replies to the solver until it is out, or has gone wrong.
fn follow(maze: &Grid<u8>, solver: &mut Talk) -> Result<(), String> {
    let mut at = maze.find(b'@').unwrap_or_default();
    let mut tried = HashSet::new();
    loop {
        let line = solver.line()?;
        let fault = |what: &str| format!("move {}, `{line:.24}`, {what}", tried.len() + 1);
        if line == "no way out" {
            return if has_exit(maze) { Err(fault("is false: there is an exit")) } else { Ok(()) };
        }
        let way = WORDS.iter().position(|&word| word == line).map(|way| Direction::ALL[way]);
        let way = way.ok_or_else(|| fault("is not a direction"))?;
        if tried.contains(&(at, way)) {
            return Err(fault("was tried from this cell before"));
        }
        tried.insert((at, way));
        if maze[at + way.offset()] == b'#' {
            solver.say("wall");
            continue;
        }
        let Some(next) = maze.step(at, way.offset() * 2) else { return Ok(()) };
        at = next;
        solver.say("ok");
    }
}

fn has_exit(maze: &Grid<u8>) -> bool {
    let found = search::bfs(
        maze.size(),
        maze.find(b'@'),
        |from, next| next.extend(maze.neighbours(from).filter(|&to| maze[to] != b'#')),
        |place| maze.neighbours(place).count() < 4,
    );
    found.goal().is_some()
}

/// Tarry's rule, which needs no stack: take any side of this cell that is untried, but keep the
/// door by which you first came in for last. It goes through every door both ways.
fn by_every_door(judge: &mut Talk) -> Result<(), String> {
    let mut at = Offset::default();
    let mut untried = std::collections::HashMap::from([(at, Direction::ALL.to_vec())]);
    while let Some(way) = untried.get_mut(&at).and_then(Vec::pop) {
        match reply(judge, WORDS[way as usize])? {
            "solved" => return Ok(()),
            "wall" => continue,
            _ => at = at + way.offset(),
        }
        untried.entry(at).or_insert(vec![way.reverse(), way.turn_left(), way.turn_right(), way]);
    }
    reply(judge, "no way out").map(drop)
}

/// Walls at any density, and a few doors in the outer wall, which may be out of reach.
fn random(choices: &mut Choices) -> String {
    let walls = choices.pick(0..=60);
    let exits = choices.one_of(&[0, 1, 10]);
    draw(choices, walls, exits)
}

/// No inner wall and no exit: the deepest search, and the most loops.
fn hall(choices: &mut Choices) -> String {
    draw(choices, 0, 0)
}

/// Rooms that only just join up, and no exit: the most walls to try.
fn closed(choices: &mut Choices) -> String {
    draw(choices, 40, 0)
}

/// A maze in which these percentages of the inner sides are walls, and of the outer ones doors.
fn draw(choices: &mut Choices, walls: usize, exits: usize) -> String {
    let rows = choices.length(&SIDE);
    let columns = choices.length(&SIDE);
    let start = Point::new(choices.index(rows), choices.index(columns));
    let sides = choices.grid(rows, columns, |choices| {
        [walls, walls, exits].map(|percent| choices.chance(percent))
    });
    let size = Size::of(2 * rows.get() + 1, 2 * columns.get() + 1);
    let drawn = |cell: Point| Point::new(2 * cell.row + 1, 2 * cell.column + 1);
    let mut maze = Grid::filled(size, '#');
    for (cell, &[north_wall, west_wall, has_exit]) in sides.cells() {
        maze[drawn(cell)] = if cell == start { '@' } else { '.' };
        for way in Direction::ALL {
            let is_door = match way {
                _ if sides.step(cell, way).is_none() => has_exit,
                Direction::North => !north_wall,
                Direction::West => !west_wall,
                _ => false,
            };
            if is_door {
                maze[drawn(cell) + way.offset()] = '.';
            }
        }
    }
    format!("{rows} {columns}\n{maze}")
}
