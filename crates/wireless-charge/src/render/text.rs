use std::array;

use itertools::Itertools;
use judge_kit::render::Ink;
use wireless_charge::{Point, Scenario, Schedule, Turn, WirelessCharge};

const HEADINGS: [&str; 8] = ["second", "A at", "takes", "gains", "B at", "takes", "gains", "total"];

pub(crate) fn text(_: &WirelessCharge, scenario: &Scenario, _width: usize) -> String {
    let schedule = Schedule::of(scenario);
    let mut text = format!("{}\n\n", Ink::Strong.paint(super::summary(&schedule)));
    for (number, charger) in (1..).zip(scenario.chargers()) {
        let place = name(charger.position());
        let range = charger.range();
        let power = charger.power();
        text += &format!("Charger {number} at {place}: range {range}, power {power}\n");
    }

    let mut rows = vec![HEADINGS.map(str::to_owned)];
    let mut total = 0;
    for (time, second) in schedule.seconds().iter().enumerate() {
        total += u128::from(second.power);
        let shared = second.turns[0].charger == second.turns[1].charger;
        let [[a, a_takes, a_gains], [b, b_takes, b_gains]] =
            second.turns.map(|turn| cells(turn, shared));
        rows.push([time.to_string(), a, a_takes, a_gains, b, b_takes, b_gains, total.to_string()]);
    }
    let widths: [usize; 8] =
        array::from_fn(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    for row in &rows {
        let padded = row.iter().zip(widths).map(|(cell, width)| format!("{cell:>width$}"));
        let painted = padded.enumerate().map(|(column, cell)| match column {
            1..=3 => Ink::Blue.paint(cell),
            4..=6 => Ink::Orange.paint(cell),
            _ => cell,
        });
        text += &format!("\n{}", painted.format("   "));
    }
    text + "\n\nPlaces are (X,Y): the column, then the row."
}

fn cells(turn: Turn, shared: bool) -> [String; 3] {
    let half = if shared { "half of " } else { "" };
    let taken = turn.charger.map_or("-".to_owned(), |index| format!("{half}{}", index + 1));
    [name(turn.position), taken, super::gain(turn.halves.into())]
}

fn name(point: Point) -> String {
    format!("({},{})", point.column + 1, point.row + 1)
}
