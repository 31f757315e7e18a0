use std::ops::RangeInclusive;

use grid_core::Point;
use judge_kit::generate::{Choices, Generator, Shape};

use crate::{
    User, WirelessCharge,
    cell::{MAP, MOVES},
    parse::{CHARGERS, POWER, RANGE, SECONDS},
};

/// Legal inputs in named shapes. The size is the number of moves.
pub const GENERATOR: Generator<WirelessCharge> = Generator::new(
    SECONDS.max(),
    "moves",
    &[
        Shape::new("random", "random walks, and chargers anywhere", |_, c| case(RANDOM, c)),
        Shape::new("full", "the same with all 8 chargers: the most work", |_, choices| {
            case(Plan { all_chargers: true, ..RANDOM }, choices)
        }),
        Shape::new("contested", "both users head for chargers in the middle", |_, choices| {
            case(Plan { meeting: true, ..RANDOM }, choices)
        }),
        Shape::new("ties", "the same, with chargers of equal power", |_, choices| {
            case(Plan { meeting: true, ties: true, ..RANDOM }, choices)
        }),
    ],
);

#[derive(Clone, Copy)]
struct Plan {
    all_chargers: bool,
    meeting: bool,
    ties: bool,
}

const RANDOM: Plan = Plan { all_chargers: false, meeting: false, ties: false };

/// The rows and columns in the middle of the map.
const MIDDLE: RangeInclusive<usize> = 3..=6;

fn case(plan: Plan, choices: &mut Choices) -> String {
    let seconds = choices.full_length(&SECONDS);
    let count =
        if plan.all_chargers { choices.full_length(&CHARGERS) } else { choices.length(&CHARGERS) };
    let [a, b] = User::BOTH.map(|user| {
        let mut position = user.start();
        choices.list(seconds, |choices| step(&mut position, plan, choices).to_string()).join(" ")
    });
    let mut taken = Vec::new();
    let chargers = choices.list(count, |choices| {
        let lines = if plan.meeting { MIDDLE } else { 0..=MAP.rows() - 1 };
        let wish = Point::new(choices.pick(lines.clone()), choices.pick(lines));
        let free = MAP.points().filter(|point| !taken.contains(point));
        let at = free.min_by_key(|point| point.manhattan(wish)).unwrap_or(wish);
        taken.push(at);
        let power = if plan.ties {
            choices.one_of(&[POWER.min(), POWER.max()])
        } else {
            choices.number(&POWER).next_multiple_of(2)
        };
        format!("{} {} {} {power}\n", at.column + 1, at.row + 1, choices.number(&RANGE))
    });
    format!("{seconds} {count}\n{a}\n{b}\n{}", chargers.concat())
}

/// Makes a move and returns its code. A move that is not allowed becomes a stay.
fn step(position: &mut Point, plan: Plan, choices: &mut Choices) -> usize {
    let code = choices.pick(0..=MOVES.len() - 1);
    let from_middle = |point: Point| {
        let clamp = |line: usize| line.clamp(*MIDDLE.start(), *MIDDLE.end());
        point.manhattan(Point::new(clamp(point.row), clamp(point.column)))
    };
    let next = MOVES[code].and_then(|direction| MAP.step(*position, direction.offset()));
    let allowed = next.filter(|&next| !plan.meeting || from_middle(next) <= from_middle(*position));
    let Some(next) = allowed else { return 0 };
    *position = next;
    code
}
