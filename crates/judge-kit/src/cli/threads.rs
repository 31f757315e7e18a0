//! How many threads there are, which cores they start on, and how large their stacks are.

use std::{
    env,
    num::NonZeroUsize,
    panic::resume_unwind,
    sync::{LazyLock, Mutex, MutexGuard, OnceLock, PoisonError},
    thread::{self, Scope},
};

use super::exit;
use crate::stack::STACK_BYTES;

/// What `--threads` asked for. It is unset unless the command line is solving an input.
static WANTED: OnceLock<Option<NonZeroUsize>> = OnceLock::new();

/// Counting the cores reads several files, which a short run should not pay for.
static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));

pub(super) fn allow(wanted: Option<NonZeroUsize>) {
    let _ = WANTED.set(wanted);
}

/// How many threads a solver may use for work of its own: what `--threads` says, or all the cores.
///
/// It is one in a bundle, when a solver is called as a library, and when the address space is
/// limited.
pub fn threads() -> usize {
    match WANTED.get() {
        Some(wanted) if !system::is_address_space_capped() => {
            wanted.map_or_else(|| *CORES, NonZeroUsize::get)
        }
        _ => 1,
    }
}

/// Calls `work` for each job, on [`threads`] threads that each take the next job when they are free.
///
/// ```
/// let mut squares = [0; 100];
/// judge_kit::in_parallel(squares.iter_mut().enumerate(), |(n, square)| *square = n * n);
/// assert_eq!(squares[99], 9801);
/// ```
pub fn in_parallel<T: Send>(jobs: impl Iterator<Item = T> + Send, work: impl Fn(T) + Sync) {
    let most = jobs.size_hint().1.unwrap_or(usize::MAX);
    let jobs = Mutex::new(jobs);
    let next = || lock(&jobs).next();
    on_threads(threads().min(most), &|| {
        while let Some(job) = next() {
            work(job);
        }
    });
}

/// Runs `work` on `count` threads including this one, or on fewer if threads cannot be started.
pub(super) fn on_threads(count: usize, work: &(dyn Fn() + Sync)) {
    thread::scope(|scope| {
        for _ in 1..count {
            spawn(scope, work);
        }
        work();
    });
}

fn spawn<'scope>(scope: &'scope Scope<'scope, '_>, work: &'scope (dyn Fn() + Sync)) {
    let stack_bytes = capped_stack().unwrap_or(STACK_BYTES);
    let leave_this_core = system::core_leaver();
    let _ = thread::Builder::new().stack_size(stack_bytes).spawn_scoped(scope, move || {
        leave_this_core();
        exit::with_hook(exit::refuse, work);
    });
    thread::yield_now();
}

/// Runs `work` with a deep stack. Letting the main thread's stack grow is quicker than starting
/// another thread, and takes no address space until it is used.
pub(crate) fn with_deep_stack(work: &(dyn Fn() -> u8 + Sync)) -> u8 {
    if let Some(bytes) = capped_stack() {
        let builder = thread::Builder::new().name("main".to_owned()).stack_size(bytes);
        let ended = thread::scope(|scope| builder.spawn_scoped(scope, work).map(|own| own.join()));
        if let Ok(status) = ended {
            return status.unwrap_or_else(|panic| resume_unwind(panic));
        }
    }
    if system::let_stack_grow() { work() } else { crate::with_deep_stack(work) }
}

/// The stack size in bytes that cargo-gridwork asks for, so that infinite recursion shows as a
/// stack overflow.
fn capped_stack() -> Option<usize> {
    let megabytes: usize = env::var(gridwork_protocol::STACK_VARIABLE).ok()?.parse().ok()?;
    megabytes.checked_mul(1 << 20)
}

/// Ignores poisoning. A worker's panic is raised when its scope ends, so the other threads need not
/// panic too.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(target_os = "linux")]
mod system {
    use rustix::{
        process::{Resource, Rlimit, getrlimit, setrlimit},
        thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity},
    };

    use super::STACK_BYTES;

    /// Whether the address space is limited. If so, a second thread's stack and heap would take
    /// space that the solver may need.
    pub(super) fn is_address_space_capped() -> bool {
        getrlimit(Resource::As).current.is_some_and(|bytes| bytes < 8 * STACK_BYTES as u64)
    }

    pub(super) fn let_stack_grow() -> bool {
        let limit = getrlimit(Resource::Stack);
        let wanted = STACK_BYTES as u64;
        limit.current.is_none_or(|bytes| bytes >= wanted)
            || setrlimit(Resource::Stack, Rlimit { current: Some(wanted), ..limit }).is_ok()
    }

    /// Some kernels, especially in virtual machines, leave a new thread on its parent's core for
    /// longer than a whole run takes. A worker that finds itself there moves to another core.
    pub(super) fn core_leaver() -> impl FnOnce() + Send {
        let parent = sched_getcpu();
        move || {
            let Ok(allowed) = sched_getaffinity(None) else { return };
            if sched_getcpu() == parent && parent < CpuSet::MAX_CPU {
                let mut others = allowed;
                others.unset(parent);
                // With no other core allowed this fails, and the thread stays.
                let _ = sched_setaffinity(None, &others);
                let _ = sched_setaffinity(None, &allowed);
            }
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    pub(super) fn is_address_space_capped() -> bool {
        false
    }

    pub(super) fn let_stack_grow() -> bool {
        false
    }

    pub(super) fn core_leaver() -> impl FnOnce() + Send {
        || ()
    }
}
