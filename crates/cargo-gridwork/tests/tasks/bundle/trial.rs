//! What is checked before a bundle is written.

use std::fs;

use insta::assert_snapshot;

use super::{as_judged, error, program, unpack};
use crate::repo::Repo;

#[test]
fn only_a_right_and_small_bundle_is_written_and_only_over_a_bundle() {
    let repo = Repo::copy();
    repo.task("new guarded --short").passes();
    let before = repo.read("crates/guarded/src/main.rs");
    assert_snapshot!(
        error(repo.task("bundle guarded --output crates/guarded/src/main.rs")),
        @"error: crates/guarded/src/main.rs exists and is not a bundle, so it is not replaced"
    );
    assert_eq!(repo.read("crates/guarded/src/main.rs"), before);
    assert_snapshot!(error(repo.task("bundle guarded --rustc git")), @"error: git is not rustc");

    let earlier = "// guarded\n// Bundled by gridwork\nfn main() {}\n";
    repo.write("main.rs", earlier);
    let bundle = || repo.task("bundle guarded --output main.rs");
    repo.write("fixtures/guarded/example.ans", "0\n");
    bundle()
        .fails()
        .saying("the solution itself fails fixture example: wrong answer")
        .saying("main.rs is left from an earlier run");
    let limit = "source-limit-bytes = 1000\ncompare = ";
    repo.edit("crates/guarded/Cargo.toml", "compare = ", limit);
    bundle().fails().saying("source-limit-bytes is 1000");
    assert_eq!(repo.read("main.rs"), earlier);

    repo.edit("crates/guarded/Cargo.toml", limit, "compare = ");
    let forced = repo.task("bundle guarded --force --output -").passes();
    let forced = forced.saying("the solution and its bundle both fail fixture example");
    assert!(!repo.path("-").exists());
    repo.write("main.rs", &forced.stdout);
    assert_eq!(as_judged(&repo, "20 22"), "42\n");
}

#[test]
fn a_slim_bundle_passes_over_no_fixture_in_silence() {
    let repo = Repo::copy();
    repo.task("new pasted --short").passes();
    let bundle = || repo.task("bundle pasted");
    let write = |name: &str, input: &str, answer: &str| {
        repo.write(&format!("fixtures/pasted/{name}.in"), input);
        repo.write(&format!("fixtures/pasted/{name}.ans"), answer);
    };
    write("commas", "1,2\n", "3\n");
    bundle().passes().saying("which `validate` refuses: commas");
    write("example", "1,2\n", "3\n");
    repo.task("bundle pasted --force").fails().saying("cannot read this sample");
    fs::remove_dir_all(repo.path("fixtures/pasted")).unwrap();
    write("commas", "1,2\n", "3\n");
    bundle().fails().saying("reads none of the fixtures: commas");
    write("spaced", "1 2 \n", "4\n");
    bundle().fails().saying("fixture spaced: wrong answer");

    fs::remove_dir_all(repo.path("fixtures/pasted")).unwrap();
    repo.edit("crates/pasted/src/main.rs", "a + b", "a / b");
    repo.write("fixtures/pasted/zero.in", "1 0\n");
    let said = repo.task("bundle pasted --for kattis --output -").passes();
    let source = said.saying("fixture zero is not tried").stdout;
    for unasked in ["File::", "fs::", "grid_core", "`checked`"] {
        assert!(!source.contains(unasked), "{unasked}");
    }
    repo.write("fixtures/pasted/sample.in", "1 x\n");
    bundle().fails().saying("the solution itself fails fixture sample");
}

#[test]
fn force_writes_a_bundle_that_crashes_only_if_the_binary_crashes_alike() {
    let repo = Repo::toy(&[("sample.in", "")]);
    repo.edit("crates/toy/Cargo.toml", "time-limit", "bundle = \"slim\"\ntime-limit");
    let forced = |message: &str| {
        let main = format!("fn main() {{ panic!(\"{{}}\", {message}) }}\n");
        repo.write("crates/toy/src/main.rs", &main);
        repo.task("bundle toy --force")
    };
    forced("1").passes().saying("both fail fixture sample").saying("compiled under edition 2021");

    // The name of its crate is among the few things that are not the same in a bundle.
    repo.write("fixtures/toy/sample.ans", "");
    let said = forced("std::any::type_name_of_val(&main)").fails();
    said.saying("the bundle fails under edition 2021: fixture sample");
}

#[test]
fn the_trial_runs_every_generated_fixture_and_writes_no_file_here() {
    let repo = Repo::copy();
    repo.task("new filed --short").passes();
    unpack(&repo, include_str!("filed.txt"));
    repo.task("bundle filed").passes().saying("right on 7 inputs");
    assert_eq!(repo.read("sum_output.txt"), "mine\n");

    repo.edit("crates/filed/src/main.rs", "files(\"\"", "files(\"sum_input.txt\"");
    repo.task("bundle filed --output main.rs").passes();
    repo.write("sum_input.txt", "20 22\n");
    assert_eq!(as_judged(&repo, "1 1"), "");
    assert_eq!(repo.read("sum_output.txt"), "42\n");
}

#[test]
fn an_edit_to_a_bundle_is_not_lost() {
    let repo = program("#![no_main]\n\n#[unsafe(no_mangle)]\nfn main() -> i32 {\n    0\n}\n");
    let bundle = || repo.task("bundle toy --output main.rs").passes();
    bundle().saying("keeps the main thread's stack");
    let written = repo.read("main.rs");
    repo.write("main.rs", &written.replace('\n', "\r\n"));
    bundle();
    assert!(!repo.path("main.edited-1").exists());

    let edits = [written.clone() + "// Mine.\n", format!("// Mine.\n{written}")];
    for (edited, copy) in edits.iter().zip(["main.edited-1", "main.edited-2"]) {
        repo.write("main.rs", edited);
        bundle().saying(copy);
        assert_eq!((&repo.read(copy), &repo.read("main.rs")), (edited, &written));
    }
}
