#![doc = include_str!("../README.md")]

// Each module names only those of its own group and the groups above.

// Text, places in it, and errors.
mod bound;
#[cfg(slim)]
mod brief;
mod kind;
mod place;
#[cfg(not(slim))]
mod report;
mod text;
#[cfg(not(slim))]
mod wording;

// Reading and printing.
mod files;
mod layout;
mod peek;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod peeking;
mod print;
mod printer;
mod problem;
mod scanner;
mod talk;

// Whole inputs.
#[cfg(not(slim))]
mod checked;
pub mod generate;
mod judge;
#[cfg(slim)]
mod plain;
#[cfg(not(slim))]
pub mod testing;

// Whole programs.
#[cfg(feature = "cli")]
pub mod cli;
mod interactive;
#[cfg(not(feature = "cli"))]
mod one_thread;
#[cfg(feature = "cli")]
pub mod render;
mod solution;
mod stack;

pub use bound::{Bound, Integer};
#[cfg(slim)]
pub use brief::InputError;
#[cfg(feature = "cli")]
pub use cli::threads::{in_parallel, threads};
pub use interactive::Interactive;
pub use judge::judge;
pub use kind::ErrorKind;
pub use layout::Layout;
#[cfg(not(feature = "cli"))]
pub use one_thread::{in_parallel, threads};
pub use place::Place;
pub use print::{Parts, Print, Separated, Style, printed};
pub use printer::Printer;
pub use problem::Problem;
pub use scanner::{Line, OneBased, Readable, Row, Scanner};
pub use solution::Solution;
#[doc(hidden)]
pub use solution::passing;
pub use stack::with_deep_stack;
pub use talk::Talk;
#[cfg(slim)]
use {brief::Mode, plain::serve};
// A slim bundle has `plain` in the place of `checked`, and `brief` in that of `report`.
#[cfg(not(slim))]
use {checked::serve, report::Mode};
#[cfg(not(slim))]
pub use {
    checked::{Input, answer, read, validate},
    report::{InputError, Warning},
};

/// What was read, or what is wrong with the input.
pub type Parsed<T> = Result<T, InputError>;

/// The most input that a solver reads: 256 MiB.
pub const MAX_INPUT_BYTES: usize = 256 << 20;

/// All that a short solution names, grid-core's everyday items included.
pub mod prelude {
    pub use grid_core::prelude::*;

    #[cfg(feature = "cli")]
    pub use crate::render::{Colour, Sketch};
    pub use crate::{
        Bound, Layout, Parsed, Parts, Printer, Scanner, Separated, Talk, generate::Choices,
        interactive, peek, printed, solution,
    };
}
