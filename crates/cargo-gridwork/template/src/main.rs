//! The binary. The reference and the generator are optional.

use std::process::ExitCode;

use judge_kit::cli::Cli;

use PROBLEM_NAME as problem;

fn main() -> ExitCode {
    let (name, version) = (env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION"));
    Cli::<problem::Solution>::new(name, version, env!("CARGO_PKG_DESCRIPTION"))
        .reference(|_, case| problem::reference::answer(case))
        .generator(problem::generate::GENERATOR)
        .run()
}
