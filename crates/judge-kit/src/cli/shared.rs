//! Solves an input's cases, on several threads if there is enough work.
//!
//! Each thread takes a batch of cases from the [`Intake`], solves it while it is still in its own
//! cache, and hands the output to the [`Outlet`].

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::atomic::{AtomicUsize, Ordering},
    time::{Duration, Instant},
};

use super::{
    batch::BatchSolver,
    exit,
    failure::Failure,
    intake::{Intake, Stop},
    outlet::Outlet,
    stdout::claim,
    threads::{on_threads, threads},
};
use crate::{input::checked::Reader, peeking};

/// An input of this size uses all threads from the start.
const LARGE_BYTES: usize = 512 << 10;

/// A smaller input runs on one thread for this long. It then uses all threads if the estimated
/// remaining time exceeds [`WORTH_SHARING`].
const TRIAL: Duration = Duration::from_micros(250);
const WORTH_SHARING: Duration = Duration::from_millis(1);

/// The target time for one batch: much longer than it takes to hand it out, but short enough that
/// no thread waits long at the end.
const BATCH_TIME: Duration = Duration::from_micros(100);

/// Prints the answers. Returns the reader, and the reason if it stopped early.
pub(super) fn solve<'a>(
    solver: &dyn BatchSolver,
    reader: Reader<'a>,
) -> Result<(Reader<'a>, Option<Stop>), Failure> {
    let bytes = reader.input.text.len();
    let cases = reader.announced;
    let is_large = bytes >= LARGE_BYTES && cases > 1;
    let work = Work {
        solver,
        intake: Intake::new(solver, reader, is_large && threads() > 1),
        outlet: Outlet::default(),
        first_panic: AtomicUsize::new(usize::MAX),
    };
    let started = Instant::now();
    let is_worth_threads = || {
        let spent = started.elapsed();
        spent > TRIAL && spent.mul_f64(work.intake.left_over_read()) > WORTH_SHARING
    };
    exit::note_buffering();
    exit::with_hook(exit::refuse, || {
        if is_large || work.run_until(&is_worth_threads) {
            claim();
            on_threads(threads().min(cases), &|| _ = work.run_until(&|| false));
        }
    });
    work.outlet.flush()?;
    let (reader, stop) = work.intake.finish();
    match work.first_panic.into_inner() {
        usize::MAX => Ok((reader, stop)),
        case => Ok((reader, Some(Stop::Panic(case)))),
    }
}

struct Work<'s, 'a> {
    solver: &'s dyn BatchSolver,
    intake: Intake<'s, 'a>,
    outlet: Outlet,
    /// The first case in which the solver has panicked, or `usize::MAX`.
    first_panic: AtomicUsize,
}

impl Work<'_, '_> {
    /// Solves batches until none is left or `pause` returns `true`. Returns whether `pause` stopped
    /// it.
    fn run_until(&self, pause: &dyn Fn() -> bool) -> bool {
        let mut batch = self.solver.batch();
        let mut quota: usize = 1;
        let mut bytes = 0;
        while let Some(ticket) = self.intake.fill(&mut *batch, quota) {
            let started = Instant::now();
            let mut output = String::with_capacity(bytes + bytes / 4);
            let answer = || batch.answer_all(ticket.first_number, &mut output);
            if catch_unwind(AssertUnwindSafe(answer)).is_err() {
                self.first_panic.fetch_min(peeking::case(), Ordering::Relaxed);
                self.outlet.end_with(ticket.index, output);
                self.intake.stop();
                break;
            }
            bytes = output.len();
            quota = if started.elapsed() < BATCH_TIME {
                quota.saturating_mul(2).min(1 << 16)
            } else {
                (quota / 4).max(1)
            };
            if !self.outlet.deliver(ticket.index, output) {
                self.intake.stop();
            } else if pause() {
                return true;
            }
        }
        false
    }
}
