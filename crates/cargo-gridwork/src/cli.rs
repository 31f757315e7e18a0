//! The command line of `cargo gridwork`, and what it shares with an `xtask`.

use std::process::ExitCode;

use anyhow::Result;
use clap::{Command, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::{Host, Task, Workspace, choice::BadUsage, compatibility, completions, init, show};

/// Cargo passes the name of its subcommand on as the first argument.
#[derive(Parser)]
#[command(bin_name = "cargo", version)]
enum Cargo {
    /// Start, verify, stress and bundle solutions to online-judge problems
    #[command(subcommand)]
    Gridwork(Gridwork),
}

#[derive(Subcommand)]
#[command(version, display_name = "cargo-gridwork")]
enum Gridwork {
    Init(init::Args),
    #[command(flatten)]
    Task(Task),
    Completions(completions::Args),
}

/// Runs `cargo gridwork` with the process's arguments.
pub fn main() -> ExitCode {
    let matches = with_own_examples(Cargo::command()).get_matches();
    match Cargo::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()) {
        Cargo::Gridwork(Gridwork::Init(args)) => finish(|| init::run(&args).map(|()| true)),
        Cargo::Gridwork(Gridwork::Completions(args)) => finish(|| {
            completions::run(&args, Cargo::command());
            Ok(true)
        }),
        Cargo::Gridwork(Gridwork::Task(task)) => {
            in_workspace(Host::Gridwork, |workspace| task.run(workspace))
        }
    }
}

/// Runs `work` in the workspace that contains the current folder, and prints its error if it fails.
/// The exit status is 0 if `work` returns `true`, 2 for bad usage, and otherwise 1.
pub fn in_workspace(host: Host, work: impl FnOnce(&Workspace) -> Result<bool>) -> ExitCode {
    finish(|| {
        let workspace = Workspace::find(host)?;
        compatibility::warn_of_versions(&workspace)?;
        work(&workspace)
    })
}

fn finish(work: impl FnOnce() -> Result<bool>) -> ExitCode {
    match gridwork_judge::supervise(work) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            show::note(format!("error: {error:#}"));
            ExitCode::from(if error.is::<BadUsage>() { 2 } else { 1 })
        }
    }
}

/// The tasks' examples are written for `cargo xtask`, so this rewrites them for `cargo gridwork`.
fn with_own_examples(mut command: Command) -> Command {
    if let Some(examples) = command.get_after_help().map(ToString::to_string) {
        let own = examples.replace(&Host::Xtask.to_string(), &Host::Gridwork.to_string());
        command = command.after_help(own);
    }
    command.mut_subcommands(with_own_examples)
}
