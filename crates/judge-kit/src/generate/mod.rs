//! Seeded inputs in named shapes.
//!
//! A shape writes one case and takes all its randomness from [`Choices`]. Since every run of
//! choices gives a legal case, a test driver can shrink a failing input by shrinking its choices,
//! and a problem needs no shrinking code.
//!
//! ```
//! use judge_kit::generate::{Choices, Generator, Shape};
//! # use judge_kit::{Bound, InputError, Problem, Scanner};
//! # struct Sum;
//! # impl Problem for Sum {
//! #     type Case = Vec<u32>;
//! #     type Answer = u32;
//! #     fn parse(&self, input: &mut Scanner<'_>) -> Result<Vec<u32>, InputError> {
//! #         let length = input.number(&LENGTH)?;
//! #         input.end_line()?;
//! #         input.numbers(length, &TERM)
//! #     }
//! #     fn solve(&self, terms: &Vec<u32>) -> u32 { terms.iter().sum() }
//! # }
//!
//! const LENGTH: Bound<usize> = Bound::new("the number of terms", 1, 50);
//! const TERM: Bound<u32> = Bound::new("a term", 0, 999);
//! const GENERATOR: Generator<Sum> =
//!     Generator::new(LENGTH.max(), "terms", &[Shape::new("random", "any terms", random)]);
//!
//! fn random(_: &Sum, choices: &mut Choices) -> String {
//!     let length = choices.length(&LENGTH);
//!     let terms = choices.list(length, |choices| choices.number(&TERM).to_string());
//!     format!("{length}\n{}\n", terms.join(" "))
//! }
//!
//! for shape in GENERATOR.shapes() {
//!     let input = shape.input(&Sum, Choices::new(7, 10), Some(3));
//!     assert_eq!(judge_kit::validate(&Sum, input.as_bytes()), Ok(3));
//! }
//! ```

mod choices;

pub use choices::{Choices, Length};

use crate::{MAX_INPUT_BYTES, Problem, problem::Framing};

/// The most cases in an input when neither the statement nor the caller gives a number.
const USUAL_CASES: usize = 100;

/// The most bytes in such an input, unless its first cases need more. Many statements bound the sum
/// of the cases' sizes, and none means a hundred of the largest.
const USUAL_BYTES: usize = 8 << 20;

/// A problem's shapes, and what size means to them.
#[derive(Debug)]
pub struct Generator<P: 'static> {
    max_size: usize,
    unit: &'static str,
    shapes: &'static [Shape<P>],
}

impl<P> Generator<P> {
    /// A generator whose cases grow up to `max_size`, counted in `unit`, such as "rows". The first
    /// of the `shapes` is the default.
    ///
    /// # Panics
    /// If there is no shape.
    pub const fn new(max_size: usize, unit: &'static str, shapes: &'static [Shape<P>]) -> Self {
        assert!(!shapes.is_empty(), "a generator needs a shape");
        Self { max_size, unit, shapes }
    }

    /// The size of the largest case that the statement allows.
    pub const fn max_size(&self) -> usize {
        self.max_size
    }

    /// What a size counts.
    pub const fn unit(&self) -> &'static str {
        self.unit
    }

    /// The shapes, the default first.
    pub const fn shapes(&self) -> &'static [Shape<P>] {
        self.shapes
    }
}

/// A named family of cases.
#[derive(Debug)]
pub struct Shape<P> {
    name: &'static str,
    about: &'static str,
    case: fn(&P, &mut Choices) -> String,
}

impl<P> Shape<P> {
    /// A shape whose `case` writes the text of one legal case, with its last line end.
    pub const fn new(
        name: &'static str,
        about: &'static str,
        case: fn(&P, &mut Choices) -> String,
    ) -> Self {
        Self { name, about, case }
    }

    /// The name that `--shape` takes.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// What its cases are like.
    pub const fn about(&self) -> &'static str {
        self.about
    }
}

impl<P: Problem> Shape<P> {
    /// A whole input of this shape, the same for the same `choices` on every platform.
    ///
    /// With `None` it has as many cases as the statement allows, up to 100 and 8 MiB. A number of
    /// `cases` is taken as given, legal or not, except that a single-case problem always gets one,
    /// and that writing stops once it passes [`MAX_INPUT_BYTES`].
    pub fn input(&self, problem: &P, mut choices: Choices, cases: Option<usize>) -> String {
        self.write(problem, &mut choices, cases)
    }

    pub(crate) fn write(&self, problem: &P, choices: &mut Choices, cases: Option<usize>) -> String {
        let layout = problem.layout();
        let (min, max) = (layout.count.min(), layout.count.max());
        let (wanted, max_bytes) = match cases {
            Some(cases) if layout.framing != Framing::Single => (cases, usize::MAX),
            _ => (max.min(USUAL_CASES.max(min)), layout.max_bytes.min(USUAL_BYTES)),
        };
        let frame = |count: usize| match layout.framing {
            Framing::Counted => (format!("{count}\n"), String::new()),
            Framing::UntilLine(last_line) => (String::new(), format!("{last_line}\n")),
            Framing::Single | Framing::UntilEnd => (String::new(), String::new()),
        };
        let (length, mut body, mut count) =
            (choices.exactly(min.min(wanted), wanted), String::new(), 0);
        while count < length.get() && body.len() <= MAX_INPUT_BYTES {
            let case = choices.item(length, count, |choices| (self.case)(problem, choices));
            let (head, tail) = frame(count + 1);
            if count >= min.max(1) && head.len() + body.len() + case.len() + tail.len() > max_bytes
            {
                break;
            }
            body += &case;
            count += 1;
        }
        let (head, tail) = frame(count);
        head + &body + &tail
    }
}
