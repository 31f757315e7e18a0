//! Hexagonal and solid boards.
