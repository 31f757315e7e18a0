//! Solves an input's cases, on several threads once the work repays them.
//!
//! Each thread takes a batch of cases from the [`Intake`], solves it while it is still in its own
//! cache, and hands the output to the [`Outlet`].

use std::{
    thread,
    time::{Duration, Instant},
};

use super::{
    args::Solve,
    failure::Failure,
    intake::Intake,
    outlet::Outlet,
    source::Source,
    task::Task,
    threads::{on_threads, threads},
};

/// An input of this size repays a second thread from the start.
const LARGE_BYTES: usize = 512 << 10;

/// A smaller one does once it has taken this long, and looks like taking [`WORTH_SHARING`] more.
const TRIAL: Duration = Duration::from_micros(250);
const WORTH_SHARING: Duration = Duration::from_millis(1);

/// What a batch should take: far longer than handing it over, and too short to leave a thread idle.
const BATCH_TIME: Duration = Duration::from_micros(100);

pub(super) fn solve(task: &dyn Task, args: &Solve) -> Result<(), Failure> {
    let source = Source::open(args.file.as_deref())?.decoded();
    let bytes = source.bytes().len();
    let reader = source.reader(task.layout())?;
    let cases = reader.announced;
    let is_large = bytes >= LARGE_BYTES && cases > 1;
    let work = Work {
        task,
        reference: args.reference,
        intake: Intake::new(task, reader, is_large && threads() > 1),
        outlet: Outlet::default(),
    };
    let started = Instant::now();
    let repays_threads = || {
        let spent = started.elapsed();
        spent > TRIAL && spent.mul_f64(work.intake.left_over_read()) > WORTH_SHARING
    };
    if is_large || work.run_until(&repays_threads) {
        on_threads(threads().min(cases), &|| _ = work.run_until(&|| false));
    }
    work.outlet.flush()?;
    let (reader, error) = work.intake.finish();
    source.warn(reader.input.warnings());
    error.map_or(Ok(()), |error| Err(source.blame(&error)))
}

struct Work<'a> {
    task: &'a dyn Task,
    reference: bool,
    intake: Intake<'a>,
    outlet: Outlet,
}

impl Work<'_> {
    /// Solves batches, and says whether it was `pause` that ended that.
    fn run_until(&self, pause: &dyn Fn() -> bool) -> bool {
        let _guard = StopOnPanic(self);
        let mut batch = self.task.batch();
        let mut quota: usize = 1;
        let mut bytes = 0;
        while let Some(ticket) = self.intake.fill(&mut *batch, quota) {
            let started = Instant::now();
            let mut output = String::with_capacity(bytes + bytes / 4);
            batch.answer_all(ticket.first_number, self.reference, &mut output);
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

/// After a solver's panic the other threads stop, and the answers before it are still printed.
struct StopOnPanic<'a, 'b>(&'a Work<'b>);

impl Drop for StopOnPanic<'_, '_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.intake.stop();
            let _ = self.0.outlet.flush();
        }
    }
}
