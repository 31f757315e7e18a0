//! The least or greatest value of every window.
