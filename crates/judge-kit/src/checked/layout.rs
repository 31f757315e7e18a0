use crate::Bound;

/// How the cases of a [`Problem`](crate::Problem) follow each other in a file.
///
/// ```
/// use judge_kit::Layout;
///
/// // "The input ends with a line of two zeros, and has at most 2 MB."
/// const LAYOUT: Layout = Layout::until_line("0 0").max_bytes(2_000_000);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Layout {
    pub(crate) count: Bound<usize>,
    pub(crate) framing: Framing,
    pub(crate) max_bytes: usize,
    pub(crate) trailing_spaces: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Framing {
    Counted,
    Single,
    UntilEnd,
    UntilLine(&'static str),
}

impl Layout {
    /// The first line holds the number of cases, which the statement puts from `min` to `max`.
    /// Only [`validate`](crate::validate) holds a file to those bounds.
    pub const fn counted(min: usize, max: usize) -> Self {
        Self::new(Framing::Counted, min, max)
    }

    /// The file is one case.
    pub const fn single() -> Self {
        Self::new(Framing::Single, 1, 1)
    }

    /// Cases follow each other until the file ends.
    pub const fn until_end() -> Self {
        Self::new(Framing::UntilEnd, 1, usize::MAX)
    }

    /// Cases follow each other until a line with the words of `last_line`, such as `0 0`.
    pub const fn until_line(last_line: &'static str) -> Self {
        Self::new(Framing::UntilLine(last_line), 1, usize::MAX)
    }

    /// The statement allows a file of at most `bytes`.
    pub const fn max_bytes(self, bytes: usize) -> Self {
        Self { max_bytes: bytes, ..self }
    }

    /// The judge's own files have spaces after the last number of a line, so those are valid.
    pub const fn trailing_spaces(self) -> Self {
        Self { trailing_spaces: true, ..self }
    }

    const fn new(framing: Framing, min: usize, max: usize) -> Self {
        let count = Bound::new("the number of cases", min, max).relaxed(0, usize::MAX);
        Self { count, framing, max_bytes: usize::MAX, trailing_spaces: false }
    }
}
