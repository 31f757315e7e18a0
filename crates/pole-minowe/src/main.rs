//! The `pole-minowe` binary.

mod render;

use std::process::ExitCode;

use judge_kit::cli::Cli;
use pole_minowe::{GENERATOR, PoleMinowe, reference};

fn main() -> ExitCode {
    Cli::<PoleMinowe>::new(
        env!("CARGO_PKG_NAME"),
        env!("CARGO_PKG_VERSION"),
        env!("CARGO_PKG_DESCRIPTION"),
    )
    .reference(|_, field| reference::fewest_mines(field))
    .generator(GENERATOR)
    .explain_text(render::text)
    .explain_json(render::json)
    .explain_svg(render::svg)
    .run()
}
