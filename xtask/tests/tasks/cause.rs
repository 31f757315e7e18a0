//! `run`, and what `verify` shows of a failure's cause.

use std::fs::{self, File};

use crate::sandbox::{Said, Sandbox};

const PRODUCT: &str = "use judge_kit::prelude::*;

fn read(input: &mut Scanner) -> Parsed<(i32, i32)> {
    input.read()
}

fn depth(left: i32) -> i32 {
    if left == 0 { 0 } else { std::hint::black_box(depth(left - 2)) }
}

fn solve(&(a, b): &(i32, i32)) -> i32 {
    eprintln!(\"solving {a}\");
    match a {
        0 => depth(b),
        1 => std::hint::black_box(vec![1_u8; 300 << 20])[0].into(),
        _ => a * b,
    }
}

fn main() {
    solution!(read, solve).run()
}
";

/// A workspace with the short problem `name`, whose fixtures are these pairs of input and answer.
fn product(name: &str, fixtures: &[(&str, &str, &str)]) -> Sandbox {
    let sandbox = Sandbox::copy();
    sandbox.xtask(&format!("new {name} --short")).passes();
    sandbox.write(&format!("crates/{name}/src/main.rs"), PRODUCT);
    fs::remove_dir_all(sandbox.path(&format!("fixtures/{name}"))).unwrap();
    for (fixture, input, answer) in fixtures {
        sandbox.write(&format!("fixtures/{name}/{fixture}.in"), input);
        sandbox.write(&format!("fixtures/{name}/{fixture}.ans"), answer);
    }
    sandbox
}

#[test]
fn an_overflow_is_shown_with_its_line() {
    let fixtures = [("large", "100000 100000\n", "10000000000\n")];
    let sandbox = product("overflowing", &fixtures);
    let panic = "attempt to multiply with overflow";
    sandbox
        .xtask("verify overflowing")
        .fails()
        .saying("wrong answer")
        .saying("main.rs:16:")
        .saying(panic);
    sandbox.xtask("run overflowing large").fails().saying("solving 100000").saying(panic);
    // 10^10 modulo 2^32.
    let wrapped = "1410065408\n";
    assert_eq!(sandbox.xtask("run overflowing large --release").passes().stdout, wrapped);

    sandbox.write("fixtures/overflowing/large.ans", wrapped);
    assert_eq!(sandbox.verdicts("overflowing"), ["large: accepted"]);
    assert_eq!(sandbox.verdicts("overflowing --checked"), ["large: crash"]);
}

#[test]
fn recursion_is_told_from_other_memory_and_a_warning_is_shown() {
    let fixtures =
        [("deep", "0 1\n", "0\n"), ("extra", "2 3\n4\n", "6\n"), ("heap", "1 1\n", "1\n")];
    let sandbox = product("recursing", &fixtures);
    sandbox.edit("crates/recursing/Cargo.toml", "256", "64");
    let report = sandbox.xtask("verify recursing").fails().stdout;
    let [deep, extra, heap, ..] = report.split("\n\n").collect::<Vec<_>>()[..] else {
        panic!("{report}")
    };
    assert!(deep.contains("memory limit") && deep.contains("runaway recursion"), "{report}");
    assert!(extra.contains("accepted") && extra.contains("warning: ignored"), "{report}");
    assert!(heap.contains("solving 1") && !heap.contains("recursion"), "{report}");
}

#[test]
fn the_users_library_is_checked_and_the_release_build_is_left_alone() {
    let sandbox = Sandbox::toy(&[("a.in", "1\n"), ("a.ans", "2\n")]);
    for name in ["mine", "grid-core"] {
        let manifest = format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n");
        sandbox.write(&format!("crates/{name}/Cargo.toml"), &manifest);
        let code = format!("pub fn check() {{ debug_assert!(false, \"in {name}\") }}");
        sandbox.write(&format!("crates/{name}/src/lib.rs"), &code);
        sandbox.cargo(&format!("add --package toy --path crates/{name}")).passes();
    }
    sandbox.edit(
        "crates/toy/src/main.rs",
        "fn main() {",
        "fn main() { grid_core::check(); mine::check();",
    );
    sandbox.cargo("build --release --package toy").passes();
    let built =
        sandbox.xtask("run toy a").fails().saying("in mine").saying("Compiling mine").stderr;
    assert!(!built.contains("Compiling grid-core"), "{built}");
    let said = sandbox.xtask("verify").fails().saying("in mine");
    assert!(!said.stderr.contains("Compiling"), "{}", said.stderr);
    let mut release = sandbox.command(sandbox.path("target/release/toy").to_str().unwrap(), "");
    Said::from(release.output().unwrap()).passes();
}

#[test]
fn run_takes_a_fixture_a_file_or_standard_input() {
    let sandbox = Sandbox::toy(&[("a.in", "warn\n"), ("a.args", "flag")]);
    sandbox.write("typed.txt", "typed\n");
    let said = sandbox.xtask("run toy a").passes().saying("a warning\n").saying(" MB");
    assert_eq!(said.stdout, "flagwarn\n");
    assert_eq!(sandbox.xtask("run toy typed.txt -- own").passes().stdout, "owntyped\n");

    let mut typed = sandbox.task("run");
    typed
        .current_dir(sandbox.path("crates/toy/src"))
        .stdin(File::open(sandbox.path("typed.txt")).unwrap());
    assert_eq!(Said::from(typed.output().unwrap()).passes().stdout, "typed\n");
    let inside = sandbox.task("run a").current_dir(sandbox.path("crates/toy")).output().unwrap();
    assert_eq!(Said::from(inside).passes().stdout, "flagwarn\n");
    sandbox.xtask("run toy b").fails().saying("neither a file nor a fixture of toy");
}

#[test]
fn what_was_printed_is_shown_without_an_answer_and_whole_when_asked() {
    let noisy = "warn\n".repeat(40);
    let sandbox =
        Sandbox::toy(&[("open.in", "printed\n"), ("noisy.in", &noisy), ("noisy.ans", "")]);
    let cut = sandbox.xtask("verify").fails().saying("it printed:\n    printed\n").stdout;
    assert!(cut.matches("a warning").count() < 40);
    assert_eq!(sandbox.xtask("verify --verbose").fails().stdout.matches("a warning").count(), 40);
}

#[test]
fn a_solution_on_one_thread_gets_no_second_try_at_the_time_limit() {
    let sandbox = product("spinning", &[("slow", "2 3\n", "6\n")]);
    sandbox.edit("crates/spinning/Cargo.toml", "2000", "100");
    let spin = "while std::env::args().len() == 1 {}\n    match a";
    sandbox.edit("crates/spinning/src/main.rs", "match a", spin);
    sandbox.xtask("verify spinning").fails().saying("time limit").saying("solving 2");
}
