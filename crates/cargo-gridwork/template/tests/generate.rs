//! The generator writes valid input, and no damage to it makes the solver panic.

use PROBLEM_NAME as problem;

#[test]
fn the_parser_and_the_generator_are_sound() {
    judge_kit::testing::assert_sound(&problem::Solution, &problem::generate::GENERATOR);
}
