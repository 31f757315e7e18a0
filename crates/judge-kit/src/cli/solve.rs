//! Solves an input's cases, on several threads if it is large.
//!
//! Where a case ends is known only once it is parsed, so workers take turns at the reader. Each
//! parses a batch, lets go, and solves that batch while it is still in its own cache.

use std::{
    collections::BTreeMap,
    num::NonZeroUsize,
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
};

use super::{Cli, Failure, Solver, Source, args::Solve, print, worker};
use crate::{InputError, Problem, Scanner, reader::Reader};

/// A batch ends with the case that passes this much input.
const BATCH_BYTES: usize = 64 << 10;

/// The least input that repays starting a thread.
const THREAD_BYTES: usize = 256 << 10;

impl<P: Problem + Sync> Cli<P> {
    pub(super) fn solve(&self, problem: &P, args: &Solve) -> Result<(), Failure> {
        let solver: Solver<P> = match args.reference {
            true => self
                .reference
                .ok_or_else(|| Failure::usage("this problem has no reference solver"))?,
            false => P::solve,
        };
        let source = Source::open(args.file.as_deref())?.decoded();
        let reader =
            Reader::new(problem, Scanner::new(source.bytes())).map_err(|e| source.blame(&e))?;
        let worthwhile = reader.announced.min(source.bytes().len() / THREAD_BYTES);
        let threads = match worthwhile {
            0 | 1 => 1,
            _ => args
                .threads
                .or_else(|| thread::available_parallelism().ok())
                .map_or(1, NonZeroUsize::get),
        };
        let work = Work {
            problem,
            solver,
            intake: Mutex::new(Intake { reader, batches: 0, error: None }),
            outlet: Mutex::default(),
        };
        thread::scope(|scope| {
            for _ in 1..threads.min(worthwhile) {
                worker::spawn(scope, || work.run());
            }
            work.run();
        });
        if let Some(failure) = lock(&work.outlet).failure.take() {
            return Err(failure);
        }
        let intake = lock(&work.intake);
        source.warn(&intake.reader.input.warnings);
        intake.error.as_ref().map_or(Ok(()), |error| Err(source.blame(error)))
    }
}

struct Work<'a, P: Problem> {
    problem: &'a P,
    solver: Solver<P>,
    intake: Mutex<Intake<'a, P>>,
    outlet: Mutex<Outlet>,
}

impl<P: Problem> Work<'_, P> {
    fn run(&self) {
        // In `self` these share a cache line with the reader, which another thread keeps writing.
        let (problem, solver, mut cases) = (self.problem, self.solver, Vec::new());
        loop {
            let Some((batch, first)) = lock(&self.intake).fill(&mut cases) else { return };
            let mut output = String::with_capacity(32 * cases.len());
            for (number, case) in (first..).zip(cases.drain(..)) {
                problem.print(number, &solver(problem, &case), &mut output);
            }
            if !lock(&self.outlet).deliver(batch, output) {
                return;
            }
        }
    }
}

struct Intake<'a, P> {
    reader: Reader<'a, P>,
    batches: usize,
    error: Option<InputError>,
}

impl<P: Problem> Intake<'_, P> {
    /// Parses the next batch into `cases`, and returns its index and its first case's number.
    fn fill(&mut self, cases: &mut Vec<P::Case>) -> Option<(usize, usize)> {
        let (first, end) = (self.reader.cases + 1, self.reader.input.here().offset + BATCH_BYTES);
        while self.reader.input.here().offset < end {
            match self.reader.next() {
                Some(Ok(case)) => cases.push(case),
                Some(Err(error)) => self.error = Some(error),
                None => break,
            }
        }
        self.batches += 1;
        (!cases.is_empty()).then_some((self.batches - 1, first))
    }
}

/// Prints batches in their order, whichever is solved first.
#[derive(Default)]
struct Outlet {
    printed: usize,
    waiting: BTreeMap<usize, String>,
    failure: Option<Failure>,
}

impl Outlet {
    /// Says whether more output is wanted.
    fn deliver(&mut self, batch: usize, output: String) -> bool {
        self.waiting.insert(batch, output);
        while self.failure.is_none() {
            let Some(output) = self.waiting.remove(&self.printed) else { return true };
            self.failure = print(&output).err();
            self.printed += 1;
        }
        false
    }
}

/// A worker's panic surfaces when its scope ends, so the others need not raise a second one.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
