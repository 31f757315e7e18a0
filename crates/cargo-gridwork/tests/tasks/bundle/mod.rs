mod crates;
mod judges;
mod trial;

use std::{
    fs::{self, File},
    process::{Command, Stdio},
};

use insta::assert_snapshot;

use crate::repo::{Repo, Said};

const MANIFEST: &str = "[package]\nname = \"toy\"\nedition = \"2021\"\n\n\
    [package.metadata.problem]\ntime-limit-ms = 5000\nmemory-limit-mb = 256\nbundle = \"slim\"\n";

/// A workspace whose problem `toy` has this `main`, and must print nothing.
fn program(main: &str) -> Repo {
    let repo = Repo::toy(&[("example.in", ""), ("example.ans", "")]);
    repo.write("crates/toy/Cargo.toml", MANIFEST);
    repo.write("crates/toy/src/main.rs", main);
    repo
}

/// Writes the files of an archive, each of which starts with a line `--- PATH`.
fn unpack(repo: &Repo, archive: &str) {
    let archive = format!("\n{archive}");
    for file in archive.split("\n--- ").skip(1) {
        let (path, text) = file.split_once('\n').unwrap_or((file, ""));
        repo.write(path, &format!("{}\n", text.trim_end()));
    }
}

/// What `main.rs` prints for `input`, compiled and run away from Cargo.
fn as_judged(repo: &Repo, input: &str) -> String {
    as_judged_with(repo, "--edition 2021 -D warnings", input)
}

fn as_judged_with(repo: &Repo, flags: &str, input: &str) -> String {
    let mut rustc = repo.command("rustc", &format!("{flags} -o judged.exe main.rs"));
    Said::from(rustc.env_remove("CARGO_PKG_NAME").output().unwrap()).passes();
    repo.write("judged.in", input);
    let input = Stdio::from(File::open(repo.path("judged.in")).unwrap());
    let mut judged = Command::new(repo.path("judged.exe"));
    Said::from(judged.current_dir(repo.path("")).stdin(input).output().unwrap()).passes().stdout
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
    let repo = Repo::copy();
    unpack(&repo, include_str!("released.txt"));
    repo.task("verify text").passes();

    unpack(&repo, include_str!("faults.txt"));
    repo.edit("crates/text/src/parse.rs", "1, 100)", "1, 100).relaxed(1, 1_000_000)");
    repo.edit("crates/text/src/parse.rs", "-1000, 1000)", "0, 1000).relaxed(-1000, 1000)");
    // With no limit it stays a full bundle.
    repo.edit("crates/text/Cargo.toml", "source-limit-bytes = 50000\n", "");
    repo.write("fixtures/text/example.in", "1\n2\n3 4\n");
    repo.write("fixtures/text/example.ans", "7\n");
    repo.task("bundle text --output main.rs").passes().saying("unused variable: `forgotten`");
    let deep = format!("2\n2\n-7 -5\n1000000\n{}\n", "1 ".repeat(1_000_000));
    assert_eq!(as_judged(&repo, &deep), "-5\n1000000\n");
    let source = repo.read("main.rs");
    for unreached in ["mod reference", "mod generate", "mod cli", "fn bfs", "#[test]"] {
        assert!(!source.contains(unreached), "{unreached}");
    }
    assert!(source.contains("mod forgiving"));

    let limit = format!("source-limit-bytes = {}\ncompare = \"", source.len() - 1);
    repo.edit("crates/text/Cargo.toml", "compare = \"", &limit);
    repo.task("bundle text --output main.rs").passes().saying("so this one is slim");
    assert!(!repo.read("main.rs").contains("mod forgiving"));
}

/// Its fixture's answer has a word for each form.
#[test]
fn a_program_keeps_its_meaning_in_every_form() {
    let repo = Repo::copy();
    unpack(&repo, include_str!("forms.txt"));
    let commit = "-c user.name=test -c user.email=test@example.com commit --no-gpg-sign -m first";
    for step in ["init", "add .", commit] {
        Said::from(repo.command("git", &format!("-C afar {step}")).output().unwrap()).passes();
    }
    let url = format!("file://{}", repo.path("afar").display()).replace('\\', "/");
    repo.edit("crates/forms/Cargo.toml", "GIT", &url);

    repo.task("bundle forms --output main.rs").passes();
    assert_eq!(as_judged(&repo, "1000000"), repo.read("fixtures/forms/example.ans"));
    let source = repo.read("main.rs");
    assert!(
        source.contains("/// The library has a private method of this name.\ntrait Secret {\n")
    );
    for unreached in ["never_called", "never multiplied", "never_bundled", "Missing"] {
        assert!(!source.contains(unreached), "{unreached}");
    }
}

#[test]
fn an_impl_stays_if_a_call_would_fall_through_without_it() {
    let repo = Repo::toy(&[]);
    unpack(&repo, include_str!("unnamed.txt"));
    repo.task("bundle unnamed --output main.rs").passes();
    assert_eq!(as_judged(&repo, ""), "outer\n");
}

