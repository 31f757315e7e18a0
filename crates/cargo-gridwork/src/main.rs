//! `cargo gridwork`.

use std::process::ExitCode;

use cargo_gridwork::{Host, Task};
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo")]
enum Cargo {
    /// Start, verify, stress and bundle solutions to online-judge problems
    #[command(subcommand, version)]
    Gridwork(Task),
}

fn main() -> ExitCode {
    let Cargo::Gridwork(task) = Cargo::parse();
    cargo_gridwork::main(Host::Gridwork, |workspace| task.run(workspace))
}
