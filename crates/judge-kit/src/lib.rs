#![doc = include_str!("../README.md")]

mod bound;
#[cfg(feature = "cli")]
pub mod cli;
mod error;
pub mod generate;
mod place;
mod problem;
#[cfg(feature = "protocol")]
#[doc(hidden)]
pub mod protocol;
mod reader;
#[cfg(feature = "cli")]
pub mod render;
mod run;
mod scanner;
pub mod testing;
mod text;
#[doc(hidden)]
pub mod wording;

pub use bound::{Bound, Integer};
pub use error::{ErrorKind, InputError, Warning};
pub use place::Place;
pub use problem::{Layout, Problem};
pub use run::{Input, answer, judge, read, validate};
pub use scanner::{Line, Row, Scanner};
pub use text::MAX_INPUT_BYTES;
