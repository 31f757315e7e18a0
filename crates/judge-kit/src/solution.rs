//! The short form: two functions and a line of `main`.

#[cfg(feature = "cli")]
use crate::cli::Tools;
use crate::{Layout, Parsed, Print, Scanner, Style, streams::Streams};

/// The [`Solution`] that reads each case with `read` and answers it with `solve`, named after the
/// crate. `solve` may take the case as `&C` or `&mut C`, and a `Vec` as a slice.
#[macro_export]
macro_rules! solution {
    ($read:expr, $solve:expr $(,)?) => {
        $crate::named!($crate::Solution::new($read, |case| $solve(case)))
    };
}

/// Gives the command line the crate's name, version and description.
#[cfg(feature = "cli")]
#[doc(hidden)]
#[macro_export]
macro_rules! named {
    ($program:expr) => {
        $program.named(
            env!("CARGO_PKG_NAME"),
            env!("CARGO_PKG_VERSION"),
            env!("CARGO_PKG_DESCRIPTION"),
        )
    };
}

/// Without a command line there is nothing to name.
#[cfg(not(feature = "cli"))]
#[doc(hidden)]
#[macro_export]
macro_rules! named {
    ($program:expr) => {
        $program
    };
}

/// A whole program, from a function that reads a case and one that answers it. Make it with
/// [`solution!`](crate::solution!).
///
/// ```no_run
/// use judge_kit::prelude::*;
///
/// fn read(input: &mut Scanner) -> Parsed<Vec<f64>> {
///     let count = input.read()?;
///     input.list(count)
/// }
///
/// fn solve(terms: &[f64]) -> f64 {
///     terms.iter().sum::<f64>() / terms.len() as f64
/// }
///
/// fn main() {
///     solution!(read, solve).layout(Layout::counted(1, 100)).numbered().decimals(2).run()
/// }
/// ```
///
/// With the feature `cli` it has the shared command line, which may solve
/// several cases at once. A reference, a generator, a checker and a picture then attach to it.
#[must_use]
#[allow(missing_debug_implementations)]
pub struct Solution<C, A> {
    pub(crate) read: fn(&mut Scanner<'_>) -> Parsed<C>,
    pub(crate) solve: fn(&mut C) -> A,
    pub(crate) layout: Layout,
    pub(crate) heading: &'static str,
    style: Style,
    #[cfg_attr(feature = "cli", allow(dead_code))]
    streams: Streams,
    #[cfg(feature = "cli")]
    pub(crate) tools: Tools<C, A>,
}

impl<C, A: Print> Solution<C, A> {
    #[doc(hidden)]
    pub fn new(read: fn(&mut Scanner<'_>) -> Parsed<C>, solve: fn(&mut C) -> A) -> Self {
        Self {
            read,
            solve,
            layout: Layout::single(),
            heading: "",
            style: Style::USUAL,
            streams: Streams::standard(),
            #[cfg(feature = "cli")]
            tools: Tools::new(),
        }
    }

    /// How cases follow each other. Without this, a file is one case.
    pub fn layout(self, layout: Layout) -> Self {
        Self { layout, ..self }
    }

    /// Starts each answer with `Case #n: `.
    pub fn numbered(self) -> Self {
        self.heading("Case #{}: ")
    }

    /// Starts each answer with `heading`, in which `{}` stands for the case's number.
    pub fn heading(self, heading: &'static str) -> Self {
        Self { heading, ..self }
    }

    /// Prints real numbers with this many decimals.
    pub fn decimals(mut self, decimals: usize) -> Self {
        self.style.decimals = decimals;
        self
    }

    /// Prints these words for `true` and `false`.
    pub fn yes_no(mut self, yes: &'static str, no: &'static str) -> Self {
        self.style.yes = yes;
        self.style.no = no;
        self
    }

    /// Prints this for `None`.
    pub fn none(mut self, none: &'static str) -> Self {
        self.style.none = none;
        self
    }

    /// Makes the bundle read and write these files, as some judges want; "" is the standard stream.
    /// Where the input file is absent, and in the crate's own binary, both streams are standard.
    pub fn files(self, input: &'static str, output: &'static str) -> Self {
        Self { streams: Streams::named(input, output), ..self }
    }

    /// Answers the input, with a [deep stack](crate::with_deep_stack), and ends the process.
    #[cfg(not(feature = "cli"))]
    pub fn run(self) {
        let answer = |number: usize, case: &mut C, output: &mut String| {
            self.print(number, &(self.solve)(case), output);
        };
        let status =
            crate::with_deep_stack(|| crate::serve(&self.streams, self.layout, self.read, answer));
        std::process::exit(status.into());
    }

    pub(crate) fn print(&self, number: usize, answer: &A, output: &mut String) {
        print_heading(self.heading, number, output);
        answer.print(&self.style, output);
        output.push('\n');
    }
}

pub(crate) fn print_heading(heading: &str, number: usize, output: &mut String) {
    if !heading.is_empty() {
        *output += &heading.replace("{}", &number.to_string());
    }
}
