use insta::assert_snapshot;

use crate::sandbox::Sandbox;

#[test]
fn a_renamed_problem_keeps_its_fixtures_and_snapshots() {
    let sandbox = Sandbox::copy();
    // One of its own modules has the same name, and must keep it.
    sandbox.xtask("new parse").passes();
    sandbox.write("fixtures/parse/usage.in", "");
    sandbox.write("fixtures/parse/usage.args", "--no-such-flag");
    sandbox.xtask("verify parse --bless").passes();

    let before = sandbox.contents();
    assert_snapshot!(sandbox.xtask("rename parse 1st-try").fails().stderr, @r#"
    error: a problem cannot be called "1st-try": a name starts with a letter, and has only a-z and 0-9, with single hyphens or underscores between
    Try task-1st-try.
    "#);
    assert!(sandbox.contents() == before);

    assert_snapshot!(sandbox.xtask("rename parse best-run").passes().stdout.replace('\\', "/"), @r"
    crates/parse -> crates/best-run
    fixtures/parse -> fixtures/best-run
    xtask/snapshots/parse -> xtask/snapshots/best-run
    edited crates/best-run/Cargo.toml
    edited crates/best-run/README.md
    edited crates/best-run/src/main.rs
    edited crates/best-run/tests/generate.rs
    edited xtask/snapshots/best-run/usage.snap
    ");
    assert!(!sandbox.path("crates/parse").exists());
    assert!(sandbox.read("crates/best-run/README.md").starts_with("# best-run\n"));
    sandbox.cargo("check --locked --release --all-targets --package best-run").passes();
    assert_eq!(sandbox.verdicts("best-run"), ["example: accepted", "usage: accepted"]);
}

#[test]
fn only_names_are_renamed_and_the_profiles_follow() {
    let sandbox = Sandbox::toy(&[("a.in", "")]);
    sandbox.xtask("rename toy a-b").passes();
    let code = "fn main() {\n    let (a, b) = (3, 2);\n    println!(\"a-b {}\", a-b < 0);\n}\n";
    sandbox.write("crates/a-b/src/main.rs", code);
    sandbox.write("crates/a-b/README.md", "# a-b\n\nPrint a-b. See fixtures/a-b.\n");
    let profile = "[profile.release.package]\na-b.codegen-units = 1\n[workspace]";
    sandbox.edit("Cargo.toml", "[workspace]", profile);
    sandbox.xtask("verify --bless").passes();

    sandbox.xtask("rename a-b other").passes().saying("edited Cargo.toml");
    assert_eq!(sandbox.read("crates/other/src/main.rs"), code);
    assert_eq!(
        sandbox.read("crates/other/README.md"),
        "# other\n\nPrint a-b. See fixtures/other.\n"
    );
    assert!(sandbox.read("Cargo.toml").contains("\nother.codegen-units = 1\n"));
    assert_eq!(sandbox.verdicts("other"), ["a: accepted"]);
}
