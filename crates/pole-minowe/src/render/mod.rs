//! The three forms of `explain`.

mod json;
mod svg;
mod text;

use judge_kit::render::counted;

pub(crate) use self::{json::json, svg::svg, text::text};

fn summary(route: &pole_minowe::Route) -> String {
    let mines = route.mines().len();
    let steps = route.cells().len() - 1;
    format!("{} to clear, in {}", counted(mines, "mine"), counted(steps, "step"))
}
