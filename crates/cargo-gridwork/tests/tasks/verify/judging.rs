//! Problems on the kit: generated fixtures, checkers, interactors, and programs as a judge runs them.

use std::fs;

use insta::assert_snapshot;

use crate::repo::Repo;

/// A copy of the workspace in which `problem` has only these fixtures.
fn only(problem: &str, files: &[(&str, &str)]) -> Repo {
    let repo = Repo::copy();
    for root in ["fixtures", "xtask/snapshots"] {
        fs::remove_dir_all(repo.path(&format!("{root}/{problem}"))).unwrap();
    }
    for (name, text) in files {
        repo.write(&format!("fixtures/{problem}/{name}"), text);
    }
    repo
}

#[test]
fn a_generated_fixture_is_held_to_the_reference_as_that_is_now() {
    let repo = Repo::counting("made");
    repo.write("fixtures/made/largest.gen", "--full\n");
    repo.task("verify made --bless").passes();
    assert_snapshot!(
        repo.read("xtask/snapshots/made/largest.snap").split_once("run\n---\n").unwrap().1
    );
    assert_eq!(repo.verdicts("made --solver 'read n; seq -s \" \" $n'"), ["largest: accepted"]);
    repo.task("run made fixtures/made/largest.gen --release").passes().saying(" 1999 2000\n");

    repo.edit("crates/made/src/main.rs", "before + 1", "before");
    assert_eq!(repo.verdicts("made"), ["largest: wrong-answer"]);
    repo.edit("crates/made/src/main.rs", ".reference(", "// ");
    assert_eq!(repo.verdicts("made"), ["largest: accepted"]);
    fs::remove_file(repo.path("xtask/snapshots/made/largest.snap")).unwrap();
    repo.task("verify made").fails().saying("as there is no reference");
}

#[test]
fn a_rust_checker_judges_other_solvers() {
    let repo = only("labyrinth-route", &[("a.in", "2 2\nA.\n.B\n"), ("a.ans", "YES\n2\nRD\n")]);
    let verify = |route: &str| {
        repo.task(&format!("verify labyrinth-route --solver 'printf \"YES\\n2\\n{route}\\n\"'"))
    };
    verify("DR").passes();
    repo.write("fixtures/labyrinth-route/b.in", "2 2\nA.\n.B\n");
    repo.write("fixtures/labyrinth-route/b.args", "--threads 2");
    for route in ["RD", "DR"] {
        repo.write("fixtures/labyrinth-route/b.ans", &format!("YES\n2\n{route}\n"));
        repo.task("verify labyrinth-route").passes();
    }
    verify("DD").fails().saying("the checker rejects it");
    repo.task("stress labyrinth-route --solver 'echo NO'").fails().saying("the checker rejects it");
}

#[test]
fn a_rust_interactor_needs_no_answer_file() {
    let repo = only("maze-exit", &[("a.gen", "--shape hall --size 3\n")]);
    repo.task("verify maze-exit").passes();
    repo.task("verify maze-exit --bless").passes();
    assert!(repo.read("xtask/snapshots/maze-exit/a.snap").contains("< solved\n"));
    let stubborn = "--solver 'while echo up && read reply; do :; done'";
    repo.task(&format!("stress maze-exit {stubborn}"))
        .fails()
        .saying("the dialogue's end")
        .saying("input:\n1 1\n");

    let main = "//! No interactor.\nfn main() { judge_kit::interactive!(play).run() }\n\
        fn play(_: &mut judge_kit::Talk) -> Result<(), String> { Ok(()) }\n";
    repo.write("crates/alone/src/main.rs", main);
    repo.write(
        "crates/alone/Cargo.toml",
        &repo.read("crates/maze-exit/Cargo.toml").replace("maze-exit", "alone"),
    );
    repo.task("verify alone").fails().saying("has no interactor");
}

#[test]
fn flags_choose_the_fixtures_of_a_variant() {
    let board = "1\n11111\n01111\n00 11\n00001\n00000\n";
    let repo = only("knights-fen", &[("plain.in", board), ("plain.ans", "never\n")]);
    repo.write("fixtures/knights-fen/scoi.in", &board.replace(' ', "*"));
    repo.write("fixtures/knights-fen/scoi.args", "--judge=scoi");
    repo.write("fixtures/knights-fen/scoi.ans", "0\n");
    assert_eq!(repo.verdicts("knights-fen -- --judge scoi"), ["scoi: accepted"]);
    assert_eq!(repo.verdicts("knights-fen --solver 'echo 0' -- --judge scoi"), ["scoi: accepted"]);
    assert_eq!(repo.verdicts("knights-fen -- --judge scoi --threads 1"), ["scoi: accepted"]);
    assert_eq!(repo.verdicts("knights-fen -- --threads 1"), ["plain: wrong-answer"]);
}
