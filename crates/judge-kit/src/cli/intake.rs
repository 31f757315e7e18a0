//! Hands out an input's cases in batches.
//!
//! Where a case ends is known only once it is parsed, so threads take turns at one reader. If the
//! problem can [guess](crate::Problem::may_start_case) where cases start, the text is split there,
//! and each thread parses its piece speculatively, before its turn. In its turn it only confirms
//! that the reader has reached the start of that piece. If it has not, or if the piece gave an
//! error or a warning, the reader parses the piece again.

use std::{
    io::BufRead,
    iter::successors,
    ops::Range,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
};

use super::{
    batch::{Batch, BatchSolver},
    threads::lock,
};
use crate::{
    InputError, Scanner,
    input::{checked::Reader, text::is_line_end},
    peeking,
};

/// A batch ends after the case that takes its input beyond this many bytes.
const BATCH_BYTES: usize = 64 << 10;

pub(super) struct Intake<'s, 'a> {
    solver: &'s dyn BatchSolver,
    /// The reader as it was before the first case.
    fresh: Reader<'a>,
    cutter: Option<Mutex<Cutter>>,
    queue: Mutex<Queue<'a>>,
    turn_passed: Condvar,
}

/// Which batch a thread has been given.
pub(super) struct Ticket {
    pub(super) index: usize,
    pub(super) first_number: usize,
}

/// Why the cases end early.
pub(super) enum Stop {
    BadInput(InputError),
    /// In the case with this number.
    Panic(usize),
}

struct Cutter {
    pieces: usize,
    offset: usize,
}

// The reader is written all the time, so it gets its own cache lines, to avoid false sharing.
#[repr(align(128))]
struct Queue<'a> {
    reader: Reader<'a>,
    stop: Option<Stop>,
    batches: usize,
}

impl<'s, 'a> Intake<'s, 'a> {
    pub(super) fn new(solver: &'s dyn BatchSolver, reader: Reader<'a>, is_shared: bool) -> Self {
        let cutter = Mutex::new(Cutter { pieces: 0, offset: reader.input.offset });
        let first = reader.input.rest();
        Self {
            solver,
            cutter: (is_shared && solver.may_start_case(first, first)).then_some(cutter),
            fresh: reader.clone(),
            queue: Mutex::new(Queue { reader, stop: None, batches: 0 }),
            turn_passed: Condvar::new(),
        }
    }

    /// Reads the next cases into `batch`, or gives `None` if there will be no more. Unless the text
    /// is cut into pieces, it reads at most `quota` cases.
    pub(super) fn fill(&self, batch: &mut dyn Batch, quota: usize) -> Option<Ticket> {
        let Some(cutter) = &self.cutter else {
            let mut queue = lock(&self.queue);
            let ticket = queue.next_ticket()?;
            let end = queue.reader.input.offset + BATCH_BYTES;
            queue.read(batch, end, quota);
            return Some(ticket);
        };
        let (index, piece) = self.cut(&mut lock(cutter));
        peeking::set_case(0);
        let guess = catch_unwind(AssertUnwindSafe(|| self.guess(batch, &piece))).ok().flatten();
        let mut queue = self.wait_for_turn(index);
        self.turn_passed.notify_all();
        let ticket = queue.next_ticket()?;
        let reader = &mut queue.reader;
        let room = reader.announced - reader.cases;
        match guess.filter(|guess| guess.cases <= room && is_at(&reader.input, piece.start)) {
            Some(guess) => {
                reader.cases += guess.cases;
                reader.input.offset = guess.end;
            }
            None => batch.clear(),
        }
        let is_last = piece.end == self.fresh.input.text.len();
        queue.read(batch, if is_last { usize::MAX } else { piece.end }, usize::MAX);
        Some(ticket)
    }

    /// The ratio of the unread input to the input read so far.
    pub(super) fn left_over_read(&self) -> f64 {
        let reader = &lock(&self.queue).reader;
        if reader.ended || reader.announced - reader.cases < 2 {
            return 0.0;
        }
        reader.input.rest().len() as f64 / reader.input.offset.max(1) as f64
    }

    pub(super) fn stop(&self) {
        lock(&self.queue).reader.ended = true;
        self.turn_passed.notify_all();
    }

