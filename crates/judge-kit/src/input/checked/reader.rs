use crate::{
    Bound, ErrorKind, InputError, Layout, Parsed, Place, Scanner,
    input::{errors::wording::quote, forgiving::separators, layout::Framing, text},
};

/// Finds the cases of an input, in order. It ends after the first error.
#[derive(Clone)]
pub(crate) struct Reader<'a> {
    pub(crate) input: Scanner<'a>,
    layout: Layout,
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
            Framing::Counted => read_count(&mut input, &layout.count())?,
            _ => layout.count().max(),
        };
        Ok(Self { input, layout, announced, cases: 0, ended: false })
    }

    /// The next case, if there is one.
    #[inline]
    pub(crate) fn next<C>(
        &mut self,
        parse: impl Fn(&mut Scanner<'_>) -> Parsed<C>,
    ) -> Parsed<Option<C>> {
        self.next_with(&|input| parse(input).is_ok(), |_, input| parse(input))
    }

    /// Gives the next case to `work`, after its number. Only `is_a_case` sees the text after the last.
    #[inline]
    pub(crate) fn next_with<C>(
        &mut self,
        is_a_case: &dyn Fn(&mut Scanner<'_>) -> bool,
        work: impl FnOnce(usize, &mut Scanner<'_>) -> Parsed<C>,
    ) -> Parsed<Option<C>> {
        if !self.start_case(is_a_case)? {
            return Ok(None);
        }
        let start = self.input.offset;
        let case = match work(self.cases, &mut self.input) {
            Ok(case) => case,
            Err(error) => return self.fail_from(start, error).map(|()| None),
        };
        if matches!(self.layout.framing, Framing::UntilEnd | Framing::UntilLine) {
            self.check_uncounted(start).map_err(|error| self.fail(error))?;
        }
        if self.input.is_strict() {
            self.input.finish_line().map_err(|error| self.fail(error))?;
        }
        Ok(Some(case))
    }

    /// Checks the end of the case that began at `start`, where only the text says if another follows.
    fn check_uncounted(&mut self, start: usize) -> Parsed<()> {
        if self.input.offset == start {
            let error = self.input.unexpected(&"a case that takes some of the input");
            return Err(error.with_hint("to go on to the next line, call `end_line`"));
        }
        self.input.check_item_start()
    }

    #[inline]
    fn start_case(&mut self, is_a_case: &dyn Fn(&mut Scanner<'_>) -> bool) -> Parsed<bool> {
        let is_counted = self.layout.framing == Framing::Counted && self.cases < self.announced;
        if self.ended || !is_counted && !self.look_ahead(is_a_case).map_err(|e| self.fail(e))? {
            return Ok(false);
        }
        self.cases += 1;
        self.input.item_start = self.input.offset;
        self.input.mode.case = Some(self.cases);
        Ok(true)
    }

    /// Whether a case follows that no count has announced. If none does, the input must end.
    fn look_ahead(&mut self, is_a_case: &dyn Fn(&mut Scanner<'_>) -> bool) -> Parsed<bool> {
        self.input.mode.case = None;
        self.ended = match self.layout.framing {
            Framing::Counted => true,
            Framing::Single => self.cases > 0,
            Framing::UntilEnd => self.is_over(self.cases == 0)?,
            Framing::UntilLine => self.take_last_line()?,
        };
        let Some(place) = self.remainder().filter(|_| self.ended) else { return Ok(!self.ended) };
        if self.input.is_strict() {
            return Err(self.input.unexpected(&"the end of the input"));
        }
        separators::check_remainder(self.input.here())?;
        let mut ahead = self.input.clone();
        ahead.item_start = ahead.offset;
        let is_counted = self.layout.framing == Framing::Counted;
        let message = if is_counted && is_a_case(&mut ahead) && ahead.offset > place.offset {
            "ignored what looks like one more case; the count may be too low"
        } else {
            "ignored the text after the last case"
        };
        self.input.warn(place, message);
        Ok(false)
    }

    /// Whether the layout ends the cases here. If `needs_more`, the input may not end yet.
    fn is_over(&mut self, needs_more: bool) -> Parsed<bool> {
        if needs_more && self.input.at_end() {
            let expected = match self.layout.framing {
                Framing::UntilLine => {
                    format!("a case or the last line, `{}`", self.layout.last_line)
                }
                _ => "a case".to_owned(),
            };
            let end = self.input.here().word(0);
            return Err(end.error(ErrorKind::UnexpectedEnd, expected, "the end of the input"));
        }
        Ok(self.layout.is_over(&mut self.input))
    }

    /// Takes the last line if it comes next, and says whether it did.
    fn take_last_line(&mut self) -> Parsed<bool> {
        let start = self.input.here();
        if !self.is_over(true)? {
            return Ok(false);
        }
        let (wanted, found) = (self.layout.last_line, &start.text[start.offset..self.input.offset]);
        if self.input.is_strict() && found != wanted.as_bytes() {
            return Err(start.wrong(ErrorKind::Format, &format_args!("`{wanted}`"), found));
        }
        self.input.end_line().map(|()| true)
    }

    /// The place of the next thing that is not empty space, if there is one.
    fn remainder(&self) -> Option<Place<'a>> {
        let here = self.input.here();
        let next = if self.input.is_strict() { here } else { here.word(0) };
        (next.offset < next.text.len()).then_some(next)
    }

    /// Ends the reading at an error in the case that began at `start`. Under `until_end` it is no
    /// error if only separators are left, such as a spreadsheet's empty rows.
    #[cold]
    fn fail_from(&mut self, start: usize, mut error: InputError) -> Parsed<()> {
        let text = self.input.text;
        let nothing_left = Place { text, offset: start }.word(0).offset == text.len();
        match self.layout.framing {
            Framing::UntilEnd if nothing_left && self.cases > 1 && !self.input.is_strict() => {
                self.cases -= 1;
                self.ended = true;
                return Ok(());
            }
            Framing::Counted if nothing_left => {
                error = error.with_hint(format!("the count at the top says {}", self.announced));
            }
            _ => {}
        }
        Err(self.fail(error))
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
        let error = input.last().error(ErrorKind::Format, bound.describe(false), quote(digits));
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
    let title = start.line_after(&"a title", &text::is_separator)?.bytes();
    let end = title.iter().rposition(|byte| !byte.is_ascii_whitespace()).map_or(0, |last| last + 1);
    let found = quote(&title[text::span(&title[..end], |c| c.is_ascii_whitespace())..end]);
    Err(start.last().word(0).error(ErrorKind::NotANumber, bound.describe(false), found))
}
