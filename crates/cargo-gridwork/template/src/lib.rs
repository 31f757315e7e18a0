//! An example to replace: the greatest sum of a run of neighbouring terms in a list.

pub mod generate;
mod parse;
pub mod reference;
mod solve;

use judge_kit::{InputError, Layout, Problem, Scanner};

/// The problem, for judge-kit to read, validate and answer.
#[derive(Clone, Copy, Debug, Default)]
pub struct Solution;

impl Problem for Solution {
    type Case = Vec<i64>;
    type Answer = i64;

    // The layouts are `counted(min, max)`, `single()`, `until_end()` and `until_line("0 0")`.
    fn layout(&self) -> Layout {
        Layout::counted(1, 100)
    }

    fn parse(&self, input: &mut Scanner<'_>) -> Result<Self::Case, InputError> {
        parse::case(input)
    }

    fn solve(&self, case: &Self::Case) -> Self::Answer {
        solve::answer(case)
    }
}
