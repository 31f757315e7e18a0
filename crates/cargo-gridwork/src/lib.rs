//! The subcommands of `cargo gridwork`, called *tasks*, which create, test, bundle and export
//! solutions to online-judge problems. No problem is linked into this crate: each is found with
//! `cargo metadata` and run as a binary.
//!
//! Most users need only the command. The library lets an `xtask` offer the same tasks beside its own:
//!
//! ```no_run
//! use cargo_gridwork::{Host, Task, in_workspace};
//! use clap::Parser;
//!
//! #[derive(Parser)]
//! enum Xtask {
//!     #[command(flatten)]
//!     Shared(Task),
//!     Hello,
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     match Xtask::parse() {
//!         Xtask::Shared(task) => in_workspace(Host::Xtask, |workspace| task.run(workspace)),
//!         Xtask::Hello => std::process::ExitCode::SUCCESS,
//!     }
//! }
//! ```

// The hidden modules exist for gridwork's own `xtask`, and may change in any release.
#![allow(missing_debug_implementations)]

#[doc(hidden)]
pub mod binary;
mod bundle;
mod checked;
mod choice;
mod cli;
mod compatibility;
mod completions;
mod export;
#[doc(hidden)]
pub mod fixture;
mod init;
#[doc(hidden)]
pub mod new;
#[doc(hidden)]
pub mod problem;
mod run;
#[doc(hidden)]
pub mod solver;
mod stress;
#[doc(hidden)]
pub mod subject;
mod verify;
#[doc(hidden)]
pub mod workspace;

use anyhow::Result;
use gridwork_judge::{disk, interrupt, show};
use gridwork_protocol as protocol;

pub use crate::{
    cli::{in_workspace, main},
    workspace::{Host, Workspace},
};

/// A task with its arguments, to be flattened into a command line.
#[derive(clap::Subcommand)]
#[non_exhaustive]
#[allow(missing_docs, reason = "a comment here would replace the help that the arguments give")]
pub enum Task {
    Verify(verify::Args),
    Run(run::Args),
    New(new::Args),
    Rename(new::rename::Args),
    Stress(stress::Args),
    Bundle(bundle::Args),
    Export(export::Args),
}

impl Task {
    /// Runs the task, and returns whether all its checks passed.
    ///
    /// # Errors
    ///
    /// If the task cannot be completed, as when it names no known problem.
    pub fn run(&self, workspace: &Workspace) -> Result<bool> {
        match self {
            Self::Verify(args) => verify::run(workspace, args),
            Self::Run(args) => run::run(workspace, args),
            Self::New(args) => new::run(workspace, args).map(|()| true),
            Self::Rename(args) => new::rename::run(workspace, args).map(|()| true),
            Self::Stress(args) => stress::run(workspace, args),
            Self::Bundle(args) => bundle::run(workspace, args).map(|()| true),
            Self::Export(args) => export::run(workspace, args),
        }
    }
}
