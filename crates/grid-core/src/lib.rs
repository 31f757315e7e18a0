#![doc = include_str!("../README.md")]

mod arithmetic;
mod automaton;
#[cfg(feature = "bit-grid")]
mod bit_grid;
mod cell_search;
mod connectivity;
pub mod cycle;
mod deque;
mod direction;
pub mod distance;
mod error;
mod grid;
pub mod hex;
mod mask;
mod mixer;
mod moving;
pub mod plane;
mod point;
mod rect;
mod regions;
pub mod search;
mod shapes;
mod size;
pub mod solid;
mod spare;
pub mod sums;
mod tiles;
mod union_find;
pub mod windows;

pub use automaton::Around;
#[cfg(feature = "bit-grid")]
pub use bit_grid::BitGrid;
pub use cell_search::{Search, bfs, zero_one_bfs};
pub use connectivity::Connectivity;
pub use deque::{Cost, ZeroOneDeque};
pub use direction::{Direction, NotADirection};
pub use error::GridError;
pub use grid::{Grid, Table};
pub use mask::Mask;
pub use moving::LineMut;
pub use plane::{Xy, XyMap, XyRect, XySet};
pub use point::{Offset, Point};
pub use rect::Rect;
pub use regions::Regions;
pub use size::Size;
pub use tiles::{TileGrid, fewest_marked};
pub use union_find::{OpenCells, UnionFind};

/// The everyday types and the modules of algorithms, for one glob import.
pub mod prelude {
    pub use crate::{
        Connectivity, Direction, Grid, GridError, Mask, Offset, OpenCells, Point, Rect, Regions,
        Size, UnionFind, Xy, XyMap, XyRect, XySet, cycle, distance, plane, search,
        search::{Hashed, Headings},
        solid::Solid,
        sums,
        sums::{PrefixSums, SumTree},
        windows::MonotoneDeque,
    };
}
