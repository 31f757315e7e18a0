//! The `wireless-charge` binary.

mod render;

use std::process::ExitCode;

use judge_kit::cli::Cli;
use wireless_charge::{GENERATOR, WirelessCharge, reference};

fn main() -> ExitCode {
    Cli::<WirelessCharge>::new(
        env!("CARGO_PKG_NAME"),
        env!("CARGO_PKG_VERSION"),
        env!("CARGO_PKG_DESCRIPTION"),
    )
    .reference(|_, scenario| reference::most_power(scenario))
    .generator(GENERATOR)
    .explain_text(render::text)
    .explain_json(render::json)
    .explain_svg(render::svg)
    .run()
}
