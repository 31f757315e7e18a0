//! Fixtures as people keep them: nothing is passed over in silence, and nothing is lost.

use std::fs;

#[cfg(unix)]
use insta::assert_snapshot;

use crate::sandbox::Sandbox;

#[test]
fn fixtures_are_found_at_any_depth_in_any_case_and_in_natural_order() {
    let sandbox = Sandbox::toy(&[
        ("10.in", "1\n"),
        ("10.ans", "1\n"),
        ("9.IN", "1\n"),
        ("9.OUT", "1\n"),
        ("data/secret/group1/1.in", "2\n"),
        ("data/secret/group1/1.ans", "2\n"),
        ("._10.in", "panic\n"),
        ("._10.ans", ""),
        ("10.in~", "panic\n"),
        (".git/x.in", "panic\n"),
    ]);
    let verdicts = ["9: accepted", "10: accepted", "data/secret/group1/1: accepted"];
    assert_eq!(sandbox.verdicts("--bless"), verdicts);
    assert_eq!(sandbox.verdicts("--fixtures fixtures"), verdicts);
    sandbox.edit("xtask/snapshots/toy/data/secret/group1/1.snap", "\n2\n", "\n3\n");
    assert_eq!(sandbox.verdicts("")[2], "data/secret/group1/1: snapshot-changed");
}

#[test]
fn answer_files_are_decoded() {
    let sandbox = Sandbox::toy(&[]);
    let answers: [&[u8]; 4] =
        [b"\xef\xbb\xbf1\n", b"\xff\xfe1\0\r\0\n\0", b"1\r\n\x1a", b"1\xc2\xa0\n"];
    for (name, answer) in answers.iter().enumerate() {
        sandbox.write(&format!("fixtures/toy/{name}.in"), "1\n");
        fs::write(sandbox.path(&format!("fixtures/toy/{name}.ans")), answer).unwrap();
    }
    sandbox.xtask("verify").passes().saying("4 of 4 accepted");
}

