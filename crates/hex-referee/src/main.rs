//! "Hex", Kick Start 2013, round B.
//!
//! Each of up to 100 cases is a side `N` (1 to 100) and `N` rows of red stones (`R`), blue stones
//! (`B`) and empty cells (`.`), on a rhombus of hexagons. Either player starts, they take turns, and
//! the game ends as soon as red joins top and bottom, or blue left and right. Print `Red wins`,
//! `Blue wins`, `Nobody wins`, or `Impossible` if no game leads to the board.
//!
//! The winner moved last, so has no fewer stones, and one without which the sides are not joined.
//! On hexagons, red joins its sides just when every way from left to right meets a red stone. So
//! the way that meets fewest tells all: with none red has not won, with one that was the last
//! stone, and with more the game would have ended earlier. Blue is red on the transposed board.

use grid_core::hex::Board;
use judge_kit::prelude::*;

fn solve(board: &Grid<u8>) -> &'static str {
    let [reds, blues] = [b'R', b'B'].map(|colour| board.find_all(colour).count());
    match (crossing(board, b'R').cost(), crossing(&board.transpose(), b'B').cost()) {
        _ if reds.abs_diff(blues) > 1 => "Impossible",
        (Some(0), Some(0)) => "Nobody wins",
        (Some(1), _) if reds >= blues => "Red wins",
        (_, Some(1)) if blues >= reds => "Blue wins",
        _ => "Impossible",
    }
}

/// The way from left to right that meets the fewest stones of one `colour`.
fn crossing(board: &Grid<u8>, colour: u8) -> search::Found<Size> {
    let toll = |cell| (cell, usize::from(board[cell] == colour));
    search::dijkstra_from(
        board.size(),
        (0..board.height()).map(|row| toll(Point::new(row, 0))),
        |from, next| next.extend(Board::Rhombus.neighbours(board.size(), from).map(toll)),
        |cell| cell.column + 1 == board.width(),
    )
}

const SIDE: Bound<usize> = Bound::new("the side of the board", 1, 100).relaxed(1, usize::MAX);

fn read(input: &mut Scanner) -> Parsed<Grid<u8>> {
    let side = input.number(&SIDE)?;
    input.letters_of(side, side, b".RB")
}

fn main() {
    solution!(read, solve)
        .layout(Layout::counted(1, 100))
        .numbered()
        .read_in_parallel()
        .reference(by_taking_back)
        .generator(SIDE.max(), random)
        .shape("ending", ending)
        .shape("snake", snake)
        .explain(sketch)
        .run()
}

/// Spreads the cells over every second square, so that each row is half a cell further right.
fn sketch(board: &Grid<u8>) -> Sketch {
    let square = |cell: Point| Point::new(cell.row, cell.row + 2 * cell.column);
    let all = |kind| board.find_all(kind).map(square);
    let pale = |colour| Colour::PAPER.mix(colour, 0.45);
    let [reds, blues] = [b'R', b'B'].map(|colour| board.find_all(colour).count());
    let mut sketch = Sketch::new(solve(board), Size::of(board.height(), 3 * board.width() - 2))
        .note(format!("{reds} red, {blues} blue; cells touch along rows and diagonals"))
        .cells("empty", '_', Colour::RULE, all(b'.'))
        .cells("red", 'r', pale(Colour::ORANGE), all(b'R'))
        .cells("blue", 'b', pale(Colour::BLUE), all(b'B'));
    for (colour, fill) in [(b'R', Colour::ORANGE), (b'B', Colour::BLUE)] {
        let Some(stones) = chain(board, colour, None) else { continue };
        let (needed, spare): (Vec<Point>, _) =
            stones.iter().partition(|&&stone| chain(board, colour, Some(stone)).is_none());
        sketch = sketch
            .cells("a chain from side to side", colour.into(), fill, spare.into_iter().map(square))
            .cells("a stone that every chain needs", '*', fill, needed.into_iter().map(square));
    }
    sketch
}

/// A shortest chain of stones that joins the sides of their `colour`, but for one that is `missing`.
fn chain(board: &Grid<u8>, colour: u8, missing: Option<Point>) -> Option<Vec<Point>> {
    let depth = |cell: Point| if colour == b'R' { cell.row } else { cell.column };
    let is_own = |&cell: &Point| board[cell] == colour && Some(cell) != missing;
    let found = search::bfs(
        board.size(),
        board.points().filter(|&cell| depth(cell) == 0).filter(is_own),
        |from, next| next.extend(Board::Rhombus.neighbours(board.size(), from).filter(is_own)),
        |cell| depth(cell) + 1 == board.height(),
    );
    found.route()
}

/// Takes back each stone of a winning chain, to see whether it can have been the last.
fn by_taking_back(board: &Grid<u8>) -> &'static str {
    let count = |colour| board.find_all(colour).count();
    if count(b'R').abs_diff(count(b'B')) > 1 {
        return "Impossible";
    }
    for (colour, other, verdict) in [(b'R', b'B', "Red wins"), (b'B', b'R', "Blue wins")] {
        if let Some(stones) = chain(board, colour, None) {
            let can_be_last = |stone| chain(board, colour, Some(stone)).is_none();
            let moved_last = count(colour) >= count(other) && stones.into_iter().any(can_be_last);
            return if moved_last { verdict } else { "Impossible" };
        }
    }
    "Nobody wins"
}

fn random(choices: &mut Choices) -> String {
    let side = choices.length(&SIDE);
    text(&choices.grid(side, side, |choices| choices.one_of(b".RBRB")))
}

/// A game at random, stopped at its winning move, just before it, or up to five moves too late.
fn ending(choices: &mut Choices) -> String {
    let size = Size::square(choices.length(&SIDE).get());
    let mut cells: Vec<Point> = size.points().collect();
    let order: Vec<Point> =
        (0..size.area()).map(|_| cells.swap_remove(choices.pick(0..=cells.len() - 1))).collect();
    let turns = choices.one_of(&[b"RB", b"BR"]);
    let after = |moves: usize| {
        let mut board = Grid::filled(size, b'.');
        order.iter().zip(turns.iter().cycle()).take(moves).for_each(|(&at, &by)| board[at] = by);
        board
    };
    let is_open = |board| turns.iter().all(|&colour| chain(&board, colour, None).is_none());
    let winning = Vec::from_iter(0..size.area()).partition_point(|&moves| is_open(after(moves)));
    text(&after(winning + choices.one_of(&[1, 0, 2, 3, 6]) - 1))
}

/// One red chain that winds through the whole board, between rows of blue.
fn snake(choices: &mut Choices) -> String {
    let side = choices.full_length(&SIDE).get();
    let is_red = |cell: Point| cell.row % 2 != 1 || cell.column == [side - 1, 0][cell.row / 2 % 2];
    let mut board =
        Grid::from_fn(Size::square(side), |cell| if is_red(cell) { b'R' } else { b'B' });
    // Red gives up the end of its first row, which it does not need, to make the turns even.
    let lead = board.find_all(b'R').count() - board.find_all(b'B').count();
    board.row_mut(0)[..(lead / 2).min(side - 1)].fill(b'B');
    text(&board)
}

fn text(board: &Grid<u8>) -> String {
    format!("{}\n{}", board.height(), board.to_text())
}
