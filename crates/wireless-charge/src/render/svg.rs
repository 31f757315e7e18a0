use std::fmt::Write;

use grid_core::{BitGrid, Direction};
use itertools::Itertools;
use judge_kit::render::{Colour, Mark, Picture};
use wireless_charge::{Charger, MAP, Point, Scenario, Schedule, User, WirelessCharge};

use super::chart;

const CELL: f64 = 36.0;
const SIDE: f64 = CELL * MAP.rows() as f64;
const RANGE_OPACITY: f64 = 0.25;

pub(crate) fn svg(_: &WirelessCharge, scenario: &Scenario) -> Picture {
    let schedule = Schedule::of(scenario);
    let [a, b] = User::BOTH.map(|user| {
        let turns = schedule.seconds().iter().map(|second| second.turns[user as usize]);
        super::gain(turns.map(|turn| u128::from(turn.halves)).sum())
    });
    let subtitle = format!("A gains {a} and B gains {b}. On the map X runs across and Y down.");
    let size = (SIDE + 96.0 + chart::WIDTH, SIDE + 24.0);
    let mut picture = Picture::new(super::summary(&schedule), subtitle, size);
    picture.draw(map(scenario).placed((22.0, 20.0), 1.0));
    picture.draw(chart::gains(&schedule, SIDE - 34.0).placed((SIDE + 90.0, 20.0), 1.0));
    for user in User::BOTH {
        picture.key(walk(user, [(0.0, 8.0), (16.0, 8.0)]), format!("user {user}"));
    }
    picture.key(badge((8.0, 8.0), 1), "charger, with its power below");
    let range = Mark::swatch(Colour::YELLOW).set("fill-opacity", RANGE_OPACITY);
    picture.key(range.stroke(Colour::GREY, 1.0), "its range");
    picture
}

fn map(scenario: &Scenario) -> Mark {
    let mut marks = Vec::new();
    for line in 1..=MAP.rows() {
        let edge = line as f64 * CELL;
        let middle = (line as f64 - 0.5) * CELL;
        marks.push(
            Mark::path(format!("M{edge} 0V{SIDE}M0 {edge}H{SIDE}")).stroke(Colour::RULE, 1.0),
        );
        marks.extend(
            [(middle, -11.0), (-12.0, middle)]
                .map(|at| Mark::text(at, 11.0, line).fill(Colour::GREY)),
        );
    }
    marks.extend(scenario.chargers().iter().flat_map(range));
    marks.push(Mark::rect((0.0, 0.0), SIDE, SIDE).stroke(Colour::GREY, 1.0));
    // The walks keep to different corners of a cell, so that neither hides the other or a charger.
    for (user, shift) in [(User::A, -6.0), (User::B, 6.0)] {
        let spot = |point: Point| (centre(point).0 + shift, centre(point).1 + shift);
        let end = spot(scenario.positions(user).last().unwrap_or(user.start()));
        marks.push(walk(user, scenario.positions(user).dedup().map(spot)));
        marks.push(Mark::circle(end, 4.5).fill(chart::colour(user)));
        marks.push(Mark::circle(spot(user.start()), 10.0).fill(chart::colour(user)));
        marks.push(Mark::text(spot(user.start()), 13.0, user).fill(Colour::PAPER).bold());
    }
    for (number, charger) in (1..).zip(scenario.chargers()) {
        let (x, y) = centre(charger.position());
        let power = Mark::text((x, y + 11.0), 10.0, charger.power()).stroke(Colour::PAPER, 3.0);
        marks.extend([badge((x, y - 4.0), number), power.set("paint-order", "stroke")]);
    }
    Mark::group(marks)
}

/// The cells that a charger serves, tinted and outlined.
fn range(charger: &Charger) -> [Mark; 2] {
    let served = BitGrid::from_fn(MAP, |point| charger.serves(point));
    let mut area = String::new();
    let mut outline = String::new();
    for point in served.points() {
        let (x, y) = (point.column as f64 * CELL, point.row as f64 * CELL);
        let _ = write!(area, "M{x} {y}h{CELL}v{CELL}h-{CELL}z");
        let sides = [(x, y, 'h'), (x + CELL, y, 'v'), (x, y + CELL, 'h'), (x, y, 'v')];
        for (direction, (x, y, axis)) in Direction::ALL.into_iter().zip(sides) {
            if !MAP.step(point, direction.offset()).is_some_and(|next| served.contains(next)) {
                let _ = write!(outline, "M{x} {y}{axis}{CELL}");
            }
        }
    }
    [
        Mark::path(area).fill(Colour::YELLOW).set("fill-opacity", RANGE_OPACITY),
        Mark::path(outline).stroke(Colour::GREY, 1.2),
    ]
}

/// B's line is dashed, so that the two differ in more than colour.
fn walk(user: User, points: impl IntoIterator<Item = (f64, f64)>) -> Mark {
    let line = Mark::line(points).stroke(chart::colour(user), 3.0);
    if user == User::B { line.set("stroke-dasharray", "4 5") } else { line }
}

fn badge(centre: (f64, f64), number: usize) -> Mark {
    let plate =
        Mark::rect((centre.0 - 8.0, centre.1 - 8.0), 16.0, 16.0).set("rx", 3).fill(Colour::INK);
    Mark::group([plate, Mark::text(centre, 11.0, number).fill(Colour::PAPER).bold()])
}

fn centre(point: Point) -> (f64, f64) {
    ((point.column as f64 + 0.5) * CELL, (point.row as f64 + 0.5) * CELL)
}
