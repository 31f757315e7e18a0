//! "Parcels", Kick Start 2019, round A.
//!
//! Each of up to 100 cases is a line `R C` (1 to 250 each) and `R` rows, with `1` for an office and
//! `0` for any other cell. There is at least one office. A cell's delivery time is its Manhattan
//! distance to the nearest. Build at most one more, and print the least possible greatest time.
//!
//! A time can be met if some cell is within it of all the cells that are now slower, so the answer
//! is found by bisection. Being within `t` of a cell bounds both `row + column` and `column - row`
//! to `t` either side of that cell's. What is left is a rectangle turned by 45°, which may still
//! fall between the cells, so each row is asked for a column inside it.

use judge_kit::prelude::*;

const SIDE: Bound<usize> = Bound::new("a side of the grid", 1, 250).relaxed(1, 16_000);

fn read(input: &mut Scanner) -> Parsed<Mask> {
    let rows = input.number(&SIDE)?;
    let header = input.last();
    let columns = input.number(&SIDE)?;
    let offices = input.letters_of(rows, columns, b"01")?.mask(|&cell| cell == b'1');
    if offices.is_empty() {
        return Err(header.refuse("the grid has no office"));
    }
    Ok(offices)
}

fn solve(offices: &Mask) -> i16 {
    // Narrow numbers are compared eight at a time.
    let times = distance::manhattan(offices).map(|&time| time as i16);
    let mut least = 0;
    let mut enough = times.iter().copied().fold(0, i16::max);
    while least < enough {
        let limit = least + (enough - least) / 2;
        if one_office_serves(&times.mask(|&time| time > limit), limit.into()) {
            enough = limit;
        } else {
            least = limit + 1;
        }
    }
    enough
}

/// Whether some cell is within `limit` of all that are `late`.
fn one_office_serves(late: &Mask, limit: isize) -> bool {
    let rows = late.height() as isize;
    let columns = late.width() as isize;
    let mut sums = 0..rows + columns;
    let mut differences = -rows..columns;
    for [first, last] in late.row_ends() {
        let row = first.row as isize;
        let left = last.column as isize - limit;
        let right = first.column as isize + limit + 1;
        sums = sums.start.max(left + row)..sums.end.min(right + row);
        differences = differences.start.max(left - row)..differences.end.min(right - row);
    }
    (0..rows).any(|row| {
        let left = (sums.start - row).max(differences.start + row).max(0);
        left < (sums.end - row).min(differences.end + row).min(columns)
    })
}

fn main() {
    solution!(read, solve)
        .layout(Layout::counted(1, 100))
        .numbered()
        .read_in_parallel()
        .reference(by_trying_sites)
        .generator(SIDE.max(), random)
        .shape("few", few)
        .shape("corner", |choices| pattern(choices, |cell| cell == Point::new(0, 0)))
        .shape("all", |choices| pattern(choices, |_| true))
        .run()
}

/// Tries every site on the cells in turn, slowest first, until the rest cannot matter.
fn by_trying_sites(offices: &Mask) -> i16 {
    let size = offices.size();
    let steps = |from, next: &mut search::Steps<Size>| {
        next.extend(size.neighbours(from, &Offset::ORTHOGONAL));
    };
    let found = search::bfs(size, offices.points(), steps, |_| false);
    let slowest_first: Vec<(Point, usize)> = found.reached().rev().collect();
    let mut best = usize::MAX;
    // The cell that was worst for one site usually rules out the next at once.
    let mut witness = slowest_first[0];
    for site in size.points() {
        let with_site = |(cell, time): (Point, usize)| time.min(cell.manhattan(site));
        for &cell in &slowest_first {
            if with_site(witness) >= best.min(cell.1) {
                break;
            }
            if with_site(cell) > with_site(witness) {
                witness = cell;
            }
        }
        best = best.min(with_site(witness));
    }
    best as i16
}

fn random(choices: &mut Choices) -> String {
    let rows = choices.length(&SIDE);
    let columns = choices.length(&SIDE);
    let percent = choices.one_of(&[0, 1, 5, 20, 60]);
    let mut offices = choices.grid(rows, columns, |choices| choices.chance(percent));
    offices[(choices.index(rows), choices.index(columns))] = true;
    text(&offices)
}

/// Long delivery times, which the new office changes most.
fn few(choices: &mut Choices) -> String {
    let rows = choices.full_length(&SIDE);
    let columns = choices.full_length(&SIDE);
    let mut offices = choices.grid(rows, columns, |_| false);
    for _ in 0..choices.pick(1..=8) {
        offices[(choices.index(rows), choices.index(columns))] = true;
    }
    text(&offices)
}

fn pattern(choices: &mut Choices, is_office: fn(Point) -> bool) -> String {
    text(&Grid::from_fn(Size::square(choices.full_length(&SIDE).get()), is_office))
}

fn text(offices: &Grid<bool>) -> String {
    let size = offices.size();
    format!("{} {}\n{}", size.rows(), size.columns(), offices.map(|&office| u8::from(office)))
}
