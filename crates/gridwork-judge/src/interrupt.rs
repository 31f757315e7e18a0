//! Delaying the exit on Ctrl-C, so that a file is not left half written.

use std::sync::{Mutex, MutexGuard, PoisonError};

struct State {
    deferrals: usize,
    /// The function that exits, once Ctrl-C has been pressed.
    exit: Option<fn() -> !>,
}

static STATE: Mutex<State> = Mutex::new(State { deferrals: 0, exit: None });

/// While one of these exists, Ctrl-C only stops the programs under test, whose runs return errors.
/// This process then exits when the last one is dropped.
#[derive(Debug)]
#[must_use = "the exit is delayed only until this is dropped"]
pub struct Deferral(());

/// Delays the exit on Ctrl-C until the result is dropped.
pub fn defer() -> Deferral {
    state().deferrals += 1;
    Deferral(())
}

/// Whether Ctrl-C has been pressed.
pub fn is_requested() -> bool {
    state().exit.is_some()
}

impl Drop for Deferral {
    fn drop(&mut self) {
        state().deferrals -= 1;
        exit_if_due();
    }
}

/// Calls `exit` as soon as there is no [`Deferral`].
pub(crate) fn request(exit: fn() -> !) {
    state().exit = Some(exit);
    exit_if_due();
}

pub(crate) fn exit_if_due() {
    // The lock stays held, so that no thread starts a write once the exit has begun.
    let state = state();
    if let (0, Some(exit)) = (state.deferrals, state.exit) {
        exit();
    }
}

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}
