#![doc = include_str!("../README.md")]

mod checker;
mod compare;
mod data;
mod interact;
mod judge;
mod location;
mod outcome;
mod process;
mod scratch;
mod shell;
mod supervise;
mod toolchain;
mod verdict;

// What the `gridwork` binary shares with the workspace's tasks. It may change in any release.
#[doc(hidden)]
pub mod disk;
#[doc(hidden)]
pub mod duel;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod grade;
#[doc(hidden)]
pub mod interrupt;
#[doc(hidden)]
pub mod parallel;
#[doc(hidden)]
pub mod show;
#[doc(hidden)]
pub mod text;

pub use checker::{Checker, Convention, Score};
pub use compare::{Compare, Tokens};
pub use data::Data;
pub use judge::Judge;
pub use outcome::Outcome;
pub use process::{End, Limits, Program, Run, Usage};
pub use supervise::supervise;
pub use toolchain::{Build, Source, Toolchain};
pub use verdict::{Fault, Verdict};