#[test]
#[cfg(unix)]
fn another_solver_gets_untidy_inputs_tidied_and_the_rest_is_listed() {
    let sandbox = Sandbox::toy(&[
        ("a.in", "1\n"),
        ("a.ans", "1\n"),
        ("a-saved.in", "\u{feff}1\r\n"),
        ("a-saved.ans", "1\r\n"),
        ("crlf.in", "2\r\n"),
        ("crlf.ans", "2\n"),
        ("cut.in", "2"),
        ("cut.ans", "2\n"),
        ("flags.in", "3\n"),
        ("flags.args", "--judge=x"),
        ("flags.ans", "3\n"),
        ("illegal.in", "invalid\r\n"),
        ("illegal.ans", "\n"),
        ("unanswered.in", "1\n"),
    ]);
    let said = sandbox.xtask("verify toy --fixtures fixtures --solver 'echo 1' --junit out/r.xml");
    assert_snapshot!(said.fails().stdout);
    assert_eq!(sandbox.read("out/r.xml").matches("<skipped ").count(), 4);

    let said = sandbox.xtask("verify toy --solver 'tee -a seen' --json").passes();
    said.saying(r#"{"name":"unanswered","reason":"it has no answer file"}"#);
    assert_eq!(sandbox.read("seen").len(), "1\n2\n".len());
}

#[test]
fn verbose_lists_every_fixture() {
    let sandbox = Sandbox::toy(&[("a.in", "1\n"), ("a.ans", "1\n")]);
    let listing = sandbox.xtask("verify --verbose").passes().stdout;
    let words: Vec<_> = listing.split_whitespace().collect();
    assert!(matches!(words[..], ["toy/a", "accepted", _, "ms", _, "MB", ..]), "{listing}");
}

#[test]
fn a_report_never_replaces_a_source() {
    let sandbox = Sandbox::toy(&[("a.in", "1\n"), ("a.ans", "1\n")]);
    let source = "crates/toy/src/main.rs";
    let before = sandbox.read(source);
    sandbox.xtask(&format!("verify --junit {source}")).fails().saying("is not a JUnit report");
    assert_eq!(sandbox.read(source), before);
}

#[test]
fn a_slim_crate_with_its_own_main_is_only_ever_asked_to_solve() {
    let sandbox = Sandbox::toy(&[("a.in", "invalid\n"), ("a.ans", "invalid\n")]);
    sandbox.edit("crates/toy/Cargo.toml", "time-limit", "bundle = \"slim\"\ntime-limit");
    sandbox.write("mine.rs", "fn main() { println!(\"invalid\") }");
    assert_eq!(sandbox.verdicts("toy --solver mine.rs"), ["a: accepted"]);
    sandbox.write("mine.rs", "fn main(");
    assert_eq!(sandbox.verdicts("toy --solver mine.rs"), ["*: compile-error"]);
    sandbox.write("fixtures/toy/b.gen", "--size 3");
    sandbox.xtask("verify").fails().saying("has a main of its own, and so no generator");
}

#[test]
#[cfg(unix)]
fn under_a_checker_another_right_answer_is_no_changed_snapshot() {
    let sandbox = Sandbox::toy(&[("a.in", "1 one\n"), ("a.ans", "1\n")]);
    sandbox.edit(
        "crates/toy/Cargo.toml",
        "time-limit",
        "compare = { checker = 'sh check.sh' }\ntime-limit",
    );
    sandbox.xtask("verify").fails().saying("a: refused");
    sandbox.write("crates/toy/check.sh", r#"grep -q "^$(cat "$3")" "$2""#);
    sandbox.xtask("verify --bless").passes();
    for (output, verdict) in
        [("1 uno\n", "accepted"), ("2\n", "wrong-answer"), ("1\nwarn\n", "snapshot-changed")]
    {
        sandbox.write("fixtures/toy/a.in", output);
        assert_eq!(sandbox.verdicts(""), [format!("a: {verdict}")]);
    }
}

#[test]
fn solutions_must_get_their_folders_verdicts() {
    let sandbox =
        Sandbox::toy(&[("a.in", "1\n"), ("a.ans", "1\n"), ("b.in", "2\n"), ("b.ans", "2\n")]);
    sandbox.xtask("verify --solutions").fails().saying("there is no program");
    let constant = "fn main() { println!(\"1\") }";
    sandbox.write("crates/toy/solutions/wrong_answer/one.rs", constant);
    sandbox.xtask("verify --solutions").passes().saying("wrong answer 1/2");
    sandbox.write("crates/toy/solutions/time_limit_exceeded/one.rs", constant);
    sandbox.xtask("verify --solutions").fails().saying("one.rs: no test gives it time limit");
    sandbox.write("crates/toy/solutions/wrong/one.rs", constant);
    sandbox.xtask("verify --solutions").fails().saying("wrong is not accepted/");
}

#[test]
#[cfg(unix)]
fn watching_reruns_after_a_change_to_a_source_a_fixture_or_the_solver() {
    use std::{
        io::{BufRead, BufReader},
        process::Stdio,
    };

    let sandbox = Sandbox::toy(&[("a.in", "1\n"), ("a.ans", "1\n")]);
    sandbox.write("mine.sh", "cat");
    let mut task = sandbox.task("verify toy --watch --solver 'sh mine.sh'");
    let mut watch = task.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let lines = BufReader::new(watch.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut totals = lines.filter(|line| line.ends_with(" failed"));
    let mut seen = vec![totals.next()];
    for (file, old, new) in [
        ("fixtures/toy/a.ans", "1", "22"),
        ("mine.sh", "cat", "echo 22"),
        ("crates/toy/src/main.rs", "\"invalid\"", "\"1\""),
    ] {
        sandbox.edit(file, old, new);
        seen.push(totals.next());
    }
    watch.kill().unwrap();
    watch.wait().unwrap();
    let seen: Vec<_> = seen.iter().flatten().map(|line| &line[..1]).collect();
    assert_eq!(seen, ["1", "0", "1", "0"]);
}
