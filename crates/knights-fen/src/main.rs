//! The `knights-fen` binary.

mod flags;
mod render;

use std::process::ExitCode;

use judge_kit::cli::Cli;
use knights_fen::{GENERATOR, KnightsFen, reference};

fn main() -> ExitCode {
    Cli::<KnightsFen>::new(
        env!("CARGO_PKG_NAME"),
        env!("CARGO_PKG_VERSION"),
        env!("CARGO_PKG_DESCRIPTION"),
    )
    .flags::<flags::Rules>()
    .reference(|problem, &board| {
        problem.answer(reference::distance(board, problem.solver().max_moves()))
    })
    .generator(GENERATOR)
    .explain_text(render::text)
    .explain_json(render::json)
    .explain_svg(render::svg)
    .run()
}
