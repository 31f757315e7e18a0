//! A problem applied to a whole input.

use std::io::{self, Write};

use super::{reader::Reader, text};
use crate::{ErrorKind, InputError, Layout, Parsed, Problem, Scanner, Warning, streams::Streams};

/// The cases of an input, and what was assumed to read them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input<C> {
    /// The cases, in order.
    pub cases: Vec<C>,
    /// At most one of each kind.
    pub warnings: Vec<Warning>,
}

/// Reads every case from the `bytes` of a file, however it was saved.
///
/// # Errors
/// The first thing that cannot be read.
pub fn read<P: Problem>(problem: &P, bytes: &[u8]) -> Result<Input<P::Case>, InputError> {
    let mut cases = Vec::new();
    let keep = |_, case: P::Case| cases.push(case);
    let warnings = each_case(problem.layout(), bytes, |input| problem.parse(input), keep)?;
    Ok(Input { cases, warnings })
}

/// The judge's output for the `bytes` of a file. Use [`read`] to see the warnings too.
///
/// # Errors
/// The first thing that cannot be read.
pub fn answer<P: Problem>(problem: &P, bytes: &[u8]) -> Result<String, InputError> {
    let mut output = String::new();
    let print =
        |number: usize, case: P::Case| problem.print(number, &problem.solve(&case), &mut output);
    each_case(problem.layout(), bytes, |input| problem.parse(input), print)?;
    Ok(output)
}

/// Checks that `bytes` has exactly the statement's format and bounds, and counts its cases.
///
/// # Errors
/// The first breach.
pub fn validate<P: Problem>(problem: &P, bytes: &[u8]) -> Result<usize, InputError> {
    count_valid(problem.layout(), bytes, &mut |reader| {
        Ok(reader.next(|input| problem.parse(input))?.is_some())
    })
}

/// [`validate`], where `read_case` says whether there was another case.
pub(crate) fn count_valid(
    layout: Layout,
    bytes: &[u8],
    read_case: &mut dyn FnMut(&mut Reader<'_>) -> Parsed<bool>,
) -> Parsed<usize> {
    let input = Scanner::strict(bytes);
    let start = input.here();
    if let [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..] = bytes {
        return Err(start.error(ErrorKind::Format, "plain text", "a byte-order mark"));
    }
    let most = layout.max_bytes;
    let mut reader = Reader::new(layout, input)?;
    loop {
        let read = read_case(&mut reader);
        if read == Ok(false) {
            return Ok(reader.cases);
        }
        if reader.input.offset > most {
            let expected = format!("at most {most} bytes");
            return Err(start.after(most).error(ErrorKind::TooLarge, expected, bytes.len()));
        }
        read?;
    }
}

/// [`judge`](crate::judge) on any streams. Gives the exit status.
pub(crate) fn serve<C>(
    streams: &Streams,
    layout: Layout,
    parse: impl Fn(&mut Scanner<'_>) -> Parsed<C>,
    answer: impl Fn(usize, &mut C, &mut String),
) -> u8 {
    let mut output = String::new();
    let print = |number: usize, mut case: C| answer(number, &mut case, &mut output);
    let (messages, status) = match text::read_limited((streams.open)()) {
        Ok(bytes) => match each_case(layout, &bytes, parse, print) {
            Ok(warnings) => (warnings.iter().map(|w| format!("<stdin>:{w}\n")).collect(), 0),
            Err(error) => (format!("<stdin>:{error}\n"), 1),
        },
        Err(error) => (format!("error: cannot read <stdin>: {error}\n"), 1),
    };
    let written = (streams.write)(&output);
    let _ = io::stderr().write_all(messages.as_bytes());
    written.map_or_else(output_failed, |()| status)
}

/// Reports a failed write, unless the reader simply left, as `head` does. Gives the exit status.
pub(crate) fn output_failed(error: io::Error) -> u8 {
    if error.kind() == io::ErrorKind::BrokenPipe {
        return 0;
    }
    let _ = writeln!(io::stderr(), "error: cannot write the output: {error}");
    1
}

/// Hands each case to `take`, after its number.
fn each_case<C>(
    layout: Layout,
    bytes: &[u8],
    parse: impl Fn(&mut Scanner<'_>) -> Parsed<C>,
    mut take: impl FnMut(usize, C),
) -> Parsed<Vec<Warning>> {
    let text = text::to_utf8(bytes);
    let mut reader = Reader::new(layout, Scanner::new(&text))?;
    while let Some(case) = reader.next(&parse)? {
        take(reader.cases, case);
    }
    Ok(reader.input.warnings().to_vec())
}
