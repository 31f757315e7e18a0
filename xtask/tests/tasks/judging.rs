//! Problems on the kit: generated fixtures, checkers, interactors, and programs as a judge runs them.

use std::fs;

use insta::assert_snapshot;
use itertools::Itertools;

use crate::sandbox::Sandbox;

/// Prints the numbers up to n.
const COUNTING: &str = r#"
use judge_kit::prelude::*;

fn read(input: &mut Scanner) -> Parsed<usize> {
    input.read()
}

fn solve(&n: &usize) -> Vec<usize> {
    (1..=n).collect()
}

fn main() {
    solution!(read, solve)
        .generator(2000, |choices| choices.length(&Bound::new("n", 1, 2000)).get().to_string())
        .reference(|&n| (0..n).map(|before| before + 1).collect())
        .run()
}
"#;

/// A copy of the workspace with one more problem, which counts.
fn counting(name: &str) -> Sandbox {
    let sandbox = Sandbox::copy();
    let manifest = include_str!("toy/Cargo.toml.in").replace("toy", name).replace("300", "1000");
    let kit = "[dependencies]\njudge-kit = { workspace = true, features = [\"cli\"] }\n";
    sandbox.write(&format!("crates/{name}/Cargo.toml"), &(manifest + kit));
    sandbox.write(&format!("crates/{name}/src/main.rs"), COUNTING);
    sandbox
}

/// A copy of the workspace in which `problem` has only these fixtures.
fn only(problem: &str, files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::copy();
    for root in ["fixtures", "xtask/snapshots"] {
        fs::remove_dir_all(sandbox.path(&format!("{root}/{problem}"))).unwrap();
    }
    for (name, text) in files {
        sandbox.write(&format!("fixtures/{problem}/{name}"), text);
    }
    sandbox
}

#[test]
fn a_generated_fixture_is_held_to_the_reference_as_that_is_now() {
    let sandbox = counting("made");
    sandbox.write("fixtures/made/largest.gen", "--full\n");
    sandbox.xtask("verify made --bless").passes();
    assert_snapshot!(
        sandbox.read("xtask/snapshots/made/largest.snap").split_once("run\n---\n").unwrap().1
    );
    assert_eq!(sandbox.verdicts("made --solver 'read n; seq -s \" \" $n'"), ["largest: accepted"]);

    sandbox.edit("crates/made/src/main.rs", "before + 1", "before");
    assert_eq!(sandbox.verdicts("made"), ["largest: wrong-answer"]);
    sandbox.edit("crates/made/src/main.rs", ".reference(", "// ");
    assert_eq!(sandbox.verdicts("made"), ["largest: accepted"]);
    fs::remove_file(sandbox.path("xtask/snapshots/made/largest.snap")).unwrap();
    sandbox.xtask("verify made").fails().saying("as there is no reference");
}

#[test]
fn stress_reaches_the_statements_limit() {
    let sandbox = counting("edge");
    let solver = "--solver 'read n; [ $n = 2000 ] || seq -s \" \" $n'";
    sandbox.xtask(&format!("stress edge {solver} --cases 5")).fails().saying("input:\n2000\n");
}

#[test]
fn ctrl_c_while_shrinking_keeps_the_finding() {
    let sandbox = counting("halted");
    // It is wrong from the first input, and presses Ctrl-C when it is next run.
    sandbox.write("mine.sh", "[ -e found ] && kill -INT $PPID && sleep 60; touch found");
    let said = sandbox.xtask("stress halted --solver 'sh mine.sh' --cases 1 --save kept.in");
    assert_eq!(said.saying("wrong answer").saying("saved kept.in").status, Some(130));
    assert_eq!(sandbox.read("kept.in"), "2000\n");
}

/// `table` with a `#` for each figure, and single spaces.
fn masked(table: &str) -> String {
    let mask = |word: &str| {
        if word.starts_with(|c: char| c.is_ascii_digit()) { "#".into() } else { word.to_owned() }
    };
    table.trim().lines().map(|line| line.split_whitespace().map(mask).join(" ")).join("\n")
}

