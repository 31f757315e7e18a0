//! The generator and the parser agree on what is legal.

use judge_kit::generate::Choices;

use PROBLEM_NAME as problem;

#[test]
fn every_shape_writes_valid_input() {
    for shape in problem::generate::GENERATOR.shapes() {
        for size in 1..=20 {
            let input = shape.input(&problem::Solution, Choices::new(size as u64, size), None);
            let verdict = judge_kit::validate(&problem::Solution, input.as_bytes());
            assert_eq!(verdict.err(), None, "{input}");
        }
    }
}
