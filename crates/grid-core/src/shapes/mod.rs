//! Patterns, symmetries, and what lies ahead of each cell.

mod pattern;
mod sight;
mod symmetry;
