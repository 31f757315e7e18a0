use std::fs;

use crate::sandbox::{Said, Sandbox};

const SNAPSHOT: &str = "xtask/snapshots/toy/a.snap";

#[test]
fn answer_files_decide_and_a_failure_does_not_stop_the_rest() {
    let sandbox = Sandbox::toy(&[
        ("a.in", "1  2\n"),
        ("a.ans", "1 2\n"),
        ("b.in", "3\n"),
        ("b.out", "3 \r\n\r\n"),
        ("c.in", "4\n"),
        ("c.args", "--flag 'two words'\n"),
        ("c.ans", "--flagtwo words4\n"),
    ]);
    assert_eq!(sandbox.verdicts(""), ["a: wrong-answer", "b: accepted", "c: accepted"]);
    let said = sandbox.xtask("verify").fails().saying("1·2↵").saying("1··2↵");
    said.saying("repeat with: target").saying("a.in").saying("2 accepted, 1 failed");

    sandbox.write("fixtures/toy/a.ans", "1  2");
    let passing = "ok   toy  3 of 3 accepted\n3 accepted, 0 failed\n";
    assert_eq!(sandbox.xtask("verify").passes().stdout, passing);
}

#[test]
fn a_crash_is_never_recorded_but_a_refusal_of_bad_input_is() {
    let sandbox = Sandbox::toy(&[
        ("abort.in", "abort\n"),
        ("answered.in", "refuse\n"),
        ("answered.ans", ""),
        ("panic.in", "panic\n"),
        ("refuse.in", "refuse\n"),
    ]);
    let verdicts = ["abort: crash", "answered: crash", "panic: crash", "refuse: accepted"];
    assert_eq!(sandbox.verdicts("--bless"), verdicts);
    assert!(sandbox.read("xtask/snapshots/toy/refuse.snap").contains("exit status 1"));
    assert_eq!(fs::read_dir(sandbox.path("xtask/snapshots/toy")).unwrap().count(), 1);
}

#[test]
fn snapshots_are_exact_to_the_byte() {
    let sandbox = Sandbox::toy(&[("a.in", "1\n"), ("a.ans", "1\n")]);
    sandbox.xtask("verify --bless").passes().saying("1 snapshot recorded");
    for output in ["1\r\n", "1", "1 \n", "1\n\n"] {
        sandbox.write("fixtures/toy/a.in", output);
        assert_eq!(sandbox.verdicts(""), ["a: snapshot-changed"], "{output:?}");
    }

    // Accepting in `cargo insta review` renames the proposal.
    fs::rename(sandbox.path(&format!("{SNAPSHOT}.new")), sandbox.path(SNAPSHOT)).unwrap();
    assert_eq!(sandbox.verdicts(""), ["a: accepted"]);
}

#[test]
fn snapshots_hold_standard_error_too() {
    let sandbox = Sandbox::toy(&[("a.in", "warn\n")]);
    sandbox.xtask("verify --bless").passes();
    sandbox.edit(SNAPSHOT, "a warning", "another warning");
    assert_eq!(sandbox.verdicts(""), ["a: snapshot-changed"]);
}

#[test]
fn the_environment_cannot_turn_a_mismatch_into_a_pass() {
    let sandbox = Sandbox::toy(&[("a.in", "1\n")]);
    sandbox.xtask("verify --bless").passes();
    let recorded = sandbox.read(SNAPSHOT);
    sandbox.write("fixtures/toy/a.in", "2\n");
    for (name, value) in [("INSTA_FORCE_PASS", "1"), ("INSTA_UPDATE", "always")] {
        let output = sandbox.task("verify").env(name, value).output().unwrap();
        Said::from(output).fails().saying("snapshot changed");
        assert_eq!(sandbox.read(SNAPSHOT), recorded);
    }
}

#[test]
fn blessing_refuses_what_the_answer_file_contradicts() {
    let sandbox = Sandbox::toy(&[("a.in", "1\n"), ("a.ans", "2\n")]);
    assert_eq!(sandbox.verdicts("--bless"), ["a: wrong-answer"]);
    assert!(!sandbox.path(SNAPSHOT).exists());
    assert_eq!(sandbox.read("fixtures/toy/a.ans"), "2\n");
}

