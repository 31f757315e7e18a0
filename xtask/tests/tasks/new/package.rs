use insta::assert_snapshot;

use crate::sandbox::Sandbox;

const PUBLISHABLE: &str =
    "version = \"0.1.0\"\ndescription = \"Repeats\"\nlicense = \"MIT OR Apache-2.0\"\nedition";

#[test]
fn a_short_crate_gets_what_it_lacks_and_is_tried_from_its_archive() {
    let sandbox = Sandbox::toy(&[("a.in", "1\n"), ("a.ans", "1\n")]);
    let manifest = "crates/toy/Cargo.toml";
    sandbox.edit(manifest, "edition", "version = \"0.1.0\"\nedition");
    assert_snapshot!(sandbox.xtask("package").fails().stderr.replace('\\', "/"), @r#"
    error: to publish toy, add to crates/toy/Cargo.toml
      under [package]: description = "what it solves"
      under [package]: license.workspace = true
    "#);

    sandbox.edit(manifest, "version = \"0.1.0\"\nedition", PUBLISHABLE);
    assert_snapshot!(sandbox.xtask("package toy").passes().stdout, @r"
    ok   toy 0.1.0

    Nothing was uploaded. To publish, run these in order, skipping any version that is out:
    cargo publish -p toy
    ");
    assert!(sandbox.read("crates/toy/README.md").starts_with("# toy\n\nRepeats.\n"));

    // The checkout still builds, but the archive lacks a file.
    sandbox.write("outside.txt", "");
    sandbox.edit(
        "crates/toy/src/main.rs",
        "fn main() {",
        "const _: &str = include_str!(\"../../../outside.txt\");\nfn main() {",
    );
    sandbox.xtask("package --no-tests").fails().saying("the archive of toy does not work");
}
