//! Boards whose cells have six neighbours.
