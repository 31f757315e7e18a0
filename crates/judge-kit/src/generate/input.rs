//! Joins generated cases into a whole input.

use super::{Choices, Shape};
use crate::{Layout, MAX_INPUT_BYTES, Problem, input::layout::Framing};

/// The most cases in an input when neither the statement nor the caller gives a number.
const USUAL_CASES: usize = 100;

/// The size limit of such an input, unless the minimum number of cases needs more. Statements often
/// limit the total size, so a hundred cases of the maximum size would be too many.
const USUAL_BYTES: usize = 8 << 20;

impl<P: Problem> Shape<P> {
    /// A whole input of this shape, the same for the same `choices` on every platform.
    ///
    /// If `cases` is `None`, it has as many cases as the statement allows, up to 100 cases and 8 MB.
    /// A given number is used even if the statement forbids it, but a single-case problem always
    /// gets one case. Writing stops once the input exceeds [`MAX_INPUT_BYTES`].
    pub fn input(&self, problem: &P, mut choices: Choices, cases: Option<usize>) -> String {
        write(problem.layout(), &mut choices, cases, &|choices| (self.case)(problem, choices))
    }
}

/// [`Shape::input`], with each case made by `case`.
pub(crate) fn write(
    layout: Layout,
    choices: &mut Choices,
    cases: Option<usize>,
    case: &dyn Fn(&mut Choices) -> String,
) -> String {
    let min = layout.count().min();
    let (wanted, max_bytes) = match cases {
        Some(cases) if layout.framing != Framing::Single => (cases, usize::MAX),
        _ => (layout.count().max().min(USUAL_CASES.max(min)), layout.max_bytes.min(USUAL_BYTES)),
    };
    let tail = tail(layout);
    let mut body = String::new();
    let mut count = 0;
    for case in each_case(layout, choices, wanted, case) {
        let bytes = head(layout, count + 1).len() + body.len() + case.len() + tail.len();
        if count >= min.max(1) && bytes > max_bytes {
            break;
        }
        body += &case;
        count += 1;
        if body.len() > MAX_INPUT_BYTES {
            break;
        }
    }
    head(layout, count) + &body + &tail
}

/// `wanted` cases, or fewer if the choices are being shrunk.
pub(crate) fn each_case<'a>(
    layout: Layout,
    choices: &'a mut Choices,
    wanted: usize,
    case: &'a dyn Fn(&mut Choices) -> String,
) -> impl Iterator<Item = String> + 'a {
    let length = choices.exactly(layout.count().min().min(wanted), wanted);
    (0..length.get()).map(move |index| choices.item(length, index, case))
}

/// The text before `count` cases.
pub(crate) fn head(layout: Layout, count: usize) -> String {
    if layout.framing == Framing::Counted { format!("{count}\n") } else { String::new() }
}

/// The text after the cases.
pub(crate) fn tail(layout: Layout) -> String {
    match layout.framing {
        Framing::UntilLine => format!("{}\n", layout.last_line),
        _ => String::new(),
    }
}
