#[cfg(not(slim))]
mod full;

#[cfg(not(slim))]
use full::{charger_line, walk_line};
use grid_core::Point;
use judge_kit::{Bound, ErrorKind, Layout, Parsed, Scanner};

use crate::{
    Charger, Scenario, User,
    cell::{self, MAP, MOVES},
};

pub(crate) const LAYOUT: Layout = Layout::counted(1, 50).trailing_spaces();
pub(crate) const SECONDS: Bound<usize> =
    Bound::new("the number of moves", 20, 100).relaxed(0, usize::MAX);
pub(crate) const CHARGERS: Bound<usize> =
    Bound::new("the number of chargers", 1, 8).relaxed(0, usize::MAX);
pub(crate) const MOVE: Bound<u8> = Bound::new("a move code", 0, MOVES.len() as u8 - 1);
pub(crate) const X: Bound<usize> = Bound::new("a charger's X on the map", 1, MAP.columns());
pub(crate) const Y: Bound<usize> = Bound::new("a charger's Y on the map", 1, MAP.rows());
pub(crate) const RANGE: Bound<u32> = Bound::new("a charger's range", 1, 4).relaxed(0, u32::MAX);
pub(crate) const POWER: Bound<u64> =
    Bound::new("a charger's power", 10, 500).relaxed(0, Charger::MAX_POWER);

pub(crate) fn scenario(input: &mut Scanner<'_>) -> Parsed<Scenario> {
    let seconds = input.number(&SECONDS)?;
    let count = input.number(&CHARGERS)?;
    input.end_line()?;
    let mut walks = [Vec::new(), Vec::new()];
    if seconds > 0 {
        walks = [walk_line(input, seconds, User::A)?, walk_line(input, seconds, User::B)?];
    }
    let mut chargers = Vec::with_capacity(count.min(CHARGERS.max()));
    for _ in 0..count {
        chargers.push(charger_line(input, &chargers)?);
    }
    Ok(Scenario { walks, chargers })
}

#[cfg(slim)]
fn walk_line(input: &mut Scanner<'_>, seconds: usize, user: User) -> Parsed<Vec<u8>> {
    let moves = walk(input, seconds, user)?;
    input.end_line()?;
    Ok(moves)
}

#[cfg(slim)]
fn charger_line(input: &mut Scanner<'_>, earlier: &[Charger]) -> Parsed<Charger> {
    charger(input, earlier)
}

fn walk(input: &mut Scanner<'_>, seconds: usize, user: User) -> Parsed<Vec<u8>> {
    let start = input.here();
    let mut moves = input.numbers(seconds, &MOVE)?;
    if let Err(second) = cell::walk(user.start(), &mut moves) {
        let expected = format!("user {user} to stay on the map");
        let found = format!("a step off it at second {second}");
        return Err(start.word(second - 1).error(ErrorKind::Rule, expected, found));
    }
    Ok(moves)
}

#[inline]
fn charger(input: &mut Scanner<'_>, earlier: &[Charger]) -> Parsed<Charger> {
    let start = input.here();
    let x = input.number(&X)?;
    let y = input.number(&Y)?;
    let cell = cell::at(Point::new(y - 1, x - 1));
    input.when_validating(|| {
        if earlier.iter().any(|charger| charger.cell == cell) {
            return Err(start.error(ErrorKind::Rule, "one charger on a cell", "a second"));
        }
        Ok(())
    })?;
    let range = input.number(&RANGE)?;
    let power = input.number(&POWER)?;
    if power % 2 == 1 {
        input
            .when_validating(|| Err(input.last().error(ErrorKind::Rule, "an even power", power)))?;
    }
    input.end_line()?;
    Ok(Charger { cell, range, power })
}
