//! The `knights-fen` binary.

mod flags;
mod render;

use std::process::ExitCode;

use judge_kit::cli::Cli;
use knights_fen::{GENERATOR, KnightsFen};

fn main() -> ExitCode {
    Cli::<KnightsFen>::new(
        env!("CARGO_PKG_NAME"),
        env!("CARGO_PKG_VERSION"),
        env!("CARGO_PKG_DESCRIPTION"),
    )
    .flags::<flags::Rules>()
    .reference(KnightsFen::reference)
    .generator(GENERATOR)
    .explain_text(render::text)
    .explain_json(render::json)
    .explain_svg(render::svg)
    .run()
}
