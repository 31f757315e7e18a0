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
    ");
    assert!(!sandbox.path("crates/parse").exists());
    assert!(sandbox.read("crates/best-run/README.md").starts_with("# best-run\n"));
    sandbox.cargo("check --locked --release --all-targets --package best-run").passes();
    assert_eq!(sandbox.verdicts("best-run"), ["example: accepted", "usage: accepted"]);
}
