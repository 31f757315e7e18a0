//! What Ctrl-C does.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{process, show};

struct State {
    deferrals: usize,
    requested: bool,
}

static STATE: Mutex<State> = Mutex::new(State { deferrals: 0, requested: false });

/// While one lives, Ctrl-C does not end this process. Dropping the last one then does.
pub(crate) struct Deferral(());

pub(crate) fn defer() -> Deferral {
    state().deferrals += 1;
    Deferral(())
}

/// Whether Ctrl-C has been pressed.
pub(crate) fn is_requested() -> bool {
    state().requested
}

impl Drop for Deferral {
    fn drop(&mut self) {
        state().deferrals -= 1;
        if is_requested() {
            interrupted();
        }
    }
}

pub(crate) fn watch() {
    if let Err(error) = ctrlc::set_handler(interrupted) {
        show::note(format!("warning: Ctrl-C will not stop the programs under test: {error}"));
    }
}

fn interrupted() {
    let mut state = state();
    state.requested = true;
    if state.deferrals == 0 {
        process::interrupted();
    }
}

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}
