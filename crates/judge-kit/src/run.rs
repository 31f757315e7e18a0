//! A problem applied to a whole input.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use crate::{ErrorKind, InputError, Problem, Scanner, Warning, reader::Reader, text};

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
    let text = text::to_utf8(bytes);
    let mut reader = Reader::new(problem, Scanner::new(&text))?;
    let cases = reader.by_ref().collect::<Result<_, _>>()?;
    Ok(Input { cases, warnings: reader.input.warnings })
}

/// The judge's output for the `bytes` of a file. Use [`read`] to see the warnings too.
///
/// # Errors
/// The first thing that cannot be read.
pub fn answer<P: Problem>(problem: &P, bytes: &[u8]) -> Result<String, InputError> {
    let mut output = String::new();
    write_answers(problem, bytes, &mut output).map(|_| output)
}

/// Checks that `bytes` has exactly the statement's format and bounds, and counts its cases.
///
/// # Errors
/// The first breach.
pub fn validate<P: Problem>(problem: &P, bytes: &[u8]) -> Result<usize, InputError> {
    let (input, most) = (Scanner::strict(bytes), problem.layout().max_bytes);
    if let [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..] = bytes {
        return Err(input.here().error(ErrorKind::Format, "plain text", "a byte-order mark"));
    }
    let limit = input.here().after(most.min(bytes.len()));
    let mut reader = Reader::new(problem, input)?;
    while let Some(case) = reader.next() {
        if reader.input.here().offset > most {
            let expected = format!("at most {most} bytes");
            return Err(limit.error(ErrorKind::TooLarge, expected, bytes.len()));
        }
        case?;
    }
    Ok(reader.cases)
}

/// A whole `main` for a judge: answers standard input on standard output, on one thread.
///
/// Bad input gives a message and exit status 1, after the answers to the cases before it.
pub fn judge<P: Problem>(problem: &P) -> ExitCode {
    let mut output = String::new();
    let (messages, status) = match text::read_limited(io::stdin()) {
        Ok(bytes) => match write_answers(problem, &bytes, &mut output) {
            Ok(warnings) => (warnings.iter().map(|w| format!("<stdin>:{w}\n")).collect(), 0),
            Err(error) => (format!("<stdin>:{error}\n"), 1),
        },
        Err(error) => (format!("error: cannot read <stdin>: {error}\n"), 1),
    };
    let written = io::stdout().write_all(output.as_bytes()).and_then(|()| io::stdout().flush());
    let _ = io::stderr().write_all(messages.as_bytes());
    written.map_or_else(output_failed, |()| ExitCode::from(status))
}

/// Reports a failed write, unless the reader simply left, as `head` does.
pub(crate) fn output_failed(error: io::Error) -> ExitCode {
    if error.kind() == io::ErrorKind::BrokenPipe {
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(io::stderr(), "error: cannot write the output: {error}");
    ExitCode::FAILURE
}

fn write_answers<P: Problem>(
    problem: &P,
    bytes: &[u8],
    output: &mut String,
) -> Result<Vec<Warning>, InputError> {
    let text = text::to_utf8(bytes);
    let mut reader = Reader::new(problem, Scanner::new(&text))?;
    for (number, case) in (1..).zip(reader.by_ref()) {
        problem.print(number, &problem.solve(&case?), output);
    }
    Ok(reader.input.warnings)
}
