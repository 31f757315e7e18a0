use crate::sandbox::{Said, Sandbox};

/// A new problem may reach any part of them, not only the parts that today's bundles do.
#[test]
fn the_shared_crates_compile_whole_under_edition_2021() {
    let sandbox = Sandbox::copy();
    for name in ["grid-core", "judge-kit"] {
        let line = format!(
            "--edition 2021 --crate-type lib --emit metadata -D warnings crates/{name}/src/lib.rs"
        );
        Said::from(sandbox.command("rustc", &line).output().unwrap()).passes();
    }
}

// The problems below are named like modules in the bundle, which must not confuse it.

#[test]
fn an_outside_crate_is_named_unless_the_judge_offers_it() {
    let sandbox = Sandbox::copy();
    sandbox.xtask("new text").passes();
    let (manifest, solve) = ("crates/text/Cargo.toml", "crates/text/src/solve.rs");
    sandbox.edit(manifest, "[dependencies]", "[dependencies]\nsmallvec.workspace = true");
    sandbox.edit(solve, "in terms", "in smallvec::SmallVec::<[i64; 8]>::from_slice(terms)");
    let said = sandbox.xtask("bundle text --output main.rs").fails();
    said.saying("solve.rs:4:17: `smallvec`").saying("judge-crates");
    assert!(!sandbox.path("main.rs").exists());

    sandbox.edit(manifest, "compare = ", "judge-crates = [\"smallvec\"]\ncompare = ");
    sandbox.xtask("bundle text --output main.rs").passes();
    let source = sandbox.read("main.rs");
    assert!(source.contains("smallvec::SmallVec"));
    for unreached in ["mod reference", "mod generate", "mod cli", "grid_core", "thread", "#[test]"]
    {
        assert!(!source.contains(unreached), "{unreached}");
    }
}

#[test]
fn a_bundle_that_is_wrong_or_too_long_is_not_written() {
    let sandbox = Sandbox::copy();
    sandbox.xtask("new solve").passes();
    sandbox.edit("crates/solve/Cargo.toml", "50000", "1000");
    sandbox.xtask("bundle solve --output main.rs").fails().saying("source-limit-bytes is 1000");
    sandbox.write("fixtures/solve/example.ans", "0\n");
    sandbox.xtask("bundle solve --output main.rs").fails().saying("fixture example: wrong answer");
    assert!(!sandbox.path("main.rs").exists());
}
