//! Answers an input: case by case on this thread, or [shared](super::shared) among several.

use std::{
    io::{self, IsTerminal},
    num::NonZeroUsize,
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
};

use super::{
    exit,
    failure::Failure,
    form::{Form, Solver},
    intake::Stop,
    shared,
    source::{Source, check_unchanged},
    stdout::{self, Answers},
    threads,
};
use crate::{
    Parsed, Printer, Scanner,
    input::{checked::Reader, layout::Framing, talk::converse},
    peeking,
};

/// How many writes are unbuffered when a person reads the output. Each costs a system call.
const WATCHED_WRITES: usize = 10_000;

/// The arguments of a run without a command.
#[derive(Default, PartialEq)]
pub(super) struct Options<'a> {
    pub(super) file: Option<&'a Path>,
    pub(super) reference: bool,
    pub(super) threads: Option<NonZeroUsize>,
}

pub(super) fn solve(form: &dyn Form, options: &Options<'_>) -> Result<(), Failure> {
    threads::allow(options.threads);
    let solver = if options.reference { form.reference() } else { Some(form.solver()) };
    match solver.ok_or_else(|| Failure::usage("this problem has no reference solver"))? {
        Solver::InOrder(mut answer) => {
            let parser = form.parser();
            let is_a_case =
                |input: &mut Scanner<'_>| parser.as_ref().is_some_and(|parse| parse(input).is_ok());
            answer_file(form, options, &mut |reader| {
                in_order(form, reader, &mut |reader, output| {
                    let answer = |number, input: &mut Scanner<'_>| answer(number, input, output);
                    reader.next_with(&is_a_case, answer).map(drop)
                })
            })
        }
        // On one thread, each answer can follow its case's debug output.
        Solver::Parallel(solver) if options.threads == Some(NonZeroUsize::MIN) && is_watched() => {
            let mut batch = solver.batch();
            answer_file(form, options, &mut |reader| {
                in_order(form, reader, &mut |reader, output| {
                    if batch.read(reader)? {
                        // The printer must not be borrowed if the solver calls `process::exit`.
                        let mut answer = String::new();
                        batch.answer_all(reader.cases, &mut answer);
                        output.write_with(|text, _| *text += &answer);
                    }
                    Ok(())
                })
            })
        }
        Solver::Parallel(solver) => {
            answer_file(form, options, &mut |reader| shared::solve(&*solver, reader))
        }
        Solver::Interactive(_) if options.file.is_some() => {
            Err(Failure::usage("this problem is interactive, so it takes no FILE"))
        }
        Solver::Interactive(play) => {
            converse(play).map_err(|reason| Failure::Input(format!("error: {reason}")))
        }
    }
}

/// The reader after the last case, and the reason if it stopped early.
type Outcome<'a> = Result<(Reader<'a>, Option<Stop>), Failure>;

/// Opens the input for `answer_all`, and then reports its warnings and its error.
fn answer_file(
    form: &dyn Form,
    options: &Options<'_>,
    answer_all: &mut dyn FnMut(Reader<'_>) -> Outcome<'_>,
) -> Result<(), Failure> {
    let source = Source::map(options.file)?.decoded();
    let has_cases = form.layout().framing != Framing::Single;
    peeking::name_cases(has_cases);
    let outcome = source.reader(form.layout()).and_then(answer_all);
    stdout::release();
    exit::note_flushed();
    check_unchanged().map_err(|error| Failure::Input(format!("error: {error}")))?;
    let (reader, stop) = outcome?;
    source.warn(reader.input.warnings());
    match stop {
        None => Ok(()),
        Some(Stop::BadInput(error)) => Err(source.blame(&error)),
        Some(Stop::Panic(case)) => Err(Failure::Panic(has_cases.then_some(case))),
    }
}

/// Answers each case before it reads the next, as a bundle does.
fn in_order<'a>(
    form: &dyn Form,
    mut reader: Reader<'a>,
    answer_next: &mut impl FnMut(&mut Reader<'_>, &mut Printer) -> Parsed<()>,
) -> Outcome<'a> {
    let mut output = Printer::new(Box::new(Answers), form.style());
    // The first write is never buffered, so that a later `println!` is detected.
    output.unbuffer(if is_watched() { WATCHED_WRITES } else { 1 });
    let answer_all = || {
        while !reader.ended && !output.has_failed() {
            peeking::set_case(reader.cases + 1);
            answer_next(&mut reader, &mut output)?;
        }
        Ok(())
    };
    let stop =
        match exit::with_hook(exit::note_flushed, || catch_unwind(AssertUnwindSafe(answer_all))) {
            Ok(read) => read.err().map(Stop::BadInput),
            Err(_) => Some(Stop::Panic(peeking::case())),
        };
    output.finish().map_err(Failure::Output)?;
    Ok((reader, stop))
}

/// Whether the answers and the debug output go to the same place, so that their order is visible.
fn is_watched() -> bool {
    io::stdout().is_terminal() || are_streams_joined().unwrap_or(false)
}

#[cfg(unix)]
fn are_streams_joined() -> io::Result<bool> {
    use std::{
        fs::File,
        os::{
            fd::{AsFd, BorrowedFd},
            unix::fs::{FileTypeExt, MetadataExt},
        },
    };
    let describe = |stream: BorrowedFd<'_>| File::from(stream.try_clone_to_owned()?).metadata();
    let (output, errors) = (describe(io::stdout().as_fd())?, describe(io::stderr().as_fd())?);
    // Nobody reads the null device.
    let is_read = !output.file_type().is_char_device();
    Ok(is_read && (output.dev(), output.ino()) == (errors.dev(), errors.ino()))
}

/// This cannot be detected here. Unbuffered writes also keep `println!` in order.
#[cfg(not(unix))]
fn are_streams_joined() -> io::Result<bool> {
    Ok(true)
}
