use crate::{Bound, ErrorKind, InputError, Problem, Scanner, problem::Framing, text};

/// The cases of an input, in order. It ends after the first error.
pub(crate) struct Reader<'a, P> {
    problem: &'a P,
    pub(crate) input: Scanner<'a>,
    framing: Framing,
    /// How many cases the input says it has, or else the most it may have.
    pub(crate) announced: usize,
    /// How many cases have been read.
    pub(crate) cases: usize,
    ended: bool,
}

impl<'a, P: Problem> Reader<'a, P> {
    pub(crate) fn new(problem: &'a P, mut input: Scanner<'a>) -> Result<Self, InputError> {
        let layout = problem.layout();
        input.trailing_spaces = layout.trailing_spaces;
        let announced = match layout.framing {
            Framing::Counted => read_count(&mut input, &layout.count)?,
            _ => layout.count.max(),
        };
        Ok(Self { problem, input, framing: layout.framing, announced, cases: 0, ended: false })
    }

    #[inline]
    fn next_case(&mut self) -> Result<Option<P::Case>, InputError> {
        if !self.has_next()? {
            return self.check_remainder().map(|()| None);
        }
        self.cases += 1;
        self.input.case = Some(self.cases);
        let started = self.input.here();
        let case = self.problem.parse(&mut self.input).map_err(|error| {
            let nothing_left = started.word(0).offset == started.text.len();
            match self.framing == Framing::Counted && nothing_left {
                true => error.with_hint(format!("the count at the top says {}", self.announced)),
                false => error,
            }
        })?;
        if self.input.is_strict() {
            self.input.finish_line()?;
        }
        Ok(Some(case))
    }

    #[inline]
    fn has_next(&mut self) -> Result<bool, InputError> {
        match self.framing {
            Framing::Counted | Framing::Single => Ok(self.cases < self.announced),
            Framing::UntilEnd => Ok(self.cases == 0 || self.input.remainder().is_some()),
            Framing::UntilLine(last_line) => {
                self.input.case = None;
                if self.input.remainder().is_none() {
                    let expected = format!("a case or the last line, `{last_line}`");
                    let end = self.input.here().word(0);
                    return Err(end.error(
                        ErrorKind::UnexpectedEnd,
                        expected,
                        "the end of the input",
                    ));
                }
                self.input.take_words(last_line).map(|taken| !taken)
            }
        }
    }

    fn check_remainder(&mut self) -> Result<(), InputError> {
        self.input.case = None;
        let Some(place) = self.input.remainder() else { return Ok(()) };
        if self.input.is_strict() {
            return Err(self.input.unexpected(&"the end of the input"));
        }
        let is_a_case = || self.problem.parse(&mut self.input.clone()).is_ok();
        let message = match self.framing == Framing::Counted && is_a_case() {
            true => "ignored what looks like one more case; the count may be too low",
            false => "ignored the text after the last case",
        };
        self.input.warn(place, message);
        Ok(())
    }
}

impl<P: Problem> Iterator for Reader<'_, P> {
    type Item = Result<P::Case, InputError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let next = self.next_case().map_err(|mut error| {
            error.0.location.case = self.input.case;
            error
        });
        self.ended = !matches!(next, Ok(Some(_)));
        next.transpose()
    }
}

fn read_count(input: &mut Scanner<'_>, bound: &Bound<usize>) -> Result<usize, InputError> {
    let mut start = input.clone();
    let count = input.number(bound)?;
    let digits = &input.here().text[input.last().offset..input.here().offset];
    if digits.len() > 1 && digits[0] == b'0' {
        let error =
            input.last().error(ErrorKind::Format, bound.describe(false), text::quote(digits));
        return Err(error.with_hint("a count has no leading zeros, so it may be missing"));
    }
    let Err(error) = input.end_line() else { return Ok(count) };
    if input.at_line_end() {
        return Err(error);
    }
    if input.warnings.is_empty() {
        return Err(error.with_hint("the number of cases stands alone on the first line"));
    }
    // No count follows what was skipped as a title, so that was the count, mistyped.
    let found = text::quote(start.line("a title")?.bytes().trim_ascii());
    Err(start.last().word(0).error(ErrorKind::NotANumber, bound.describe(false), found))
}
