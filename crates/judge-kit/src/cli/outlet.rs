//! Prints batches in their order, no matter which is solved first.

use std::{collections::BTreeMap, io::Write, mem, sync::Mutex};

use super::{
    failure::Failure,
    stdout::{self, Answers},
    threads::lock,
};

/// Output is buffered up to this size, so that a small input's answers take one write.
const WRITE_BYTES: usize = 8 << 10;

#[derive(Default)]
pub(super) struct Outlet(Mutex<State>);

#[derive(Default)]
struct State {
    /// Batches that were finished out of order. They wait for the batch with the index `next`.
    early: BTreeMap<usize, String>,
    next: usize,
    /// The batch in which the solver panicked. No later one is printed.
    last: Option<usize>,
    ready: String,
    /// One thread writes at a time, without the lock, and the others go back to work.
    is_writing: bool,
    failure: Option<Failure>,
}

impl Outlet {
    /// Takes the output of a batch. Returns `false` if writing has failed.
    pub(super) fn deliver(&self, index: usize, output: String) -> bool {
        stdout::claim();
        let mut state = lock(&self.0);
        state.early.insert(index, output);
        while !state.is_writing && state.failure.is_none() && state.gather() {
            let text = mem::take(&mut state.ready);
            state.is_writing = true;
            drop(state);
            let failure = print(&text).err();
            state = lock(&self.0);
            state.is_writing = false;
            state.failure = failure;
        }
        state.failure.is_none()
    }

    /// Delivers the answers of a batch up to a panic.
    pub(super) fn end_with(&self, index: usize, output: String) {
        let mut state = lock(&self.0);
        state.last = Some(state.last.map_or(index, |last| last.min(index)));
        drop(state);
        self.deliver(index, output);
    }

    /// Prints what is ready, even if the buffer is not full.
    pub(super) fn flush(&self) -> Result<(), Failure> {
        let mut state = lock(&self.0);
        state.failure.take().map_or_else(|| print(&mem::take(&mut state.ready)), Err)
    }
}

fn print(text: &str) -> Result<(), Failure> {
    Answers.write_all(text.as_bytes()).and_then(|()| Answers.flush()).map_err(Failure::Output)
}

impl State {
    /// Moves the next batches to `ready`, and returns whether it has enough for a write.
    fn gather(&mut self) -> bool {
        while self.ready.len() < WRITE_BYTES {
            if self.last.is_some_and(|last| self.next > last) {
                return false;
            }
            let Some(output) = self.early.remove(&self.next) else { return false };
            self.next += 1;
            if self.ready.is_empty() {
                self.ready = output;
            } else {
                self.ready += &output;
            }
        }
        true
    }
}