#[test]
fn an_operator_that_never_runs_brings_back_only_its_impl() {
    let repo = Repo::copy();
    repo.task("new orders --short").passes();
    let itertools = "[dependencies]\nitertools.workspace = true";
    repo.edit("crates/orders/Cargo.toml", "[dependencies]", itertools);
    // Counting them never indexes, though `next` does.
    let count = "a + b + itertools::Itertools::permutations(0..3, 3).count() as i64 - 6";
    repo.edit("crates/orders/src/main.rs", "a + b", count);
    repo.task("bundle orders --output main.rs").passes();
    let bytes = repo.read("main.rs").len();
    assert!(bytes < 30_000, "{bytes} bytes");
}

/// No fixture reaches these calls, so the trial cannot find them.
#[test]
fn println_and_exit_keep_their_place_among_the_answers() {
    let repo = Repo::copy();
    repo.task("new mixed --short").passes();
    let main = "crates/mixed/src/main.rs";
    let calls = "    match a {\n        -7 => println!(\"seven\"),\n        \
        -8 => std::process::exit(0),\n        \
        -9 => std::io::Write::write_all(&mut std::io::stdout(), b\"nine\\n\").unwrap(),\n        \
        -6 => std::thread::spawn(|| std::process::exit(0)).join().unwrap(),\n        \
        _ => {}\n    }\n    Ok(a + b)";
    repo.edit(main, "    Ok(a + b)", calls);
    repo.edit(main, ".run()", ".layout(Layout::until_end()).run()");
    repo.task("bundle mixed --output main.rs").passes();
    assert_eq!(as_judged(&repo, "1 2\n-7 0\n-9 0\n-8 0\n5 6\n"), "3\nseven\n-7\nnine\n-9\n");
    assert_eq!(as_judged(&repo, "1 2\n-6 0\n"), "3\n");

    repo.edit(main, ".run()", ".numbered().run()");
    repo.write("fixtures/mixed/example.in", "1 2\n-8 0\n");
    repo.write("fixtures/mixed/example.ans", "Case #1:\n3\n");
    repo.edit(main, "Parsed<i64>", "Parsed<Vec<Vec<i64>>>");
    repo.edit(main, "Ok(a + b)", "Ok(vec![vec![a + b]])");
    repo.edit(main, "_ => {}", "_ => std::thread::spawn(|| ()).join().unwrap(),");
    repo.task("bundle mixed").passes();
}

