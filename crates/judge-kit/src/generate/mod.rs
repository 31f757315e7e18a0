//! Generates random inputs from a seed. Each named kind of input is a *shape*.
//!
//! A shape writes one case and takes all its randomness from [`Choices`]. Since every sequence of
//! choices gives a valid case, a test driver can shrink a failing input by shrinking its choices,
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
pub(crate) mod input;

pub use choices::{Choices, Length};

/// A problem's shapes, with the unit and the maximum of their size.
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

    /// The unit of a size, such as "rows".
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
    pub(crate) case: fn(&P, &mut Choices) -> String,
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
