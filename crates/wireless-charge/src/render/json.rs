use judge_kit::render::Json;
use wireless_charge::{Scenario, Schedule, Turn, WirelessCharge};

#[derive(serde::Serialize)]
struct Row {
    a: Place,
    b: Place,
    power: u64,
}

#[derive(serde::Serialize)]
struct Place {
    x: usize,
    y: usize,
    charger: Option<usize>,
}

pub(crate) fn json(_: &WirelessCharge, scenario: &Scenario) -> Json {
    let schedule = Schedule::of(scenario);
    let place = |Turn { position, charger, .. }: Turn| Place {
        x: position.column + 1,
        y: position.row + 1,
        charger: charger.map(|index| index + 1),
    };
    let rows = schedule.seconds().iter().map(|second| {
        let [a, b] = second.turns.map(place);
        Row { a, b, power: second.power }
    });
    Json::new(schedule.total(), "seconds", rows.collect::<Vec<Row>>())
}
