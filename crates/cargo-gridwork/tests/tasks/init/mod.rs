//! Repositories of one's own.

use std::fs;

use insta::assert_snapshot;
use serde_json::json;

use crate::repo::{Repo, Said, url};

impl Repo {
    /// A repository that `init` has made, with the libraries of the checkout that built the tool.
    fn own() -> Self {
        let repo = Self::empty();
        repo.task("init .").passes();
        repo
    }

    fn task_in(&self, folder: &str, line: &str) -> Said {
        self.task_command(line).current_dir(self.path(folder)).output().unwrap().into()
    }
}

#[test]
fn a_new_problem_is_a_copy_of_the_template() {
    let repo = Repo::own();
    repo.write("extra/Cargo.toml", "[package]\nname = \"extra\"\nedition = \"2024\"\n");
    repo.write("extra/src/lib.rs", "pub const NONE: i64 = 0;\n");
    repo.cargo("add --package template --path extra").passes();
    repo.write("template/beside.rs", "pub const ONE: i64 = 1;\n");
    repo.edit(
        "template/main.rs",
        "a + b)\n}",
        "a * beside::ONE + b + extra::NONE)\n}\n\nmod beside;",
    );
    repo.task("new own-copy").passes();
    repo.task("new own-whole --library").passes();
    repo.task("verify").passes().saying("2 accepted");

    repo.write("other.rs", "\u{feff}fn main() {}\n");
    repo.task("new own-other --template other.rs").passes();
    assert_eq!(repo.read("crates/own-other/src/main.rs"), "fn main() {}\n");
    repo.task_in("crates/own-other/src", "rename own-last").passes();
    assert!(repo.path("fixtures/own-last").is_dir());

    fs::remove_file(repo.path("template/main.rs")).unwrap();
    let refusals = ["new a --template none.rs", "new a"].map(|line| repo.task(line).fails().stderr);
    assert_snapshot!(refusals.concat().replace('\\', "/"), @r"
    error: the template none.rs is missing
    error: the template template/main.rs is missing; `cargo gridwork init` puts it back
    ");
    repo.task_in("crates", "init").passes();
    repo.task("new a").passes();
}

#[test]
fn contests_may_share_a_title_and_are_run_apart() {
    let repo = Repo::own();
    for (round, title) in [(1, "A. Twin"), (1, "B. Other"), (2, "A. Twin")] {
        let group = format!("Judge - Judge Round {round} (Div. 2)");
        let tests = json!([{ "input": "1 2\n", "output": "3\n" }]);
        let task = json!({ "name": title, "group": group, "tests": tests });
        repo.write("task.json", &task.to_string());
        repo.task("new --from task.json").passes();
    }
    let run = |names: &str| {
        let report = repo.task(&format!("verify {names}")).passes().stdout;
        let lines = report.lines().filter_map(|line| line.strip_prefix("ok"));
        lines.filter_map(|line| line.split_whitespace().next()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(run("judge-round-1-div-2"), "a-twin b-other");
    assert_eq!(run("*round-2*"), "a-twin-2");
    assert_eq!(run("b-other a-* a-twin"), "b-other a-twin a-twin-2");
    repo.task("verify a-twin c*").fails().saying("no problem is called \"c*\"");
    assert_eq!(repo.task("verify a-* --solver true").status, Some(2));
    assert_eq!(repo.task("stress").status, Some(2));
}

#[test]
fn init_adds_only_what_is_missing() {
    let repo = Repo::empty();
    let manifest = "# Mine.\n[package]\nname = \"old\"\nedition = \"2021\"\n\n\
                    [profile.release]\ncodegen-units = 2\n\n[dependencies]\n";
    repo.write("Cargo.toml", manifest);
    repo.write("src/main.rs", "fn main() {}\n");
    repo.write("README.md", "mine");

    let before = repo.contents();
    repo.task("init --from src").fails().saying("src is not a checkout of gridwork");
    let nowhere = url(&repo.path("nowhere"));
    let cause = format!("cannot set up the workspace with the libraries from {nowhere}");
    repo.task(&format!("init --from {nowhere}")).fails().saying(&cause);
    repo.task(&format!("init fresh/folder --from {nowhere}")).fails();
    assert!(repo.contents() == before);

    repo.task_in("src", "init").passes();
    assert!(repo.read("Cargo.toml").starts_with(manifest), "{}", repo.read("Cargo.toml"));
    assert_eq!(repo.read("README.md"), "mine");
    repo.write("Cargo.toml", &format!("\u{feff}{}", repo.read("Cargo.toml").replace('\n', "\r\n")));
    let before = repo.contents();
    repo.task("init").passes().saying("is already set up");
    assert!(repo.contents() == before);
    repo.task("new a").passes();

    let inline = "workspace = { metadata = { mine = 1 } }\nprofile.release = { lto = true }\n";
    repo.write("inline/Cargo.toml", inline);
    repo.task("init inline").passes();
    repo.task_in("inline", "verify").passes().saying("there is no problem yet");
}

#[test]
fn a_repository_of_another_version_says_what_to_update() {
    let repo = Repo::own();
    // The versions that the tool asks of a registry are those of its own libraries.
    assert!(!repo.task("verify").passes().stderr.contains("warning"));
    let with_kit = |source: (&str, &str), version: &str| {
        let mut manifest = repo.manifest("Cargo.toml");
        let source = toml_edit::InlineTable::from_iter([source]);
        manifest["workspace"]["dependencies"]["judge-kit"] = toml_edit::value(source);
        repo.write("Cargo.toml", &manifest.to_string());
        let lock = format!("[[package]]\nname = 'judge-kit'\nversion = '{version}'\n");
        repo.write("Cargo.lock", &lock);
        repo.task("verify").passes()
    };
    with_kit(("version", "*"), "0.1.1").saying("and run `cargo update`");
    with_kit(("version", "*"), "9.0.0").saying("update cargo-gridwork");

    // A clone's own manifest decides, since the lock file is out of date after `git pull`.
    let kit = crate::repo::checkout().join("crates/judge-kit");
    assert!(!with_kit(("path", kit.to_str().unwrap()), "0.1.1").stderr.contains("warning"));
    repo.write("old/Cargo.toml", "[package]\nname = 'judge-kit'\nversion = '0.1.1'\n");
    repo.write("old/src/lib.rs", "");
    with_kit(("path", "old"), "0.1.1").saying("update the clone");

    repo.edit("Cargo.toml", "format = 1", "format = 2");
    repo.task("verify").fails().saying("has format 2").saying("update cargo-gridwork");
}
