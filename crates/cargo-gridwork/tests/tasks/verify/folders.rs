//! Fixtures as people keep them: nothing is passed over in silence, and nothing is lost.

use std::fs;

#[cfg(unix)]
use insta::assert_snapshot;

use crate::repo::Repo;

#[test]
fn fixtures_are_found_at_any_depth_in_any_case_and_in_natural_order() {
    let repo = Repo::toy(&[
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
    assert_eq!(repo.verdicts("--bless"), verdicts);
    assert_eq!(repo.verdicts("--fixtures fixtures"), verdicts);
    repo.edit("snapshots/toy/data/secret/group1/1.snap", "\n2\n", "\n3\n");
    assert_eq!(repo.verdicts("")[2], "data/secret/group1/1: snapshot-changed");
}

#[test]
fn answer_files_are_decoded() {
    let repo = Repo::toy(&[]);
    let answers: [&[u8]; 4] =
        [b"\xef\xbb\xbf1\n", b"\xff\xfe1\0\r\0\n\0", b"1\r\n\x1a", b"1\xc2\xa0\n"];
    for (name, answer) in answers.iter().enumerate() {
        repo.write(&format!("fixtures/toy/{name}.in"), "1\n");
        fs::write(repo.path(&format!("fixtures/toy/{name}.ans")), answer).unwrap();
    }
    repo.task("verify").passes().saying("4 of 4 accepted");
}

#[test]
#[cfg(unix)]
fn another_solver_gets_untidy_inputs_tidied_and_the_rest_is_listed() {
    let repo = Repo::toy(&[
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
    let said = repo.task("verify toy --fixtures fixtures --solver 'echo 1' --junit out/r.xml");
    assert_snapshot!(said.fails().stdout);
    assert_eq!(repo.read("out/r.xml").matches("<skipped ").count(), 4);

    let said = repo.task("verify toy --solver 'tee -a seen' --json").passes();
    said.saying(r#"{"name":"unanswered","reason":"it has no answer file"}"#);
    assert_eq!(repo.read("seen").len(), "1\n2\n2\n".len());
}

#[test]
fn verbose_lists_every_fixture() {
    let repo = Repo::toy(&[("a.in", "1\n"), ("a.ans", "1\n")]);
    let listing = repo.task("verify --verbose").passes().stdout;
    let words: Vec<_> = listing.split_whitespace().collect();
    assert!(matches!(words[..], ["toy/a", "accepted", _, "ms", _, "MB", ..]), "{listing}");
}

#[test]
fn a_report_never_replaces_a_source() {
    let repo = Repo::toy(&[("a.in", "1\n"), ("a.ans", "1\n")]);
    let source = "crates/toy/src/main.rs";
    let before = repo.read(source);
    repo.task(&format!("verify --junit {source}")).fails().saying("is not a JUnit report");
    assert_eq!(repo.read(source), before);
}

#[test]
fn a_slim_crate_with_its_own_main_is_only_ever_asked_to_solve() {
    let repo = Repo::toy(&[("a.in", "invalid\n"), ("a.ans", "invalid\n")]);
    repo.edit("crates/toy/Cargo.toml", "time-limit", "bundle = \"slim\"\ntime-limit");
    repo.write("mine.rs", "fn main() { println!(\"invalid\") }");
    assert_eq!(repo.verdicts("toy --solver mine.rs"), ["a: accepted"]);
    repo.write("mine.rs", "fn main(");
    assert_eq!(repo.verdicts("toy --solver mine.rs"), ["*: compile-error"]);
    repo.write("fixtures/toy/b.gen", "--size 3");
    repo.task("verify").fails().saying("has a main of its own, and so no generator");
}

#[test]
fn a_description_that_is_cut_off_is_refused() {
    let repo = Repo::toy(&[("a.in", "1\n"), ("a.ans", "1\n")]);
    let json = format!(r#"{{"mark":"{}","later":["#, gridwork_protocol::MARK);
    repo.write("crates/toy/src/main.rs", &format!("fn main() {{ print!(\"{{}}\", {json:?}) }}"));
    repo.task("verify").fails().saying("does not answer as judge-kit's command line does");
}

#[test]
#[cfg(unix)]
fn under_a_checker_another_right_answer_is_no_changed_snapshot() {
    let repo = Repo::toy(&[("a.in", "1 one\n"), ("a.ans", "1\n")]);
    repo.edit(
        "crates/toy/Cargo.toml",
        "time-limit",
        "compare = { checker = 'sh check.sh' }\ntime-limit",
    );
    repo.task("verify").fails().saying("a: refused");
    repo.write("crates/toy/check.sh", r#"grep -q "^$(cat "$3")" "$2""#);
    repo.task("verify --bless").passes();
    for (output, verdict) in
        [("1 uno\n", "accepted"), ("2\n", "wrong-answer"), ("1\nwarn\n", "snapshot-changed")]
    {
        repo.write("fixtures/toy/a.in", output);
        assert_eq!(repo.verdicts(""), [format!("a: {verdict}")]);
    }
}

#[test]
fn solutions_must_get_their_folders_verdicts() {
    let repo = Repo::toy(&[("a.in", "1\n"), ("a.ans", "1\n"), ("b.in", "2\n"), ("b.ans", "2\n")]);
    repo.task("verify --solutions").fails().saying("there is no program");
    let constant = "fn main() { println!(\"1\") }";
    repo.write("crates/toy/solutions/wrong_answer/one.rs", constant);
    repo.task("verify --solutions").passes().saying("wrong answer 1/2");
    repo.write("crates/toy/solutions/time_limit_exceeded/one.rs", constant);
    repo.task("verify --solutions").fails().saying("one.rs: no test gives it time limit");
    repo.write("crates/toy/solutions/wrong/one.rs", constant);
    repo.task("verify --solutions").fails().saying("wrong is not accepted/");

    // One problem's error does not stop the others.
    fs::remove_dir_all(repo.path("crates/toy/solutions/wrong")).unwrap();
    let manifest = repo.read("crates/toy/Cargo.toml").replace("toy", "broken");
    repo.write("crates/broken/Cargo.toml", &manifest);
    repo.write("crates/broken/src/main.rs", "fn main(");
    let said = repo.task("verify --solutions").fails();
    said.saying("broken does not compile").saying("wrong answer 1/2");
}

#[test]
#[cfg(unix)]
fn watching_reruns_after_a_change_to_a_source_a_fixture_or_the_solver() {
    use std::{
        io::{BufRead, BufReader},
        process::Stdio,
    };

    let repo = Repo::toy(&[("a.in", "1\n"), ("a.ans", "1\n")]);
    repo.write("mine.sh", "cat");
    let mut task = repo.task_command("verify toy --watch --solver 'sh mine.sh'");
    let mut watch = task.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let lines = BufReader::new(watch.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut totals = lines.filter(|line| line.ends_with(" failed"));
    let mut seen = vec![totals.next()];
    for (file, old, new) in [
        ("fixtures/toy/a.ans", "1", "22"),
        ("mine.sh", "cat", "echo 22"),
        ("crates/toy/src/main.rs", "\"invalid\"", "\"1\""),
    ] {
        repo.edit(file, old, new);
        seen.push(totals.next());
    }
    watch.kill().unwrap();
    watch.wait().unwrap();
    let seen: Vec<_> = seen.iter().flatten().map(|line| &line[..1]).collect();
    assert_eq!(seen, ["1", "0", "1", "0"]);
}
