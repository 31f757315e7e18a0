use std::{
    fs::File,
    process::{Command, Stdio},
};

use insta::assert_snapshot;

use crate::sandbox::{Said, Sandbox};

/// Writes the files of an archive, each of which starts with a line `--- PATH`.
fn unpack(sandbox: &Sandbox, archive: &str) {
    let archive = format!("\n{archive}");
    for file in archive.split("\n--- ").skip(1) {
        let (path, text) = file.split_once('\n').unwrap_or((file, ""));
        sandbox.write(path, &format!("{}\n", text.trim_end()));
    }
}

/// What `main.rs` prints for `input`, compiled and run away from Cargo.
fn as_judged(sandbox: &Sandbox, input: &str) -> String {
    let mut rustc = sandbox.command("rustc", "--edition 2021 -D warnings -o judged.exe main.rs");
    Said::from(rustc.env_remove("CARGO_PKG_NAME").output().unwrap()).passes();
    sandbox.write("judged.in", input);
    let input = Stdio::from(File::open(sandbox.path("judged.in")).unwrap());
    Said::from(Command::new(sandbox.path("judged.exe")).stdin(input).output().unwrap())
        .passes()
        .stdout
}

/// The error that a task ends with, without what Cargo said before it.
fn error(said: Said) -> String {
    let said = said.fails();
    let start = said.stderr.rfind("\nerror: ").map_or(0, |newline| newline + 1);
    said.stderr[start..].replace('\\', "/")
}

/// The problem is named like a module of judge-kit, which must not confuse the bundle.
#[test]
fn a_released_scaffold_bundles_as_it_runs() {
    let sandbox = Sandbox::copy();
    unpack(&sandbox, include_str!("bundle/released.txt"));
    sandbox.xtask("verify text").passes();

    unpack(&sandbox, include_str!("bundle/faults.txt"));
    sandbox.edit("crates/text/src/parse.rs", "1, 100)", "1, 100).relaxed(1, 1_000_000)");
    sandbox.edit("crates/text/src/parse.rs", "-1000, 1000)", "0, 1000).relaxed(-1000, 1000)");
    sandbox.write("fixtures/text/example.in", "1\n2\n3 4\n");
    sandbox.write("fixtures/text/example.ans", "7\n");
    sandbox.xtask("bundle text --output main.rs").passes().saying("unused variable: `forgotten`");
    let deep = format!("2\n2\n-7 -5\n1000000\n{}\n", "1 ".repeat(1_000_000));
    assert_eq!(as_judged(&sandbox, &deep), "-5\n1000000\n");
    let source = sandbox.read("main.rs");
    for unreached in ["mod reference", "mod generate", "mod cli", "fn bfs", "#[test]"] {
        assert!(!source.contains(unreached), "{unreached}");
    }
}

/// Its fixture's answer has a word for each form.
#[test]
fn a_program_keeps_its_meaning_in_every_form() {
    let sandbox = Sandbox::copy();
    unpack(&sandbox, include_str!("bundle/forms.txt"));
    let commit = "-c user.name=test -c user.email=test@example.com commit --no-gpg-sign -m first";
    for step in ["init", "add .", commit] {
        Said::from(sandbox.command("git", &format!("-C afar {step}")).output().unwrap()).passes();
    }
    let url = format!("file://{}", sandbox.path("afar").display()).replace('\\', "/");
    sandbox.edit("crates/forms/Cargo.toml", "GIT", &url);

    sandbox.xtask("bundle forms --output main.rs").passes();
    assert_eq!(as_judged(&sandbox, "1000000"), sandbox.read("fixtures/forms/example.ans"));
    let source = sandbox.read("main.rs");
    assert!(
        source.contains("/// The library has a private method of this name.\ntrait Secret {\n")
    );
    for unreached in ["never_called", "never multiplied", "never_bundled", "Missing"] {
        assert!(!source.contains(unreached), "{unreached}");
    }
}

#[test]
fn an_impl_stays_if_a_call_would_fall_through_without_it() {
    let sandbox = Sandbox::copy();
    sandbox.xtask("new unnamed --short").passes();
    unpack(&sandbox, include_str!("bundle/unnamed.txt"));
    sandbox.xtask("bundle unnamed --output main.rs").passes();
    assert_eq!(as_judged(&sandbox, ""), "outer\n");
}

