#![doc = include_str!("../README.md")]

mod bound;
#[cfg(not(slim))]
mod checked;
#[cfg(feature = "cli")]
pub mod cli;
pub mod generate;
mod interactive;
mod kind;
#[cfg(not(feature = "cli"))]
mod one_thread;
#[cfg(slim)]
mod plain;
mod print;
mod problem;
// Parts of it are only for xtask, which compiles the same file.
#[allow(dead_code)]
mod protocol;
#[cfg(feature = "cli")]
pub mod render;
mod scanner;
mod solution;
mod stack;
mod streams;
mod talk;
#[cfg(not(slim))]
pub mod testing;
#[cfg(not(slim))]
mod wording;

pub use bound::{Bound, Integer};
#[cfg(not(slim))]
use checked::serve;
#[cfg(not(slim))]
pub use checked::{Input, InputError, Layout, Line, Place, Warning, answer, read, validate};
#[cfg(feature = "cli")]
pub use cli::threads::{in_parallel, threads};
pub use interactive::Interactive;
pub use kind::ErrorKind;
#[cfg(not(feature = "cli"))]
pub use one_thread::{in_parallel, threads};
#[cfg(slim)]
use plain::serve;
#[cfg(slim)]
pub use plain::{InputError, Layout, Line, Place};
pub use print::{Print, Style, printed};
pub use problem::{Problem, judge};
pub use scanner::{Readable, Row, Scanner};
pub use solution::Solution;
pub use stack::with_deep_stack;
pub use talk::Talk;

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
        Bound, Layout, Parsed, Scanner, Talk, generate::Choices, interactive, printed, solution,
    };
}
