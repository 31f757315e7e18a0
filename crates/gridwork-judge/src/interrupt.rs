//! What Ctrl-C does, and how a command ends.

use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Result, bail};

use crate::{disk::Scratch, process, show};

struct State {
    deferrals: usize,
    requested: bool,
}

static STATE: Mutex<State> = Mutex::new(State { deferrals: 0, requested: false });

/// Runs the body of a `main`, and leaves no program under test and no temporary file behind it.
/// Ctrl-C does the same, and then ends this process with status 130.
///
/// # Errors
/// Those of `body`, or if the results could not be written to standard output.
pub fn supervise<T>(body: impl FnOnce() -> Result<T>) -> Result<T> {
    if let Err(error) = ctrlc::set_handler(interrupted) {
        show::note(format!("warning: Ctrl-C will not stop the programs under test: {error}"));
    }
    let _kept_between_runs = Scratch::root();
    let done = body();
    process::kill_strays();
    exit_if_due(&state());
    if let Some(error) = show::LOST_OUTPUT.get() {
        bail!("cannot write the output: {error}");
    }
    done
}

/// While one lives, Ctrl-C ends only the programs under test, whose runs then fail. Dropping the
/// last one ends this process.
#[derive(Debug)]
pub struct Deferral(());

pub fn defer() -> Deferral {
    state().deferrals += 1;
    Deferral(())
}

/// Whether Ctrl-C has been pressed.
pub fn is_requested() -> bool {
    state().requested
}

impl Drop for Deferral {
    fn drop(&mut self) {
        let mut state = state();
        state.deferrals -= 1;
        exit_if_due(&state);
    }
}

fn interrupted() {
    let mut state = state();
    state.requested = true;
    exit_if_due(&state);
}

fn exit_if_due(state: &State) {
    if state.requested && state.deferrals == 0 {
        let _nothing_starts = process::kill_all();
        Scratch::remove_all();
        std::process::exit(130);
    }
}

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}
