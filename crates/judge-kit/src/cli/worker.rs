//! Starts a thread on another core.
//!
//! Some Linux kernels, in virtual machines above all, leave a new thread on its parent's core for
//! longer than a whole run takes. A worker that finds itself there moves off.

use std::thread::{self, Scope};

/// Starts `work`. If no thread is to be had it does nothing, and the caller does that share.
pub(super) fn spawn<'scope>(scope: &'scope Scope<'scope, '_>, work: impl FnOnce() + Send + 'scope) {
    let leave_this_core = core_leaver();
    let _ = thread::Builder::new().spawn_scoped(scope, move || {
        leave_this_core();
        work();
    });
    thread::yield_now();
}

#[cfg(target_os = "linux")]
fn core_leaver() -> impl FnOnce() + Send {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

    let parent = sched_getcpu();
    move || {
        let Ok(mut allowed) = sched_getaffinity(None) else { return };
        if sched_getcpu() == parent && parent < CpuSet::MAX_CPU {
            allowed.unset(parent);
            // With no other core allowed this fails, and the thread stays.
            let _ = sched_setaffinity(None, &allowed);
        }
    }
}

#[cfg(not(target_os = "linux"))]
fn core_leaver() -> impl FnOnce() + Send {
    || ()
}
