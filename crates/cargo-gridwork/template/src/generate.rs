//! Legal inputs. A shape takes all its randomness from `Choices`, so failures shrink by themselves.

use judge_kit::generate::{Choices, Generator, Shape};

use crate::{
    Solution,
    parse::{LENGTH, TERM},
};

/// The shapes, and the size of the largest case.
pub const GENERATOR: Generator<Solution> =
    Generator::new(LENGTH.max(), "terms", &[Shape::new("random", "any terms", random)]);

fn random(_: &Solution, choices: &mut Choices) -> String {
    let length = choices.length(&LENGTH);
    let terms = choices.list(length, |choices| choices.number(&TERM).to_string());
    format!("{length}\n{}\n", terms.join(" "))
}