#[test]
fn nothing_passes_unchecked() {
    let sandbox = Sandbox::toy(&[]);
    sandbox.xtask("verify").fails().saying("it has no fixtures");
    sandbox.xtask("verify typo").fails().saying("no problem is called \"typo\"; there are toy");

    sandbox.write("fixtures/toy/a.in", "1\n");
    sandbox.xtask("verify").fails().saying("nothing to compare with");
    sandbox.xtask("verify --bless").passes();

    sandbox.write("fixtures/renamed/a.in", "1\n");
    sandbox.xtask("verify").fails().saying("belongs to no problem");

    fs::remove_file(sandbox.path("fixtures/toy/a.in")).unwrap();
    sandbox.write("fixtures/toy/b.ans", "1\n");
    assert_eq!(sandbox.verdicts("toy --bless"), ["a: refused", "b: refused"]);
    sandbox.xtask("verify toy").fails().saying("a.snap has no input").saying("b.ans has no input");
}

#[test]
fn a_problem_that_does_not_compile_fails_alone() {
    let sandbox = Sandbox::toy(&[("a.in", "1\n"), ("a.ans", "1\n")]);
    let manifest = sandbox.read("crates/toy/Cargo.toml").replace("toy", "broken");
    sandbox.write("crates/broken/Cargo.toml", &manifest);
    sandbox.write("crates/broken/src/main.rs", "fn main(");
    assert_eq!(sandbox.verdicts(""), ["*: refused", "a: accepted"]);
}

#[test]
fn outside_fixtures_are_held_to_their_answer_files() {
    let sandbox = Sandbox::toy(&[("own.in", "panic\n")]);
    sandbox.write("downloads/other/a.in", "1\n");
    sandbox.xtask("verify --fixtures downloads").fails().saying("no folder named after a problem");

    for (name, text) in [("a.in", "1\n"), ("a.out", "1\n"), ("b.in", "2\n")] {
        sandbox.write(&format!("downloads/toy/{name}"), text);
    }
    assert_eq!(sandbox.verdicts("--fixtures downloads"), ["a: accepted", "b: refused"]);
    sandbox.write("downloads/toy/b.ans", "2\n");
    sandbox.xtask("verify --fixtures downloads").passes().saying("other belongs to no problem");
}

#[test]
#[cfg(unix)]
fn another_solver_gets_only_what_a_judge_could_send() {
    let sandbox = Sandbox::toy(&[
        ("flags.in", "1\n"),
        ("flags.args", "-x"),
        ("flags.ans", "-x1\n"),
        ("illegal.in", "invalid\n"),
        ("illegal.ans", "invalid\n"),
        ("legal.in", "1\n"),
        ("legal.ans", "1\n"),
        ("unanswered.in", "1\n"),
    ]);
    sandbox.xtask("verify toy --solver cat").passes().saying("1 of 1 accepted, 3 left out");
    assert_eq!(sandbox.verdicts("toy --solver 'cat | tr 1 2'"), ["legal: wrong-answer"]);
    sandbox.xtask("verify toy --solver ./missing").fails().saying("cannot start");
}

#[test]
fn junit_keeps_any_output_as_text() {
    let sandbox = Sandbox::toy(&[
        ("a.in", "1\n"),
        ("a.ans", "1\n"),
        ("b&c.in", "]]></failure>\u{1}\n"),
        ("b&c.ans", "2\n"),
    ]);
    sandbox.xtask("verify --junit report.xml").fails();
    let xml = sandbox.read("report.xml");
    let report = roxmltree::Document::parse(&xml).unwrap();
    let tagged = |tag| report.descendants().filter(move |node| node.has_tag_name(tag));
    let names: Vec<_> = tagged("testcase").filter_map(|case| case.attribute("name")).collect();
    assert_eq!(names, ["a", "b&c"]);
    let failures: Vec<_> = tagged("failure").filter_map(|failure| failure.text()).collect();
    assert!(matches!(failures[..], [text] if text.contains("]]></failure>")), "{failures:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_report_that_cannot_be_written_is_a_failure() {
    let sandbox = Sandbox::toy(&[("a.in", "1\n"), ("a.ans", "1\n")]);
    let full = fs::File::create("/dev/full").unwrap();
    let output = sandbox.task("verify --json").stdout(full).output().unwrap();
    Said::from(output).fails().saying("cannot write the output");
}
