//! The workspace's tasks. They link no problem: each is found with `cargo metadata` and run as a
//! binary.

mod bench;
mod binary;
mod bundle;
mod fixture;
mod new;
mod package;
mod problem;
// Linking judge-kit instead would rebuild the tasks after every edit to it or to grid-core.
#[path = "../../crates/judge-kit/src/protocol.rs"]
mod protocol;
mod solver;
mod stress;
mod subject;
mod verify;
mod workspace;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use gridwork_judge::{disk, interrupt, show};

use crate::workspace::Workspace;

/// Verify, stress, bundle, time and package the workspace's solvers
#[derive(Parser)]
#[command(bin_name = "cargo xtask", after_help = "Example:\n  cargo xtask verify")]
enum Task {
    Verify(verify::Args),
    New(new::Args),
    Rename(new::rename::Args),
    Stress(stress::Args),
    Bundle(bundle::Args),
    Bench(bench::Args),
    Package(package::Args),
}

/// Runs the task that the process's arguments name.
pub fn main() -> ExitCode {
    let task = Task::parse();
    let done = gridwork_judge::supervise(|| run(task));
    done.unwrap_or_else(|error| {
        show::note(format!("error: {error:#}"));
        ExitCode::FAILURE
    })
}

fn run(task: Task) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let passed = match task {
        Task::Verify(args) => verify::run(&workspace, &args)?,
        Task::New(args) => new::run(&workspace, &args).map(|()| true)?,
        Task::Rename(args) => new::rename::run(&workspace, &args).map(|()| true)?,
        Task::Stress(args) => stress::run(&workspace, &args)?,
        Task::Bundle(args) => bundle::run(&workspace, &args).map(|()| true)?,
        Task::Bench(args) => bench::run(&workspace, &args)?,
        Task::Package(args) => package::run(&workspace, &args).map(|()| true)?,
    };
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
