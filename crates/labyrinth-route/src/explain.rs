use judge_kit::{prelude::*, render::counted};

use crate::explore;

pub(crate) fn sketch(map: &Grid<u8>) -> Sketch {
    let found = explore(map);
    let title = match found.cost() {
        Some(steps) => format!("From A to B in {}", counted(steps, "step")),
        None => "No route leads from A to B".to_owned(),
    };
    Sketch::new(title, map.size())
        .cells("wall", '#', Colour::INK, map.find_all(b'#'))
        .values("steps from A", |cell| Some(found.cost_to(cell)? as f64))
        .route("a shortest route", &found.route().unwrap_or_default())
        .pin('A', map.find(b'A').unwrap_or_default())
        .pin('B', map.find(b'B').unwrap_or_default())
}
