mod listen;
mod rename;

use insta::assert_snapshot;
use serde_json::{Value, json};
use toml_edit::DocumentMut;

use crate::repo::Repo;

const TITLE: &str = "A. \"무선\" \\ 충전\n```\n[dependencies]\nPROBLEM-NAME\r\u{202e}";

fn task() -> Value {
    json!({
        "name": TITLE,
        "group": "Judge - Round 1",
        "url": "https://judge.example/1?a=\"b\"\nfn",
        "timeLimit": 1500,
        "memoryLimit": 64,
        "tests": [{ "input": "2 \r\n1 2", "output": "셋\n\n" }],
        "testType": "single",
        "interactive": false,
        "input": { "type": "stdin" },
        "output": { "type": "stdout" },
    })
}

#[test]
fn the_scaffold_adds_two_folders_and_passes_every_check_untouched() {
    let repo = Repo::copy();
    let before = repo.contents();
    repo.task("new untouched").passes().saying("cargo gridwork verify untouched");
    let is_kept = |(path, _): &(std::path::PathBuf, _)| {
        !path.iter().any(|part| part == "untouched" || part == "Cargo.lock")
    };
    assert!(repo.contents().into_iter().filter(is_kept).eq(before.into_iter().filter(is_kept)));

    repo.cargo("fmt --check --package untouched").passes();
    repo.cargo("clippy --locked --release -p untouched --all-targets -- -D warnings").passes();
    repo.cargo("test --release --package untouched").passes().saying("1 passed");
    repo.task("verify untouched").passes();
    repo.task("stress untouched").passes().saying("agree on 300 inputs");
    repo.task("bundle untouched").passes();
}

