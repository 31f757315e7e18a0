//! What can be done with `std` alone, for systems that are not Unix.
#![cfg_attr(unix, allow(dead_code, reason = "on Unix only a test uses it"))]

use std::{
    io,
    process::{Child, Command},
};

use super::{End, Limits, Usage};

pub(super) fn confine(_: &mut Command, _: Limits) {}

pub(super) fn wait(mut child: Child) -> io::Result<(End, Usage)> {
    Ok((child.wait()?.code().map_or(End::Signal(0), End::Exit), Usage::default()))
}

pub(super) fn kill(id: u32) {
    // The process may be gone already.
    let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &id.to_string()]).output();
}

pub(super) fn greatest_stack() -> u64 {
    1 << 20
}

pub(super) fn own_peak_memory() -> u64 {
    0
}