#[test]
fn what_cannot_be_bundled_is_named_by_file_and_line() {
    let sandbox = Sandbox::copy();
    sandbox.xtask("new refused --short").passes();
    let manifest = "crates/refused/Cargo.toml";
    let main = "crates/refused/src/main.rs";
    let bundle = || sandbox.xtask("bundle refused --output main.rs");
    sandbox.edit(
        manifest,
        "[dependencies]",
        "[dependencies]\nitertools.workspace = true\nsmallvec.workspace = true",
    );
    // A reference may use any crate, and its name may be a variable's too.
    sandbox.edit(
        main,
        "    a + b",
        "    let plain = smallvec::SmallVec::<[i64; 2]>::from([a, b]);\n    plain.iter().sum()",
    );
    sandbox.edit(
        main,
        ".run()\n}",
        ".reference(plain).run()\n}\n\nuse itertools::Itertools;\n\n\
        fn plain(case: &(i64, i64)) -> i64 {\n    [case.0, case.1].into_iter().sum1().unwrap()\n}",
    );
    assert_snapshot!(error(bundle()), @r"
    error: the judge path uses crates from outside the workspace:
      crates/refused/src/main.rs:8:17: `smallvec`
    If the judge offers them, list them as `judge-crates` under [package.metadata.problem].
    ");
    assert!(!sandbox.path("main.rs").exists());

    sandbox.edit(manifest, "compare = ", "judge-crates = [\"smallvec\"]\ncompare = ");
    bundle().passes();
    let source = sandbox.read("main.rs");
    assert!(source.contains("// Needs smallvec from the judge.") && !source.contains("itertools"));

    let hidden = "macro_rules! variable {\n    ($name:expr) => {\n        option_env!($name)\n    };\n}\n\nfn solve";
    sandbox.edit(main, "fn solve", hidden);
    sandbox.edit(
        main,
        "    plain.iter()",
        "    assert!(variable!(\"CARGO\").is_some());\n    plain.iter()",
    );
    assert_snapshot!(error(bundle()), @r"
    error: this cannot be bundled:
      crates/refused/src/main.rs:9: `option_env!` cannot be bundled: its argument is not a literal; write it out
    ");
    assert_eq!(sandbox.read("main.rs"), source);
}

#[test]
fn only_a_right_and_small_bundle_is_written_and_only_over_a_bundle() {
    let sandbox = Sandbox::copy();
    sandbox.xtask("new guarded --short").passes();
    let before = sandbox.read("crates/guarded/src/main.rs");
    assert_snapshot!(
        error(sandbox.xtask("bundle guarded --output crates/guarded/src/main.rs")),
        @"error: crates/guarded/src/main.rs exists and is not a bundle, so it is not replaced"
    );
    assert_eq!(sandbox.read("crates/guarded/src/main.rs"), before);
    assert_snapshot!(error(sandbox.xtask("bundle guarded --rustc git")), @"error: git is not rustc");

    let released = "// guarded\n\nfn main() {\n\tjudge_kit::judge(&Old)\n}\n\nmod judge_kit {\n} // judge_kit\n";
    sandbox.write("main.rs", released);
    let bundle = || sandbox.xtask("bundle guarded --output main.rs");
    sandbox.edit(
        "crates/guarded/Cargo.toml",
        "compare = ",
        "source-limit-bytes = 1000\ncompare = ",
    );
    bundle().fails().saying("source-limit-bytes is 1000");
    sandbox.write("fixtures/guarded/example.ans", "0\n");
    bundle().fails().saying("example").saying("wrong answer");
    assert_eq!(sandbox.read("main.rs"), released);
}

#[test]
fn slim_bundles_fit_their_budgets() {
    let sandbox = Sandbox::copy();
    sandbox.xtask("new searched --short").passes();
    sandbox.xtask("new weighed --short").passes();
    unpack(&sandbox, include_str!("bundle/search.txt"));
    let budgets = [
        ("searched", 14_000),
        ("weighed", 14_000),
        ("knights-fen", 25_000),
        ("pole-minowe", 25_000),
        ("wireless-charge", 25_000),
    ];
    // Each replaces the one before, in a folder that the first has made.
    for (problem, most) in budgets {
        sandbox.xtask(&format!("bundle {problem} --slim --output out/main.rs")).passes();
        let bytes = sandbox.read("out/main.rs").len();
        assert!(bytes <= most, "{problem} has {bytes} bytes");
    }
}

#[test]
fn a_slim_bundle_passes_over_no_fixture_in_silence() {
    let sandbox = Sandbox::copy();
    sandbox.xtask("new pasted --short").passes();
    sandbox.write("fixtures/pasted/commas.in", "1,2\n");
    sandbox.write("fixtures/pasted/commas.ans", "3\n");
    sandbox.xtask("bundle pasted").passes().saying("which `validate` refuses: commas");
    sandbox.write("fixtures/pasted/spaced.in", "1 2 \n");
    sandbox.write("fixtures/pasted/spaced.ans", "4\n");
    sandbox.xtask("bundle pasted").fails().saying("fixture spaced: wrong answer");
}
