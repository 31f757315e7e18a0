use judge_kit::{prelude::*, render::counted};

use crate::{Clicks, clicks, solve};

pub(crate) fn sketch(mines: &Mask) -> Sketch {
    let Clicks { openings, singles } = clicks(mines);
    let title = format!("Cleared in {}", counted(solve(mines), "click"));
    let opened = counted(openings.count(), "opening");
    Sketch::new(title, mines.size())
        .note(format!("{opened} and {}", counted(singles.count(), "single cell")))
        .regions("an opening, shown with its rim by one click", |cell| openings.label(cell))
        .cells("a click of its own", '+', Colour::PAPER.mix(Colour::INK, 0.2), singles.points())
        .cells("mine", '#', Colour::INK, mines.points())
}
