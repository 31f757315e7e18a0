//! The `gridwork` command, run as a user runs it. Most programs here are shell scripts, which need
//! no compiler.
#![cfg(unix)]

mod check;
mod folder;
mod interactive;
mod languages;
#[cfg(target_os = "linux")]
mod limits;
mod stress;
mod test;

/// Spins for a second of processor time as the judge counts it. `ulimit -t` counts clock ticks, and
/// ends sooner on a busy machine.
#[cfg(target_os = "linux")]
const ONE_SECOND: &str = "(until read x x x x x x x x x x x x x user system x </proc/self/stat; \
    [ $((user + system)) -ge 100 ]; do :; done)";
