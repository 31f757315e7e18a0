//! The layer of a slim bundle. Its input comes from a judge, so it repairs nothing.

use std::{
    fmt::Display,
    io::{self, Read},
    str::{self, FromStr},
};

use crate::{
    Bound, InputError, Integer, Layout, Parsed, Place, Printer, Row, Scanner, Style,
    input::{core::is_symbol, files::Files, layout::Framing},
};

impl<'a> Scanner<'a> {
    pub(super) fn without_repairs(text: &'a [u8]) -> Self {
        Self { text, ..Self::new(b"") }
    }

    /// A slim bundle never validates.
    pub fn is_strict(&self) -> bool {
        false
    }

    /// Warnings are left out.
    pub fn warn(&mut self, _: Place<'_>, _: &'static str) {}

    pub(super) fn allow_line_break(&mut self) {}

    /// An error for whatever comes next in place of `expected`.
    pub(super) fn unexpected(&self, expected: &dyn Display) -> InputError {
        InputError { offset: self.word_start(), reason: format!("expected {expected}") }
    }

    #[cold]
    pub(super) fn fallback_integer<T: FromStr>(&mut self, _min: T, _max: T) -> Parsed<T> {
        self.parse_word().ok_or_else(|| self.unexpected(&"an integer"))
    }

    #[cold]
    pub(super) fn fallback_number<T: Integer>(&mut self, bound: &Bound<T>) -> Parsed<T> {
        let start = self.offset;
        self.parse_word().filter(|&value| bound.allows(value, false)).ok_or_else(|| {
            self.offset = start;
            self.unexpected(&bound.name)
        })
    }

    pub(super) fn fallback_float(&mut self, bound: &Bound<f64>) -> Parsed<f64> {
        Err(self.unexpected(&bound.name))
    }

    /// The binary ends a word at a no-break space, so a word with one is refused here.
    pub(super) fn fallback_word(&mut self, name: &str) -> Parsed<&'a str> {
        let word = self.parse_word().filter(|w: &String| !w.is_empty() && !w.contains('\u{a0}'));
        word.and(str::from_utf8(&self.text[self.last..self.offset]).ok())
            .ok_or_else(|| self.unexpected(&name))
    }

    fn parse_word<T: FromStr>(&mut self) -> Option<T> {
        let start = self.word_start();
        let word = self.text[start..].split(u8::is_ascii_whitespace).next()?;
        let value = str::from_utf8(word).ok()?.parse().ok()?;
        self.take_word(start, start + word.len()).then_some(value)
    }

    /// The line has more text where the parser expects its end. Judges' files may be like that, so
    /// reading continues, unless the binary might skip that text as a separator.
    pub(super) fn fallback_line_end(&mut self) -> Parsed<()> {
        match self.rest() {
            [b',' | b';' | 0x80.., ..] => Err(self.unexpected(&"the end of the line")),
            _ => Ok(()),
        }
    }

    /// Reads a row whose cells may have any whitespace between them.
    pub(super) fn fallback_row(
        &mut self,
        _index: usize,
        _rows: usize,
        columns: usize,
        symbols: &'a [u8],
    ) -> Parsed<Row<'a>> {
        let start = self.here();
        self.last = self.word_start();
        let mut cells = Vec::new();
        while cells.len() < columns {
            match self.rest().first() {
                Some(&cell) if is_symbol(cell, symbols) => cells.push(cell),
                Some(gap) if gap.is_ascii_whitespace() => {}
                _ => return Err(self.unexpected(&"a cell")),
            }
            self.offset += 1;
        }
        self.end_line()?;
        Ok(Row { cells: cells.into(), start, symbols })
    }

    pub(super) fn explain_row_error(
        error: InputError,
        _: Place<'_>,
        _: usize,
        _: usize,
    ) -> InputError {
        error
    }

    pub(super) fn check_item_start(&mut self) -> Parsed<()> {
        Ok(())
    }

    pub(super) fn check_table_row(_first_row: Place<'_>, _row: Place<'_>) -> Parsed<()> {
        Ok(())
    }
}

/// Answers standard input as one case, and gives the exit status.
pub(crate) fn serve_one_case(answer: impl FnOnce(&mut Scanner, &mut Printer) -> Parsed<()>) -> u8 {
    run(io::stdin(), Printer::new(Box::new(io::stdout()), Style::default()), answer)
}

/// Answers the whole input, and gives the exit status. `answer` gets each case's number.
pub(crate) fn serve(
    files: Files,
    layout: Layout,
    style: Style,
    mut answer: impl FnMut(usize, &mut Scanner<'_>, &mut Printer) -> Parsed<()>,
) -> u8 {
    let (source, sink) = (files.open)(files).expect("cannot open the problem's files");
    run(source, Printer::new(sink, style), |input, output| {
        each_case(layout, input, |number, input| {
            output.heading(number);
            answer(number, input, output)
        })
    })
}

/// Hands the whole text of `source` to `answer`, and gives the exit status.
pub(crate) fn run(
    mut source: impl Read,
    mut output: Printer,
    answer: impl FnOnce(&mut Scanner, &mut Printer) -> Parsed<()>,
) -> u8 {
    let mut text = Vec::new();
    source.read_to_end(&mut text).expect("cannot read the input");
    if matches!(text[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
        eprintln!("error: the input is in UTF-16");
        return 1;
    }
    let Err(error) = answer(&mut Scanner::new(&text), &mut output) else { return 0 };
    let line = text[..error.offset].split(|&byte| byte == b'\n').count();
    eprintln!("error: line {line}: {}", error.reason);
    1
}

/// Hands the scanner to `work` at the start of each case, after its number.
pub(crate) fn each_case(
    layout: Layout,
    input: &mut Scanner<'_>,
    mut work: impl FnMut(usize, &mut Scanner<'_>) -> Parsed<()>,
) -> Parsed<()> {
    let mut cases = layout.max_cases;
    if matches!(layout.framing, Framing::Counted) {
        cases = input.read()?;
        input.end_line()?;
    }
    for number in 1..=cases {
        if layout.is_over(input) {
            break;
        }
        let start = input.offset;
        input.item_start = start;
        work(number, input)?;
        if input.offset == start && cases == usize::MAX {
            return Err(input.unexpected(&"a case that takes some of the input"));
        }
    }
    Ok(())
}
