//! Moving values about within a grid.

mod blocks;
mod line;
mod push;
mod slide;

pub use line::LineMut;
