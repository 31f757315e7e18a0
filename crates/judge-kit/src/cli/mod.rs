//! The command line that every problem shares.
//!
//! ```text
//! <problem> [FILE] [--reference] [--threads N]
//! <problem> validate [FILE]
//! <problem> generate [--seed N] [--size N] [--shape NAME] [--cases N] [--full]
//! <problem> explain [FILE] [--case N] [--format text|json|svg]
//! ```
//!
//! The exit status is 0 when done, 1 for bad input or failed I/O, and 2 for bad usage. Only results
//! go to standard output.

// These modules see a program only through the trait in `form`, so they are compiled once, and not
// again after each edit to a solver.
mod args;
pub(crate) mod batch;
mod commands;
mod exit;
#[cfg(feature = "explain")]
mod explain;
mod failure;
pub(crate) mod form;
mod generate;
mod intake;
mod judging;
#[cfg(target_os = "linux")]
mod mapping;
mod outlet;
mod shared;
mod solve;
mod source;
mod stdout;
pub(crate) mod threads;

pub(crate) use self::commands::{run, run_and_exit};
pub use crate::program::library::{Cli, Flags};
