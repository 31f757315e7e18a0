//! What the manual shows is what happens: these tests follow its pages as a reader would.

use std::{
    env, fs,
    io::{self, Write},
    process::Command,
};

use crate::{
    reader::{Reader, blocks, way_in},
    repo::checkout,
};

#[test]
fn the_pages_on_solving_can_be_followed() {
    let mut reader = Reader::new();
    reader.follow(&page("docs/adding-a-problem.md"));

    let readme = page("README.md");
    let solution = blocks(&readme).find(|block| block.language == "rust").unwrap().text;
    let (read_and_solve, _) = solution.split_once("fn main").unwrap();
    let bundle = reader.repo.read("my-solutions/rooms.rs");
    assert!(bundle.contains(read_and_solve), "the tutorial must end with the README's solution");
    assert!(bundle.len() <= 50_000);

    for name in ["recipes", "verifying", "bundling", "input"] {
        reader.follow(&page(&format!("docs/{name}.md")));
    }

    // The reference's programs take the place of a recipe, each with a sample.
    let reference = page("docs/reference.md");
    let programs = blocks(&reference).filter(|block| block.language == "rust");
    let samples = [("3 3\n1 2 1\n2 3 1\n1 3 5\n", "2\n1 2 3\n"), ("2\nb 5\na 3\n", "a 3\nb 5\n")];
    for (program, (input, answer)) in itertools::zip_eq(programs, samples) {
        reader.repo.write("my-solutions/crates/robots/src/main.rs", program.text);
        reader.repo.write("my-solutions/fixtures/robots/example.in", input);
        reader.repo.write("my-solutions/fixtures/robots/example.ans", answer);
        reader.follow("```sh\ncargo gridwork verify robots\n```");
    }
}

#[test]
#[ignore = "it downloads proconio, so .ci/run calls it once"]
fn the_page_on_a_round_can_be_followed() {
    let mut reader = Reader::new();
    reader.follow("```sh\ncargo gridwork init ../my-solutions\ncd ../my-solutions\n```");
    reader.follow(&page("docs/round.md"));
}

#[test]
fn the_pages_on_judging_can_be_followed() {
    if !["python3", "g++", "javac"].into_iter().all(is_installed) {
        return;
    }
    Reader::new().follow(way_in(&page("README.md"), "Judge programs"));
    Reader::new().follow(&page("docs/judging.md"));
    Reader::new().follow(&page("docs/packages.md"));
}

#[test]
fn the_page_on_setting_can_be_followed() {
    if !is_installed("python3") {
        return;
    }
    let mut reader = Reader::new();
    reader.follow("```sh\ncargo gridwork init ../my-problems\ncd ../my-problems\n```");
    reader.follow(&page("docs/setting.md"));
}

/// One after another, because their crates share names and a build folder.
#[test]
fn the_other_ways_in_can_be_followed() {
    let readme = page("README.md");
    Reader::new().follow(way_in(&readme, "Solve problems"));
    Reader::new().follow(way_in(&readme, "Use grid-core"));
    Reader::new().follow(&page("crates/cargo-gridwork/README.md"));
    Reader::new().follow(&page("crates/grid-core/README.md"));
}

#[test]
fn the_pages_on_the_catalogue_can_be_followed() {
    let mut reader = Reader::new();
    reader.follow(&page("docs/catalogue.md"));
    reader.follow(&page("docs/explaining.md"));
}

fn page(name: &str) -> String {
    fs::read_to_string(checkout().join(name)).unwrap()
}

/// A missing tool skips a test on someone's own machine, and fails it in CI.
fn is_installed(tool: &str) -> bool {
    let works = Command::new(tool).arg("--version").output().is_ok_and(|run| run.status.success());
    if !works {
        assert!(env::var("CI").as_deref() != Ok("true"), "{tool} is not installed");
        // Written directly, since the harness hides what a passing test prints.
        let note = format!("not tested: {tool} is not installed\n");
        io::stderr().write_all(note.as_bytes()).unwrap();
    }
    works
}
