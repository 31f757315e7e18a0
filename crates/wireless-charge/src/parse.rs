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
        let charger = charger(input, &chargers);
        chargers.push(charger.map_err(|error| blame(error, start, 4, "numbers for a charger"))?);
    }
    Ok(Scenario { walks, chargers })
}

/// A list may wrap, but must end a line. That catches one of the wrong length before it shifts every
/// number after it.
fn walks(input: &mut Scanner<'_>, seconds: usize) -> Result<[Vec<u8>; 2], InputError> {
    let mut walks = [Vec::new(), Vec::new()];
    for user in User::BOTH.into_iter().filter(|_| seconds > 0) {
        let start = input.here();
        let moves = walk(input, seconds, user);
        // The two may also be wrapped as one, but on just two lines that looks like a miscount.
        let runs_on = user == User::A
            && !input.is_strict()
            && (moves.is_err() || !input.at_line_end())
            && lines_holding(start, seconds.saturating_mul(2)).is_some_and(|lines| lines != 2);
        walks[user as usize] = match runs_on {
            true => moves?,
            false => moves
                .and_then(|moves| input.end_line().map(|()| moves))
                .map_err(|error| blame(error, start, seconds, &format!("moves for user {user}")))?,
        };
    }
    Ok(walks)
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

/// The `error` in reading `count` numbers from `start`, or its cause if their line has more or fewer.
#[cold]
fn blame(error: InputError, start: Place<'_>, count: usize, name: &str) -> InputError {
    let may_be_shifted =
        matches!(error.kind(), ErrorKind::OutOfRange | ErrorKind::Format | ErrorKind::Rule);
    match start.words_by_line().next() {
        Some(found) if may_be_shifted && lines_holding(start, count).is_none() => {
            let (expected, found) = (format!("{count} {name}"), format!("{found} on this line"));
            start.word(0).error(ErrorKind::RowLength, expected, found)
        }
        _ => error,
    }
}

/// How many lines from `start` hold exactly `count` numbers, if any do.
fn lines_holding(start: Place<'_>, count: usize) -> Option<usize> {
    let mut total = 0;
    let last = start.words_by_line().position(|words| {
        total += words;
        total >= count
    })?;
    (total == count).then_some(last + 1)
}
