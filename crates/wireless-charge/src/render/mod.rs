//! The three forms of `explain`.

mod chart;
mod json;
mod svg;
mod text;

pub(crate) use self::{json::json, svg::svg, text::text};

fn summary(schedule: &wireless_charge::Schedule) -> String {
    format!("{} gained in seconds 0 to {}", schedule.total(), schedule.seconds().len() - 1)
}

/// A gain that is counted in `halves`.
fn gain(halves: u128) -> String {
    format!("{}{}", halves / 2, if halves % 2 == 1 { ".5" } else { "" })
}