    /// The reader, and what stopped it.
    pub(super) fn finish(self) -> (Reader<'a>, Option<Stop>) {
        let queue = self.queue.into_inner().unwrap_or_else(PoisonError::into_inner);
        (queue.reader, queue.stop)
    }

    /// The index and the range of the next piece of the text.
    fn cut(&self, cutter: &mut Cutter) -> (usize, Range<usize>) {
        let text = self.fresh.input.text;
        let first = self.fresh.input.rest();
        let start = cutter.offset;
        let least = text.len().min(start + BATCH_BYTES);
        let lines = line_starts(text, least);
        let is_start =
            |&line: &usize| line < text.len() && self.solver.may_start_case(first, &text[line..]);
        // Empty lines may be data, so they belong to the next piece, whose parser will see them.
        let cut = lines.filter(is_start).find_map(|line| filled_length(&text[start..line]));
        cutter.offset = cut.map_or(text.len(), |length| start + length);
        cutter.pieces += 1;
        (cutter.pieces - 1, start..cutter.offset)
    }

    /// Parses `piece` into `batch`. This succeeds only if it consists of whole cases that give no
    /// warning.
    fn guess(&self, batch: &mut dyn Batch, piece: &Range<usize>) -> Option<Guess> {
        // Building an error counts the lines before it, so the text before the piece is left out.
        let base = piece.start.saturating_sub(1);
        let mut ahead = self.fresh.clone();
        ahead.input.text = &ahead.input.text[base..];
        ahead.input.offset = piece.start - base;
        ahead.input.last = ahead.input.offset;
        while !has_reached(&ahead.input, piece.end - base) {
            if batch.read(&mut ahead) != Ok(true) {
                return None;
            }
        }
        let is_clean = ahead.input.warnings().len() == self.fresh.input.warnings().len();
        is_clean.then_some(Guess { cases: ahead.cases, end: base + ahead.input.offset })
    }

    fn wait_for_turn(&self, index: usize) -> MutexGuard<'_, Queue<'a>> {
        let is_early = |queue: &mut Queue<'_>| queue.batches < index && !queue.reader.ended;
        self.turn_passed
            .wait_while(lock(&self.queue), is_early)
            .unwrap_or_else(PoisonError::into_inner)
    }
}

/// The result of parsing a piece speculatively.
struct Guess {
    cases: usize,
    end: usize,
}

impl Queue<'_> {
    fn next_ticket(&mut self) -> Option<Ticket> {
        let ticket = Ticket { index: self.batches, first_number: self.reader.cases + 1 };
        self.batches += 1;
        (!self.reader.ended).then_some(ticket)
    }

    /// Reads cases up to the offset `end`, but no more than `quota`.
    fn read(&mut self, batch: &mut dyn Batch, end: usize, quota: usize) {
        let read = catch_unwind(AssertUnwindSafe(|| {
            for _ in 0..quota {
                if self.reader.ended || has_reached(&self.reader.input, end) {
                    break;
                }
                peeking::set_case(self.reader.cases + 1);
                if let Err(error) = batch.read(&mut self.reader) {
                    self.stop = Some(Stop::BadInput(error));
                }
            }
        }));
        if read.is_err() {
            self.reader.ended = true;
            self.stop = Some(Stop::Panic(peeking::case()));
        }
    }
}

/// Where each line after the offset `from` starts. `skip_until` searches many bytes at once.
fn line_starts(text: &[u8], from: usize) -> impl Iterator<Item = usize> {
    let next = move |&start: &usize| {
        let length = (&text[start..]).skip_until(b'\n').ok()?;
        (length > 0).then_some(start + length)
    };
    successors(next(&from), next)
}

/// The length of `lines` without the empty lines at the end, or `None` if all are empty.
fn filled_length(lines: &[u8]) -> Option<usize> {
    let end = lines.iter().rposition(|&byte| !is_line_end(byte))? + 1;
    Some(end + if lines[end..].starts_with(b"\r\n") { 2 } else { 1 })
}

/// Whether nothing but line ends is left before `offset`.
fn has_reached(input: &Scanner<'_>, offset: usize) -> bool {
    let between = input.text.get(input.offset..offset);
    input.offset >= offset || between.is_some_and(|text| text.iter().copied().all(is_line_end))
}

fn is_at(input: &Scanner<'_>, offset: usize) -> bool {
    input.offset <= offset && has_reached(input, offset)
}
