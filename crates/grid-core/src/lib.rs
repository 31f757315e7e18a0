#![doc = include_str!("../README.md")]

mod arithmetic;
#[cfg(feature = "bit-grid")]
mod bit_grid;
mod cell_search;
mod deque;
mod direction;
mod error;
mod grid;
mod point;
mod rect;
pub mod search;
mod size;
mod tiles;

#[cfg(feature = "bit-grid")]
pub use bit_grid::BitGrid;
pub use cell_search::{Search, bfs, zero_one_bfs};
pub use deque::{Cost, ZeroOneDeque};
pub use direction::{Direction, NotADirection};
pub use error::GridError;
pub use grid::Grid;
pub use point::{Offset, Point};
pub use rect::Rect;
pub use size::Size;
pub use tiles::{TileGrid, fewest_marked};

/// The everyday types and the modules of algorithms, for one glob import.
pub mod prelude {
    pub use crate::{
        Direction, Grid, GridError, Offset, Point, Rect, Size, search,
        search::{Hashed, Headings},
    };
}
