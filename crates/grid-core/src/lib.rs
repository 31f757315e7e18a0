#![doc = include_str!("../README.md")]

#[cfg(feature = "bit-grid")]
mod bit_grid;
mod deque;
mod direction;
mod error;
mod grid;
mod point;
mod search;
mod size;
mod tiles;

#[cfg(feature = "bit-grid")]
pub use bit_grid::BitGrid;
pub use deque::{Cost, ZeroOneDeque};
pub use direction::Direction;
pub use error::GridError;
pub use grid::Grid;
pub use point::{Offset, Point};
pub use search::{Search, bfs, zero_one_bfs};
pub use size::Size;
pub use tiles::{TileGrid, fewest_marked};
