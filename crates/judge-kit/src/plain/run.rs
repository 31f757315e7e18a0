use std::io::Read;

use super::error::InputError;
use crate::{Parsed, Scanner, streams::Streams};

#[derive(Clone, Copy)]
pub struct Layout {
    /// `None` if the input starts with it.
    count: Option<usize>,
    last_line: &'static str,
    is_over: fn(&Scanner<'_>, &str) -> bool,
}

impl Layout {
    pub const fn single() -> Self {
        Self { count: Some(1), last_line: "", is_over: |_, _| false }
    }

    pub const fn counted(_: usize, _: usize) -> Self {
        Self { count: None, ..Self::single() }
    }

    pub const fn until_end() -> Self {
        Self::until_line("")
    }

    pub const fn until_line(last_line: &'static str) -> Self {
        Self { count: Some(usize::MAX), last_line, is_over: is_next_line }
    }

    pub const fn max_bytes(self, _: usize) -> Self {
        self
    }

    pub const fn trailing_spaces(self) -> Self {
        self
    }
}

/// Whether the next line has the words of `line`. At the end of the input it has none.
fn is_next_line(input: &Scanner<'_>, line: &str) -> bool {
    let mut ahead = input.clone();
    line.split_whitespace().all(|word| ahead.token() == word.as_bytes())
        && if line.is_empty() { ahead.token().is_empty() } else { ahead.at_line_end() }
}

/// Answers the whole input, and gives the exit status.
pub(crate) fn serve<C>(
    streams: &Streams,
    layout: Layout,
    parse: impl Fn(&mut Scanner<'_>) -> Parsed<C>,
    answer: impl Fn(usize, &mut C, &mut String),
) -> u8 {
    let failed = |error: std::io::Error| InputError(error.to_string());
    let run = || {
        let mut text = Vec::new();
        let mut output = String::new();
        Read::read_to_end(&mut (streams.open)(), &mut text).map_err(failed)?;
        let mut input = Scanner::new(&text);
        let count = layout.count.map_or_else(|| input.count(), Ok)?;
        for number in 1..=count {
            if (layout.is_over)(&input, layout.last_line) {
                break;
            }
            answer(number, &mut parse(&mut input)?, &mut output);
        }
        (streams.write)(&output).map_err(failed)
    };
    let Err(InputError(reason)) = run() else { return 0 };
    eprintln!("error: {reason}");
    1
}
