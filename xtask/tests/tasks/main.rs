//! The tasks, run as a user runs them, in temporary workspaces.

mod bundle;
mod cause;
mod docs;
mod folders;
#[cfg(unix)]
mod judging;
#[cfg(target_os = "linux")]
mod limits;
mod manual;
mod new;
mod own;
mod sandbox;
#[cfg(unix)]
mod stress;
mod verify;