#[test]
fn what_cannot_be_bundled_is_named_by_file_and_line() {
    let repo = Repo::copy();
    repo.task("new refused --short").passes();
    let manifest = "crates/refused/Cargo.toml";
    let main = "crates/refused/src/main.rs";
    let bundle = || repo.task("bundle refused --output main.rs");
    repo.edit(
        manifest,
        "[dependencies]",
        "[dependencies]\nitertools.workspace = true\nsmallvec.workspace = true\n\
         same.path = \"../../same\"",
    );
    unpack(&repo, include_str!("procedural.txt"));
    // A reference may use any crate, and its name may be a variable's too.
    repo.edit(
        main,
        "    Ok(a + b)",
        "    let plain = smallvec::SmallVec::<[i64; 2]>::from([a, b]);\n    Ok(plain.iter().sum())",
    );
    repo.edit(
        main,
        ".run()\n}",
        ".reference(plain).run()\n}\n\nuse itertools::Itertools;\n\n\
        fn plain(input: &mut Scanner) -> Parsed<i64> {\n    \
        Ok(input.list::<i64>(2)?.into_iter().sum1().unwrap())\n}",
    );
    repo.edit(main, "plain.iter().sum()", "same::same!(plain.iter().sum())");
    assert_snapshot!(error(bundle()), @r"
    error: a procedural macro or a native library cannot be bundled, and the solution uses:
      crates/refused/src/main.rs:6:8: `same`
    If the judge offers these crates, list them as `judge-crates` under [package.metadata.problem].
    ");
    assert!(!repo.path("main.rs").exists());

    repo.edit(main, "same::same!(plain.iter().sum())", "plain.iter().sum()");
    bundle().passes();
    assert_eq!(as_judged(&repo, "20 22"), "42\n");
    let source = repo.read("main.rs");
    assert!(source.contains("\n// From smallvec 1.") && !source.contains("itertools"));
    assert!(source.len() < 50_000, "{} bytes", source.len());

    repo.edit(manifest, "compare = ", "judge-crates = [\"smallvec\"]\ncompare = ");
    bundle().passes();
    let source = repo.read("main.rs");
    assert!(source.contains("// Needs smallvec from the judge.") && !source.contains("itertools"));

    let hidden = "macro_rules! variable {\n    ($name:expr) => {\n        option_env!($name)\n    };\n}\n\nfn solve";
    repo.edit(main, "fn solve", hidden);
    repo.edit(main, "    Ok(plain", "    assert!(variable!(\"CARGO\").is_some());\n    Ok(plain");
    assert_snapshot!(error(bundle()), @r"
    error: this cannot be bundled:
      crates/refused/src/main.rs:5: `option_env!` cannot be bundled: its argument is not a literal; write it out
    ");
    assert_eq!(repo.read("main.rs"), source);
}

#[test]
fn a_bundle_holds_its_libraries_as_they_were_written_and_only_what_it_calls() {
    let repo = Repo::copy();
    repo.task("new weighed --short").passes();
    unpack(&repo, include_str!("search.txt"));
    repo.task("bundle weighed --output out/main.rs").passes();
    let source = repo.read("out/main.rs");
    let credit = ", a library of gridwork.\n// Licence: MIT OR Apache-2.0.\npub mod grid_core {\n";
    for kept in [credit, "\n\tpub mod search {\n", "\t\tpub fn dijkstra<", "256 << 20"] {
        assert!(source.contains(kept), "{kept}");
    }
    for unreached in
        ["pub fn bfs", "mod regions", "mod windows", "mod hex", "File::", "///", " {\n\t}\n"]
    {
        assert!(!source.contains(unreached), "{unreached}");
    }
    assert!(source.len() < 50_000, "{} bytes", source.len());
}

/// A workspace of its own, with a library of edition 2018.
fn with_old_library() -> Repo {
    let repo = Repo::toy(&[]);
    unpack(&repo, include_str!("library.txt"));
    repo
}

#[test]
fn an_old_library_means_the_same_with_or_without_its_spacing() {
    let repo = with_old_library();
    let bundle = || repo.task("bundle user --output main.rs").passes();
    bundle();
    let source = repo.read("main.rs");
    assert!(source.contains("[1, 2].iter()") && !source.contains("never_called"));

    let limit = format!("source-limit-bytes = {}\nbundle = ", source.len() - 1);
    repo.edit("crates/user/Cargo.toml", "bundle = ", &limit);
    bundle().saying("so its libraries lose their spacing");
    assert!(repo.read("main.rs").contains("// By A. Author.\n// Licence: CC0-1.0.\n"));
    assert_eq!(as_judged(&repo, ""), repo.read("fixtures/user/example.ans"));
}

#[test]
fn code_for_another_target_keeps_only_what_its_library_can_name() {
    let repo = Repo::toy(&[]);
    unpack(&repo, include_str!("elsewhere.txt"));
    let source = repo.task("bundle user --output -").passes().stdout;
    assert!(source.contains("needed elsewhere") && !source.contains("only a namesake"));
}

#[cfg(unix)]
#[test]
fn without_a_list_of_functions_only_names_decide() {
    use std::os::unix::fs::PermissionsExt;

    let repo = with_old_library();
    let script = "#!/bin/sh\nfor flag; do\n  shift\n  \
        [ \"$flag\" = -Cdebuginfo=line-tables-only ] || set -- \"$@\" \"$flag\"\ndone\nexec rustc \"$@\"\n";
    repo.write("mute-rustc", script);
    let mut bundle = repo.task_command("bundle user --output main.rs");
    fs::set_permissions(repo.path("mute-rustc"), fs::Permissions::from_mode(0o755)).unwrap();
    Said::from(bundle.env("RUSTC", repo.path("mute-rustc")).output().unwrap())
        .passes()
        .saying("list of functions cannot be read");
    assert!(repo.read("main.rs").contains("never_called"));
}

#[test]
fn a_bundle_holds_nothing_of_the_users_environment() {
    let repo = program(
        "fn main() {\n    eprintln!(\"{:?}\", (option_env!(\"MY_TOKEN\"), env!(\"CARGO_MANIFEST_DIR\")));\n}\n",
    );
    let bundle = || {
        let mut task = repo.task_command("bundle toy --output -");
        Said::from(task.env("MY_TOKEN", "hunter2").output().unwrap())
    };
    let source = bundle().passes().saying("main.rs:2:49: in a bundle, the crate's folder").stdout;
    assert!(source.contains("(option_env!(\"MY_TOKEN\"), \".\")"), "{source}");

    repo.edit("crates/toy/src/main.rs", "option_env!", "env!");
    assert_snapshot!(error(bundle()), @r"
    error: this cannot be bundled:
      crates/toy/src/main.rs:2: `env!` cannot be bundled: it would show your MY_TOKEN to others; use `option_env!`, or write the value out
    ");
}

#[test]
fn a_comment_goes_with_the_code_that_it_describes() {
    let repo = program(
        "fn main() {\n    // Stays.\n    let _ = 1;\n    // Above.\n    #[cfg(test)]\n    check(); // Beside.\n}\n",
    );
    let source = repo.task("bundle toy --for kattis --output -").passes().stdout;
    assert!(source.ends_with("fn main() {\n    // Stays.\n    let _ = 1;\n}\n"), "{source}");
}
