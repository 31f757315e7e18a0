use super::{Framing, text};
use crate::{Bound, ErrorKind, InputError, Layout, Parsed, Place, Scanner};

/// Finds the cases of an input, in order. It ends after the first error.
#[derive(Clone)]
pub(crate) struct Reader<'a> {
    pub(crate) input: Scanner<'a>,
    pub(crate) framing: Framing,
    /// How many cases the input says it has, or else the most it may have.
    pub(crate) announced: usize,
    /// How many cases have been read.
    pub(crate) cases: usize,
    pub(crate) ended: bool,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(layout: Layout, mut input: Scanner<'a>) -> Parsed<Self> {
        input.mode.trailing_spaces = layout.trailing_spaces;
        let announced = match layout.framing {
            Framing::Counted => read_count(&mut input, &layout.count)?,
            _ => layout.count.max(),
        };
        Ok(Self { input, framing: layout.framing, announced, cases: 0, ended: false })
    }

    /// The next case, if there is one.
    #[inline]
    pub(crate) fn next<C>(
        &mut self,
        parse: impl Fn(&mut Scanner<'_>) -> Parsed<C>,
    ) -> Parsed<Option<C>> {
        if !self.start_case(&|input| parse(input).is_ok())? {
            return Ok(None);
        }
        let start = self.input.offset;
        let case = parse(&mut self.input).map_err(|error| self.fail_from(start, error))?;
        if self.input.is_strict() {
            self.input.finish_line().map_err(|error| self.fail(error))?;
        }
        Ok(Some(case))
    }

    #[inline]
    fn start_case(&mut self, is_a_case: &dyn Fn(&mut Scanner<'_>) -> bool) -> Parsed<bool> {
        let is_counted = self.framing == Framing::Counted && self.cases < self.announced;
        if self.ended || !is_counted && !self.look_ahead(is_a_case).map_err(|e| self.fail(e))? {
            return Ok(false);
        }
        self.cases += 1;
        self.input.mode.case = Some(self.cases);
        Ok(true)
    }

    /// Whether a case follows that no count has announced. If none does, the input must end.
    fn look_ahead(&mut self, is_a_case: &dyn Fn(&mut Scanner<'_>) -> bool) -> Parsed<bool> {
        self.input.mode.case = None;
        self.ended = match self.framing {
            Framing::Counted => true,
            Framing::Single => self.cases > 0,
            Framing::UntilEnd => self.cases > 0 && self.remainder().is_none(),
            Framing::UntilLine(last_line) => self.take_last_line(last_line)?,
        };
        let Some(place) = self.remainder().filter(|_| self.ended) else { return Ok(!self.ended) };
        if self.input.is_strict() {
            return Err(self.input.unexpected(&"the end of the input"));
        }
        let message = if self.framing == Framing::Counted && is_a_case(&mut self.input.clone()) {
            "ignored what looks like one more case; the count may be too low"
        } else {
            "ignored the text after the last case"
        };
        self.input.warn(place, message);
        Ok(false)
    }

    /// Takes the next line if it has exactly the words of `last_line`, and says whether it did.
    fn take_last_line(&mut self, last_line: &str) -> Parsed<bool> {
        if self.remainder().is_none() {
            let expected = format!("a case or the last line, `{last_line}`");
            let end = self.input.here().word(0);
            return Err(end.error(ErrorKind::UnexpectedEnd, expected, "the end of the input"));
        }
        let start = self.input.offset;
        let is_next = |word: &str| {
            self.remainder().is_some()
                && self.input.token(&"", text::is_separator) == Ok(word.as_bytes())
        };
        if last_line.split(' ').all(is_next) && self.input.at_line_end() {
            return self.input.end_line().map(|()| true);
        }
        self.input.offset = start;
        Ok(false)
    }

    /// The place of the next thing that is not empty space, if there is one.
    fn remainder(&self) -> Option<Place<'a>> {
        let here = self.input.here();
        let next = if self.input.is_strict() { here } else { here.word(0) };
        (next.offset < next.text.len()).then_some(next)
    }

    /// Ends the reading with an error in the case that began at `start`.
    #[cold]
    fn fail_from(&mut self, start: usize, mut error: InputError) -> InputError {
        let text = self.input.text;
        let nothing_left = Place { text, offset: start }.word(0).offset == text.len();
        if self.framing == Framing::Counted && nothing_left {
            error = error.with_hint(format!("the count at the top says {}", self.announced));
        }
        self.fail(error)
    }

    #[cold]
    fn fail(&mut self, mut error: InputError) -> InputError {
        self.ended = true;
        error.0.location.case = self.input.mode.case;
        error
    }
}

fn read_count(input: &mut Scanner<'_>, bound: &Bound<usize>) -> Parsed<usize> {
    let mut start = input.clone();
    let count = input.number(bound)?;
    let digits = &input.text[input.last..input.offset];
    if digits.len() > 1 && digits[0] == b'0' {
        let error =
            input.last().error(ErrorKind::Format, bound.describe(false), text::quote(digits));
        return Err(error.with_hint("a count has no leading zeros, so it may be missing"));
    }
    let Err(error) = input.end_line() else { return Ok(count) };
    if input.at_line_end() {
        return Err(error);
    }
    if input.warnings().is_empty() {
        return Err(error.with_hint("the number of cases stands alone on the first line"));
    }
    // No count follows what was skipped as a title, so that was the count, mistyped.
    let found = text::quote(start.line("a title")?.bytes().trim_ascii());
    Err(start.last().word(0).error(ErrorKind::NotANumber, bound.describe(false), found))
}
