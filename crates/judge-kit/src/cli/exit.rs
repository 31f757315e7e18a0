//! Notices a call of `process::exit`, which runs the thread-local destructors of its own thread.
//!
//! A thread that the solution starts has none of ours. So on Unix the C library's `atexit` is used too,
//! and `unsafe` is needed to declare it.

use std::{
    cell::Cell,
    process,
    sync::atomic::{AtomicBool, Ordering},
};

use super::failure::tell;

static IS_BUFFERING: AtomicBool = AtomicBool::new(false);
static IS_FLUSHED: AtomicBool = AtomicBool::new(false);

#[cfg(unix)]
#[allow(unsafe_code)]
unsafe extern "C" {
    safe fn atexit(handler: extern "C" fn()) -> std::ffi::c_int;
}

thread_local!(static HOOK: Hook = const { Hook(Cell::new(None)) });

struct Hook(Cell<Option<fn()>>);

impl Drop for Hook {
    fn drop(&mut self) {
        if let Some(hook) = self.0.get() {
            hook();
        }
    }
}

/// Runs `work`, and calls `hook` if `work` calls `process::exit` on this thread.
pub(super) fn with_hook<T>(hook: fn(), work: impl FnOnce() -> T) -> T {
    /// Puts the previous hook back, also after a panic.
    struct Restore(Option<fn()>);

    impl Drop for Restore {
        fn drop(&mut self) {
            HOOK.with(|current| current.0.set(self.0));
        }
    }

    let _restore = Restore(HOOK.with(|current| current.0.replace(Some(hook))));
    work()
}

/// Records that answers may be waiting in a buffer from now on.
pub(super) fn note_buffering() {
    if !IS_BUFFERING.swap(true, Ordering::Relaxed) {
        #[cfg(unix)]
        atexit(refuse_at_exit);
    }
}

#[cfg(unix)]
extern "C" fn refuse_at_exit() {
    refuse();
}

/// Records that no answer can be lost any more. It is the hook of the thread that has the buffer.
pub(super) fn note_flushed() {
    IS_FLUSHED.store(true, Ordering::Relaxed);
}

/// The hook of a thread that cannot flush the answers. Only an abort can still change the exit status.
pub(super) fn refuse() {
    if IS_BUFFERING.load(Ordering::Relaxed) && !IS_FLUSHED.load(Ordering::Relaxed) {
        tell(
            "error: `process::exit` loses answers when it is called on another thread or during parallel work",
        );
        process::abort();
    }
}
