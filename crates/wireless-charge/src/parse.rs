use grid_core::Point;
use judge_kit::{Bound, ErrorKind, InputError, Layout, Place, Scanner};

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

pub(crate) fn scenario(input: &mut Scanner<'_>) -> Result<Scenario, InputError> {
    let (seconds, count) = (input.number(&SECONDS)?, input.number(&CHARGERS)?);
    input.end_line()?;
    let walks = walks(input, seconds)?;
    let mut chargers = Vec::with_capacity(count.min(CHARGERS.max()));
    for _ in 0..count {
        let start = input.here();
        let blame = |error: InputError| start.miscount(4, "numbers for a charger").unwrap_or(error);
        chargers.push(charger(input, &chargers).map_err(blame)?);
    }
    Ok(Scenario { walks, chargers })
}

/// Moves may wrap anywhere, but B's must end a line. That catches a list of the wrong length before
/// it shifts every number after it.
fn walks(input: &mut Scanner<'_>, seconds: usize) -> Result<[Vec<u8>; 2], InputError> {
    if seconds == 0 {
        return Ok(Default::default());
    }
    let blame = |error: InputError, start: Place<'_>, user: User| {
        start.miscount(seconds, format_args!("moves for user {user}")).unwrap_or(error)
    };
    let (a_start, a) = (input.here(), walk(input, seconds, User::A)?);
    let a_ended = input.at_line_end();
    if a_ended || input.is_strict() {
        input.end_line().map_err(|error| blame(error, a_start, User::A))?;
    }
    let (b_start, b) = (input.here(), walk(input, seconds, User::B));
    match b.and_then(|b| input.end_line().map(|()| b)) {
        Ok(b) => Ok([a, b]),
        Err(error) if !a_ended => Err(blame(error, a_start, User::A)),
        Err(error) if error.kind() == ErrorKind::Format => Err(blame(error, b_start, User::B)),
        Err(error) => Err(error),
    }
}

fn walk(input: &mut Scanner<'_>, seconds: usize, user: User) -> Result<Vec<u8>, InputError> {
    let start = input.here();
    let mut moves = input.numbers(seconds, &MOVE)?;
    cell::walk(user.start(), &mut moves).map_err(|second| {
        let expected = format!("user {user} to stay on the map");
        start.word(second - 1).error(
            ErrorKind::Rule,
            expected,
            format!("a step off it at second {second}"),
        )
    })?;
    Ok(moves)
}

#[inline]
fn charger(input: &mut Scanner<'_>, earlier: &[Charger]) -> Result<Charger, InputError> {
    let start = input.here();
    let (x, y) = (input.number(&X)?, input.number(&Y)?);
    let cell = cell::at(Point::new(y - 1, x - 1));
    if input.is_strict() && earlier.iter().any(|charger| charger.cell == cell) {
        return Err(start.error(ErrorKind::Rule, "one charger on a cell", "a second"));
    }
    let (range, power) = (input.number(&RANGE)?, input.number(&POWER)?);
    if input.is_strict() && power % 2 == 1 {
        return Err(input.last().error(ErrorKind::Rule, "an even power", power));
    }
    input.end_line()?;
    Ok(Charger { cell, range, power })
}
