//! The pages agree with each other, and with what `verify` holds the binaries to.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::sandbox::checkout;

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(checkout().join(path)).unwrap()
}

fn inside(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(checkout().join(folder)).unwrap().map(|entry| entry.unwrap().path())
}

#[test]
fn each_picture_is_what_its_showcase_fixture_draws() {
    let pictures: Vec<_> = inside("docs/pictures").collect();
    assert!(pictures.len() >= 3);
    for picture in pictures {
        let problem = picture.file_stem().unwrap().to_str().unwrap();
        let snapshot = read(format!("xtask/snapshots/{problem}/showcase.snap"));
        assert!(
            snapshot.contains(&format!("--- stdout\n{}--- stderr\n", read(&picture))),
            "run `cargo run --release -p {problem} -- explain --format svg \
             fixtures/{problem}/showcase.in > docs/pictures/{problem}.svg`"
        );
    }
}

#[test]
fn the_readme_shows_the_solution_that_the_manual_tests() {
    let readme = read("README.md");
    let (_, rest) = readme.split_once("```rust\n").unwrap();
    let (solution, _) = rest.split_once("```").unwrap();
    assert!(read("docs/adding-a-problem.md").contains(solution));
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let pages = inside("docs").filter(|path| path.is_file()).chain([checkout().join("README.md")]);
    for page in pages {
        for link in read(&page).split("](").skip(1).filter(|link| !link.starts_with("http")) {
            let (link, _) = link.split_once(')').unwrap();
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_there = target.exists() && (anchor.is_empty() || has_heading(&target, anchor));
            assert!(is_there, "{} links to {link}", page.display());
        }
    }
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    read(page).lines().filter_map(|line| line.strip_prefix('#')).any(|heading| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-', "") == anchor
    })
}
