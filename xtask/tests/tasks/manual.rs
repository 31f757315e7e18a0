//! What the manual shows is what happens.

use std::fs;

use crate::sandbox::{Sandbox, checkout};

/// A shell block is run, and a diff is applied to the file named last before it. Any other block is
/// that file's new text, or is appended if the page says so.
#[test]
fn the_page_on_adding_a_problem_can_be_followed() {
    let page = fs::read_to_string(checkout().join("docs/adding-a-problem.md")).unwrap();
    let (walk, _) = page.split_once("\n## Reference").unwrap();
    let sandbox = Sandbox::copy();
    for step in walk.split("```").collect::<Vec<_>>().chunks_exact(2) {
        let (language, block) = step[1].split_once('\n').unwrap();
        let file = step[0].rsplit('`').nth(1).unwrap_or_default();
        let marked = |sign| block.lines().filter_map(move |line| line.strip_prefix(sign));
        match language {
            "sh" => {
                for line in block.lines() {
                    sandbox.xtask(line.strip_prefix("cargo xtask ").unwrap()).passes();
                }
            }
            "diff" => marked('-').zip(marked('+')).for_each(|(a, b)| sandbox.edit(file, a, b)),
            _ if step[0].contains("Append") => {
                sandbox.write(file, &format!("{}\n{block}", sandbox.read(file)))
            }
            _ => sandbox.write(file, block),
        }
    }
    sandbox.cargo("fmt --check --package counting-rooms --package one-hammer").passes();

    let first_solution = walk.split("```rust\n").nth(1).unwrap().split("```").next().unwrap();
    assert!(first_solution.lines().count() <= 20);
    assert!(sandbox.read("rooms.rs").contains(first_solution));
    assert!(sandbox.read("rooms.rs").len() <= 50_000);
}
