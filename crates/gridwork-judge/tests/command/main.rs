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
