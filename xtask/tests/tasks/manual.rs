//! What the manual shows is what happens.

use std::fs;

use crate::sandbox::{Sandbox, checkout};

/// A shell block is run, a diff is applied to the file named last before it, and any other block is
/// that file's new text.
#[test]
fn the_page_on_adding_a_problem_can_be_followed() {
    let page = fs::read_to_string(checkout().join("docs/adding-a-problem.md")).unwrap();
    let (walk, _) = page.split_once("\n## Reference").unwrap();
    let (sandbox, mut solution_lines) = (Sandbox::copy(), 0);
    for step in walk.split("```").collect::<Vec<_>>().chunks_exact(2) {
        let (language, block) = step[1].split_once('\n').unwrap();
        let file = step[0].rsplit('`').nth(1).unwrap_or_default();
        let marked = |sign| block.lines().filter_map(move |line| line.strip_prefix(sign));
        match language {
            "sh" => block.lines().for_each(|line| {
                sandbox.xtask(line.strip_prefix("cargo xtask ").unwrap()).passes();
            }),
            "diff" => marked('-').zip(marked('+')).for_each(|(a, b)| sandbox.edit(file, a, b)),
            _ => sandbox.write(file, block),
        }
        if ["lib.rs", "parse.rs", "solve.rs"].iter().any(|name| file.ends_with(name)) {
            solution_lines += block.lines().count();
        }
    }
    assert!((1..40).contains(&solution_lines), "{solution_lines}");
    assert!(sandbox.read("wildfire.rs").contains("fn zero_one_bfs"));
    sandbox.cargo("fmt --check --package wildfire").passes();
    sandbox.cargo("test --release --package wildfire").passes();
}

#[test]
fn the_pictures_are_what_the_binaries_draw() {
    let (sandbox, readme) = (Sandbox::copy(), include_str!("../../../README.md"));
    let pictures: Vec<_> = readme.split("(docs/pictures/").skip(1).collect();
    assert!(pictures.len() >= 3);
    for (problem, _) in pictures.iter().map(|rest| rest.split_once(".svg)").unwrap()) {
        let picture = format!("docs/pictures/{problem}.svg");
        let input = format!("fixtures/{problem}/explain-svg.in");
        let draw = format!("run --release --package {problem} -- explain --format svg {input}");
        let shown = fs::read_to_string(checkout().join(&picture)).unwrap();
        assert!(sandbox.cargo(&draw).passes().stdout == shown, "run `cargo {draw} > {picture}`");
    }
}
