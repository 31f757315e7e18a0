//! Grids in three dimensions.