#[test]
fn a_bad_name_is_refused_with_the_reason() {
    let repo = Repo::copy();
    repo.write("fixtures/notes/mine.txt", "keep");
    let before = repo.contents();
    let names = [
        "match",
        "gen",
        "../up",
        "xtask",
        "pole_minowe",
        "serde-json",
        "std",
        "2048",
        "'A b'",
        "notes",
    ];
    let refusals = names.map(|name| repo.task(&format!("new {name}")).fails().stderr);
    assert_snapshot!(refusals.concat().replace('\\', "/"), @r#"
    error: a problem cannot be called "match": it is a Rust keyword
    Try task-match.
    error: a problem cannot be called "gen": it is a Rust keyword
    Try task-gen.
    error: a problem cannot be called "../up": it must be a name, not a path
    Try up.
    error: a problem cannot be called "xtask": the workspace has a crate of that name
    Try xtask-2.
    error: a problem cannot be called "pole_minowe": the workspace has a crate of that name
    Try pole-minowe-2.
    error: a problem cannot be called "serde-json": it is the name of a dependency
    Try serde-json-2.
    error: a problem cannot be called "std": it is reserved by Rust, cargo or Windows
    Try task-std.
    error: a problem cannot be called "2048": a name starts with a letter, and has only a-z and 0-9, with single hyphens or underscores between
    Try task-2048.
    error: a problem cannot be called "A b": a name starts with a letter, and has only a-z and 0-9, with single hyphens or underscores between
    Try a-b.
    error: a problem cannot be called "notes": fixtures/notes exists
    Try notes-2.
    "#);
    assert!(repo.contents() == before);
}

#[test]
fn a_failure_leaves_nothing_half_made() {
    let repo = Repo::toy(&[("a.in", "")]);
    repo.edit("Cargo.toml", "[workspace]", "[workspace]\nmetadata.gridwork = {}");
    repo.write("template/Cargo.toml", include_str!("../../../template/own/template.toml.in"));
    repo.write("template/main.rs", "");
    let before = repo.contents();
    // This workspace lacks what the scaffold inherits, so the last step fails.
    repo.task("new late").fails().saying("cargo refuses the new crate");
    assert!(repo.contents() == before);
}

#[test]
fn an_import_keeps_text_as_text_and_fails_until_solved() {
    let repo = Repo::copy();
    repo.write("task.json", &task().to_string());
    repo.task("new imported --from task.json").passes();
    assert_eq!(repo.read("fixtures/imported/sample-1.in"), "2 \r\n1 2");
    assert_eq!(repo.read("fixtures/imported/sample-1.ans"), "셋\n\n");

    let manifest: DocumentMut = repo.read("crates/imported/Cargo.toml").parse().unwrap();
    let problem = &manifest["package"]["metadata"]["problem"];
    assert!(manifest["package"]["description"].as_str().unwrap().ends_with(TITLE));
    assert_eq!(problem["url"].as_str(), task()["url"].as_str());
    let limits = ["time-limit-ms", "memory-limit-mb"].map(|key| problem[key].as_integer());
    assert_eq!(limits, [Some(1500), Some(64)]);

    // Only the single-case layout reads this sample without an error.
    assert_eq!(repo.verdicts("imported"), ["sample-1: wrong-answer"]);
}

#[test]
fn the_short_scaffold_is_one_file_that_bundles_small() {
    let repo = Repo::copy();
    assert_snapshot!(repo.task("new brief --short").passes().stdout.replace('\\', "/"), @r"
    Created brief, with a small example solution. Next:

    1. Write the solution in crates/brief/src/main.rs.
    2. Replace the example in fixtures/brief with the statement's samples.
       cargo gridwork verify brief --watch
    3. Make the file to submit.
       cargo gridwork bundle brief

    docs/adding-a-problem.md goes through it all.
    ");
    let files = repo.contents().into_iter().map(|(path, _)| path);
    let made = files.filter(|path| path.is_file() && path.starts_with(repo.path("crates/brief")));
    assert!(
        made.eq(["Cargo.toml", "src/main.rs"].map(|name| repo.path("crates/brief").join(name)))
    );

    repo.cargo("fmt --check --package brief").passes();
    repo.task("verify brief").passes();
    repo.task("bundle brief --output main.rs").passes();
    let bundle = repo.read("main.rs");
    assert!(bundle.len() <= 20_000, "{} bytes", bundle.len());
    // The user's `main` stands inside the bundle's own, which gives it a deep stack.
    let source = repo.read("crates/brief/src/main.rs");
    let (functions, main) = source.split_at(source.find("fn main").unwrap());
    assert!(bundle[..700].contains(functions) && bundle[..700].contains(main), "{bundle}");
}

#[test]
fn an_unusual_task_is_taken_and_compiles_at_once() {
    let repo = Repo::copy();
    let mut filed = task();
    filed["input"] = json!({ "type": "file", "fileName": "a\"); panic!(\"\\.in" });
    filed["testType"] = json!("multiNumber");
    filed["tests"] = json!([{ "input": "1\n20 22\n", "output": "42\n" }]);
    let mut bare = task();
    bare["interactive"] = json!(true);
    bare["timeLimit"] = json!(0);
    bare["memoryLimit"] = json!(null);
    bare["tests"] = json!([]);
    let mut notes = String::new();
    for (name, task) in [("filed", filed), ("bare", bare)] {
        repo.write("task.json", &task.to_string());
        notes += &repo.task(&format!("new {name} --from task.json")).passes().stderr;
    }
    assert_snapshot!(notes, @r"
    note: an interactive task, or one with named files, takes the short form
    note: an interactive task, or one with named files, takes the short form
    note: bare: the same page was imported before, as filed
    note: bare: the task does not give time-limit-ms, so the manifest has the default
    note: bare: the task does not give memory-limit-mb, so the manifest has the default
    note: bare: the task has no samples; add NAME.in and NAME.ans to its fixtures
    note: bare: the task is interactive; to test it, add an interactor and inputs for that
    ");
    assert!(
        repo.read("crates/filed/src/main.rs").contains(r#".files("a\"); panic!(\"\\.in", "")"#)
    );
    assert_eq!(repo.verdicts("filed"), ["sample-1: accepted"]);
    repo.cargo("build --release --package bare").passes();
}

#[test]
fn what_is_not_a_task_is_refused() {
    let repo = Repo::copy();
    let mut refusals = String::new();
    for (field, value) in [("timeLimit", json!(-1)), ("name", json!(null))] {
        repo.write("task.json", &json!({ "name": "A", field: value }).to_string());
        refusals += &repo.task("new refused --from task.json").fails().stderr;
        assert!(!repo.path("crates/refused").exists());
    }
    assert_snapshot!(refusals, @r"
    error: cannot import task.json: its timeLimit is not between 0 and 1000000000
    error: cannot import task.json: it is not a Competitive Companion task: invalid type: null, expected a string at line 1 column 12
    ");
}

/// The stand-in for Cargo presses Ctrl-C at the last step, when both folders are in place.
#[cfg(unix)]
#[test]
fn ctrl_c_leaves_nothing_half_made() {
    use std::{fs, os::unix::fs::PermissionsExt};

    let repo = Repo::copy();
    let script =
        "#!/bin/sh\n[ $1 = update ] || exec \"$REAL\" \"$@\"\nkill -INT $PPID\nsleep 1\nexit 130\n";
    repo.write("cargo.sh", script);
    fs::set_permissions(repo.path("cargo.sh"), fs::Permissions::from_mode(0o755)).unwrap();
    let before = repo.contents();
    let mut task = repo.task_command("new stopped --short");
    let output =
        task.env("CARGO", repo.path("cargo.sh")).env("REAL", env!("CARGO")).output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert!(repo.contents() == before);
}

/// The stand-in for Cargo cuts the lock file short, as a full disk would. From then on, no file of
/// the task can grow.
#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_leaves_everything_as_it_was() {
    use std::{fs, os::unix::fs::PermissionsExt};

    let repo = Repo::copy();
    let script = "#!/bin/sh\n[ $1 = update ] || exec \"$REAL\" \"$@\"\n\
                  prlimit --pid $PPID --fsize=0\n: > Cargo.lock\necho no space >&2\nexit 101\n";
    repo.write("cargo.sh", script);
    fs::set_permissions(repo.path("cargo.sh"), fs::Permissions::from_mode(0o755)).unwrap();
    let before = repo.contents();
    let mut task = repo.task_command("new cramped --short");
    task.env("CARGO", repo.path("cargo.sh")).env("REAL", env!("CARGO"));
    crate::repo::Said::from(task.output().unwrap()).fails().saying("no space");
    assert!(repo.contents() == before);
}
