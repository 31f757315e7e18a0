//! "Minesweeper", Kick Start 2014, round C.
//!
//! Each of up to 100 cases is a side `N` (1 to 300) and `N` rows of mines (`*`) and safe cells
//! (`.`). A click on a safe cell shows it. A shown cell is blank if none of its eight neighbours is
//! a mine, and then shows those too. Print the fewest clicks that show every safe cell.
//!
//! One click opens a whole region of blanks and its rim, and nothing else can open it. Every safe
//! cell that is left takes a click of its own. Masks find all these sets 64 cells at a time.

use judge_kit::prelude::*;

const SIDE: Bound<usize> = Bound::new("the side of the board", 1, 300).relaxed(1, usize::MAX);

fn read(input: &mut Scanner) -> Parsed<Mask> {
    let side = input.number(&SIDE)?;
    Ok(input.letters_of(side, side, b".*")?.mask(|&cell| cell == b'*'))
}

struct Clicks {
    /// The regions of blank cells.
    openings: Regions,
    /// The safe cells that no opening shows.
    singles: Mask,
}

fn clicks(mines: &Mask) -> Clicks {
    let blanks = mines.grown(Connectivity::Eight).complement();
    let shown = blanks.grown(Connectivity::Eight);
    let singles = shown.union(mines).complement();
    Clicks { openings: blanks.regions(Connectivity::Eight), singles }
}

fn solve(mines: &Mask) -> usize {
    let Clicks { openings, singles } = clicks(mines);
    openings.count() + singles.count()
}

fn main() {
    solution!(read, solve)
        .layout(Layout::counted(1, 100))
        .numbered()
        .read_in_parallel()
        .reference(by_playing)
        .generator(SIDE.max(), random)
        .shape("tangled", tangled)
        .shape("empty", |choices| pattern(choices, |_| false))
        .shape("lattice", |choices| pattern(choices, is_on_lattice))
        .shape("snake", |choices| pattern(choices, is_beside_snake))
        .explain(sketch)
        .run()
}

fn sketch(mines: &Mask) -> Sketch {
    use judge_kit::render::counted;

    let Clicks { openings, singles } = clicks(mines);
    let title = format!("Cleared in {}", counted(solve(mines), "click"));
    let opened = counted(openings.count(), "opening");
    Sketch::new(title, mines.size())
        .note(format!("{opened} and {}", counted(singles.count(), "single cell")))
        .regions("an opening, shown with its rim by one click", |cell| openings.label(cell))
        .cells("a click of its own", '+', Colour::PAPER.mix(Colour::INK, 0.2), singles.points())
        .cells("mine", '#', Colour::INK, mines.points())
}

/// Plays the game a cell at a time: first the blanks, then whatever is still hidden.
fn by_playing(mines: &Mask) -> usize {
    let size = mines.size();
    let around = |cell| size.neighbours(cell, &Offset::KING);
    let is_blank = Grid::from_fn(size, |cell| !around(cell).any(|near| mines.contains(near)));
    let mut is_hidden = Grid::from_fn(size, |cell| !mines.contains(cell));
    let mut clicks = 0;
    for click in is_blank.find_all(true).chain(size.points()) {
        clicks += usize::from(is_hidden[click]);
        let mut showing = vec![click];
        while let Some(cell) = showing.pop() {
            if is_hidden[cell] && is_blank[cell] {
                showing.extend(around(cell));
            }
            is_hidden[cell] = false;
        }
    }
    clicks
}

fn random(choices: &mut Choices) -> String {
    let side = choices.length(&SIDE);
    let percent = choices.one_of(&[10, 1, 5, 20, 50, 100]);
    text(&choices.grid(side, side, |choices| choices.chance(percent)))
}

/// The density at which openings are most ragged.
fn tangled(choices: &mut Choices) -> String {
    let side = choices.full_length(&SIDE);
    text(&choices.grid(side, side, |choices| choices.chance(10)))
}

/// The fewest mines that leave no blank, and so the most clicks.
fn is_on_lattice(cell: Point) -> bool {
    cell.row % 3 == 1 && cell.column % 3 == 1
}

/// One opening that winds through the whole board.
fn is_beside_snake(cell: Point) -> bool {
    let is_gap = if cell.row % 8 == 2 { cell.column >= SIDE.max() - 2 } else { cell.column < 2 };
    cell.row % 4 == 2 && !is_gap
}

fn pattern(choices: &mut Choices, is_mine: fn(Point) -> bool) -> String {
    text(&Grid::from_fn(Size::square(choices.full_length(&SIDE).get()), is_mine))
}

fn text(mines: &Grid<bool>) -> String {
    format!("{}\n{}", mines.height(), mines.map(|&mine| if mine { '*' } else { '.' }))
}