#[test]
fn bench_times_legal_inputs_and_gives_up_on_a_slow_program() {
    let sandbox = counting("timed");
    sandbox.edit("crates/timed/src/main.rs", ".run()", ".layout(Layout::counted(1, 1)).run()");
    let plain = sandbox.xtask("bench timed").passes();
    sandbox.xtask("bench timed --vs 'echo none'").fails().saying("the other program: wrong answer");
    let settings = "time-limit-ms = 50\nworkloads = [\
        { name = 'flagged', generate = '', args = '--threads 1' }, \
        { name = 'too-many', generate = '--cases 2' }]";
    sandbox.edit("crates/timed/Cargo.toml", "time-limit-ms = 1000", settings);
    let slow = sandbox.xtask("bench timed --vs 'while :; do :; done'").fails();
    assert_snapshot!(masked(&(plain.stdout + &slow.stdout)));
}

#[test]
fn a_rust_checker_judges_other_solvers() {
    let sandbox = only("labyrinth-route", &[("a.in", "2 2\nA.\n.B\n"), ("a.ans", "YES\n2\nRD\n")]);
    let verify = |route: &str| {
        sandbox.xtask(&format!("verify labyrinth-route --solver 'printf \"YES\\n2\\n{route}\\n\"'"))
    };
    verify("DR").passes();
    sandbox.write("fixtures/labyrinth-route/b.in", "2 2\nA.\n.B\n");
    sandbox.write("fixtures/labyrinth-route/b.args", "--threads 2");
    for route in ["RD", "DR"] {
        sandbox.write("fixtures/labyrinth-route/b.ans", &format!("YES\n2\n{route}\n"));
        sandbox.xtask("verify labyrinth-route").passes();
    }
    verify("DD").fails().saying("the checker rejects it");
    sandbox
        .xtask("stress labyrinth-route --solver 'echo NO'")
        .fails()
        .saying("the checker rejects it");
}

#[test]
fn a_rust_interactor_needs_no_answer_file() {
    let sandbox = only("maze-exit", &[("a.gen", "--shape hall --size 3\n")]);
    sandbox.xtask("verify maze-exit").passes();
    sandbox.xtask("verify maze-exit --bless").passes();
    assert!(sandbox.read("xtask/snapshots/maze-exit/a.snap").contains("< solved\n"));
    let stubborn = "--solver 'while echo up && read reply; do :; done'";
    sandbox
        .xtask(&format!("stress maze-exit {stubborn}"))
        .fails()
        .saying("the dialogue's end")
        .saying("input:\n1 1\n");

    let main = "//! No interactor.\nfn main() { judge_kit::interactive!(play).run() }\n\
        fn play(_: &mut judge_kit::Talk) -> Result<(), String> { Ok(()) }\n";
    sandbox.write("crates/alone/src/main.rs", main);
    sandbox.write(
        "crates/alone/Cargo.toml",
        &sandbox.read("crates/maze-exit/Cargo.toml").replace("maze-exit", "alone"),
    );
    sandbox.xtask("verify alone").fails().saying("has no interactor");
}

#[test]
fn flags_choose_the_fixtures_of_a_variant() {
    let board = "1\n11111\n01111\n00 11\n00001\n00000\n";
    let sandbox = only("knights-fen", &[("plain.in", board), ("plain.ans", "never\n")]);
    sandbox.write("fixtures/knights-fen/scoi.in", &board.replace(' ', "*"));
    sandbox.write("fixtures/knights-fen/scoi.args", "--judge=scoi");
    sandbox.write("fixtures/knights-fen/scoi.ans", "0\n");
    assert_eq!(sandbox.verdicts("knights-fen -- --judge scoi"), ["scoi: accepted"]);
    assert_eq!(
        sandbox.verdicts("knights-fen --solver 'echo 0' -- --judge scoi"),
        ["scoi: accepted"]
    );
}
