use judge_kit::prelude::*;

use crate::{Caves, START, explore, seconds};

pub(crate) fn sketch(caves: &Caves) -> Sketch {
    let found = explore(caves);
    let size = caves.rooms.size();
    let too_low = caves.rooms.positions(|&room| !room.opens_on(room));
    Sketch::new(format!("Out after {:.1} s", seconds(found.cost().unwrap_or(0))), size)
        .note(format!("The water starts at {} cm", caves.water))
        .values("earliest arrival in seconds", |cell| found.cost_to(cell).map(seconds))
        .cells("too low to enter", '#', Colour::INK, too_low)
        .route("a quickest route", &found.route().unwrap_or_default())
        .pin('S', START)
        .pin('E', size.last())
}
