use itertools::Itertools;
use judge_kit::prelude::*;

use crate::parse::{PAIRS, REACH};

/// A side takes up to two pairs.
const MOST_SIDES: usize = PAIRS.max() / 2;
/// A blot's first cell has four sides, and each other adds at most two.
const MOST_CELLS: usize = MOST_SIDES / 2 - 1;
/// A spiral's round has four arms, of two sides each.
const MOST_ROUNDS: i64 = MOST_SIDES as i64 / 8;
/// The most steps that are written out.
const SHORT_SIDE: usize = 8;

/// A blot that grows on a coarse grid, whose rows and columns then get random widths.
pub(crate) fn blot(choices: &mut Choices) -> String {
    let reach = choices.length(&REACH).get();
    let side = reach.min(20);
    let mut cells = vec![Xy::new(side as i64 / 2, side as i64 / 2)];
    for _ in 0..choices.pick(0..=(4 * side * side).min(1000)) {
        let newer = cells.len() - 1 - choices.pick(0..=cells.len().min(8) - 1);
        let cell = cells[newer] + choices.one_of(&Direction::ALL);
        // A cell that touches the blot in one stretch makes no hole or pinch.
        let near = cell.neighbours8().map(|near| cells.contains(&near));
        let stretches =
            near.iter().circular_tuple_windows().filter(|&(&this, &next)| this && !next).count();
        let has_room = cell.inside(Size::square(side)).is_some() && cells.len() < MOST_CELLS;
        if stretches == 1 && has_room && !cells.contains(&cell) {
            cells.push(cell);
        }
    }
    let [xs, ys] = [(); 2].map(|()| {
        let mut lines = vec![0];
        for at in 0..side {
            lines.push(lines[at] + choices.pick(1..=reach / side) as i64);
        }
        lines
    });
    let widened = |corner: Xy| Xy::new(xs[corner.x as usize], ys[corner.y as usize]);
    let mut corners: Vec<Xy> = outline(&cells).into_iter().map(widened).collect();
    if choices.chance(50) {
        corners.reverse();
    }
    text(&corners)
}

/// The corners met on the way round `cells`, with those on the right hand.
fn outline(cells: &[Xy]) -> Vec<Xy> {
    let start = cells.iter().copied().min().unwrap_or_default();
    let (mut at, mut way, mut corners) = (start, Xy::from(Direction::East), vec![start]);
    loop {
        at += way;
        if at == start {
            return corners;
        }
        let is_ahead = |hand: Xy| cells.contains(&(at + (way + hand - (1, 1)) / 2));
        way = match (is_ahead(way.turn_left()), is_ahead(way.turn_right())) {
            (false, true) => continue,
            (true, _) => way.turn_left(),
            (false, false) => way.turn_right(),
        };
        corners.push(at);
    }
}

/// A strip that winds out from the origin to all four limits, so that nearly everything is pocket.
pub(crate) fn spiral(choices: &mut Choices) -> String {
    let reach = choices.full_length(&REACH).get() as i64 - 1;
    let gap = (reach / MOST_ROUNDS).max(2);
    let arms = (4 * (reach / gap)).clamp(1, 4 * MOST_ROUNDS);
    let (mut at, mut way) = (Xy::ZERO, Xy::from(Direction::North));
    let (mut out, mut back) = (vec![at], vec![at + way.turn_left()]);
    for arm in 1..=arms {
        at = at.moved(way, gap * ((arm + 1) / 2));
        out.push(at);
        back.push(at + way.turn_left() + way * i64::from(arm < arms));
        way = way.turn_right();
    }
    out.extend(back.iter().rev());
    text(&out)
}

/// The walk round `corners`, turned so that it sets off north.
fn text(corners: &[Xy]) -> String {
    let mut pairs = Vec::new();
    for (&from, &to, &next) in corners.iter().circular_tuple_windows() {
        let steps = from.manhattan(to) as usize;
        let turn = if (to - from).cross(next - to) > 0 { "R" } else { "L" };
        if steps > SHORT_SIDE {
            pairs.extend([("F".to_owned(), steps - 1), (format!("F{turn}"), 1)]);
        } else {
            pairs.push(("F".repeat(steps) + turn, 1));
        }
    }
    let repeats = pairs.into_iter().dedup_with_count();
    let pairs = repeats.map(|(count, (letters, times))| (letters, count * times)).collect_vec();
    printed(&(pairs.len(), pairs))
}
