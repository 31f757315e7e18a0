//! Reading for a slim bundle, which only a judge feeds: any spacing and line ends, no repairs, and
//! the shortest of errors. It has what a parser uses of `checked`, under the same names.
#![allow(missing_docs, missing_debug_implementations, clippy::missing_errors_doc)]

mod error;
mod grids;
mod run;
mod scanner;

pub use error::{InputError, Place};
pub use run::Layout;
pub(crate) use run::serve;
pub use scanner::Line;
