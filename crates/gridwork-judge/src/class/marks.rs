//! Saving the marks while a class is judged, so that an interrupted run keeps the finished students.

use std::{
    path::Path,
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc::{Receiver, RecvTimeoutError},
    },
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use itertools::Itertools;

use super::{Identity, feedback::Feedback, sheet::Sheet};
use crate::{
    Fingerprint, Verdict,
    grade::{Grade, Test},
    interrupt, show,
};

/// How long results are collected before a save, so that the sheet is not written for each student.
const DELAY: Duration = Duration::from_secs(2);
/// How often to check for Ctrl-C during that delay.
const POLL: Duration = Duration::from_millis(20);

/// One student's result.
pub(super) struct Mark<'a> {
    /// The student's index in the class.
    pub(super) index: usize,
    pub(super) grade: &'a Grade,
    /// False if the student lacks the task or the judge failed. An earlier result then stays.
    pub(super) is_judged: bool,
}

/// Where a run's marks go.
pub(crate) struct Gradebook<'a> {
    pub(crate) sheet: Option<&'a Path>,
    /// How many rows the sheet had before the run.
    pub(crate) old_rows: usize,
    pub(crate) feedback: Option<Feedback<'a>>,
    pub(crate) task: Option<&'a str>,
    pub(crate) students: &'a [Identity],
    /// For each student, whether there was nothing to run, or no compiler for it.
    pub(crate) is_unavailable: &'a [bool],
    pub(crate) tests: &'a [Test],
    pub(crate) test_files: Fingerprint,
    pub(crate) most_points: Option<f64>,
}

impl Gradebook<'_> {
    /// Enters each of `grades` for the student at its index. Returns the report's remarks on the sheet,
    /// and those on the feedback.
    pub(crate) fn save<'g>(
        &self,
        grades: impl Iterator<Item = (usize, &'g Grade)>,
    ) -> Result<[Vec<String>; 2]> {
        if self.sheet.is_none() && self.feedback.is_none() {
            return Ok(Default::default());
        }
        self.test_files
            .ensure_unchanged()
            .context("no marks are written once a test has changed")?;
        let mark = |(index, grade): (usize, &'g Grade)| {
            let is_refused = grade.tests.iter().any(|test| test.verdict == Some(Verdict::Refused));
            let is_judged = grade.points.is_some() || !is_refused && !self.is_unavailable[index];
            Mark { index, grade, is_judged }
        };
        let marks = grades.map(mark).collect_vec();
        let _whole = interrupt::defer();
        let (mut on_sheet, mut on_feedback) = (Vec::new(), Vec::new());
        if let Some(path) = self.sheet {
            // It is read again, since a person or another run may have saved it meanwhile.
            let sheet = Sheet::read(Some(path), self.task)?;
            on_sheet = sheet.update(path, self.students, &marks, self.tests, self.old_rows)?;
        }
        if let Some(feedback) = &self.feedback {
            for mark in &marks {
                on_feedback.extend(feedback.write(mark, self.most_points, self.tests)?);
            }
        }
        Ok([on_sheet, on_feedback])
    }

    /// Saves grades as they arrive, after a short delay or on Ctrl-C, until the channel closes.
    /// Errors are ignored here, since the caller then saves all grades again and reports them.
    pub(crate) fn save_early(&self, finished: &Receiver<(usize, Grade)>) -> Vec<String> {
        // A pipe cannot be updated.
        let is_stream = self.sheet.is_some_and(|path| path.exists() && !path.is_file());
        let mut remarks = Vec::new();
        while let (Ok(first), false) = (finished.recv(), is_stream) {
            let _until_saved = interrupt::defer();
            let (started, mut waiting) = (Instant::now(), vec![first]);
            while started.elapsed() < DELAY && !interrupt::is_requested() {
                match finished.recv_timeout(POLL) {
                    Ok(grade) => waiting.push(grade),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) if interrupt::is_requested() => break,
                    Err(RecvTimeoutError::Disconnected) => return remarks,
                }
            }
            waiting.extend(finished.try_iter());
            let grades = waiting.iter().map(|(index, grade)| (*index, grade));
            // The last save makes the remarks on the sheet again, from complete results.
            let [_, on_feedback] = self.save(grades).unwrap_or_default();
            remarks.extend(on_feedback);
        }
        remarks
    }
}

/// Prints progress as lines of text, for when there is no terminal to draw a progress bar on.
pub(crate) struct Counter {
    verb: &'static str,
    total: usize,
    done: AtomicUsize,
}

impl Counter {
    /// The most lines printed. A class with fewer students than this gets none.
    const LINES: usize = 10;

    pub(crate) fn new(verb: &'static str, total: usize) -> Self {
        let is_piped = !std::io::IsTerminal::is_terminal(&std::io::stderr());
        Self { verb, total: if is_piped { total } else { 0 }, done: AtomicUsize::new(0) }
    }

    pub(crate) fn count(&self) {
        let (verb, total) = (self.verb, self.total);
        let done = self.done.fetch_add(1, Ordering::Relaxed) + 1;
        if total >= Self::LINES
            && (done.is_multiple_of(total.div_ceil(Self::LINES)) || done == total)
        {
            show::note(format!("{verb} {done} of {total}"));
        }
    }
}
