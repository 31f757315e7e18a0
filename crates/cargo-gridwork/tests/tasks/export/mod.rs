//! `export`, and the groups that it turns into subtasks. The manual's page on setting has a checker.

use std::{fs, path::PathBuf};

use crate::repo::{self, Repo};

/// The toy, which repeats its input, with a statement, a sample and `files` as more fixtures.
fn toy(files: &[(&str, &str)]) -> Repo {
    let repo = Repo::toy(&[&[("sample.in", "a\n"), ("sample.ans", "a\n")], files].concat());
    repo.edit("crates/toy/Cargo.toml", "300", "1500");
    repo.write("crates/toy/statement.md", "# Say: \"again\"\n\nRepeat the input.\n");
    repo
}

fn append(repo: &Repo, name: &str, text: &str) {
    repo.write(name, &(repo.read(name) + text));
}

fn files(repo: &Repo, folder: &str) -> Vec<(PathBuf, Vec<u8>)> {
    let root = repo.path(folder);
    let files = repo::walk(&root).into_iter().filter(|path| path.is_file());
    files.map(|path| (path.strip_prefix(&root).unwrap().into(), fs::read(path).unwrap())).collect()
}

/// How the program that `folder/build` makes ends, on `input`.
fn status_of(repo: &Repo, folder: &str, arguments: &str, input: &str) -> Option<i32> {
    let program = |name| repo.path(folder).join(name).to_str().unwrap().to_owned();
    if !repo.path(folder).join("run").exists() {
        let mut build = repo.command(&program("build"), "");
        assert!(build.current_dir(repo.path(folder)).status().unwrap().success());
    }
    repo.write("stdin", input);
    let stdin = fs::File::open(repo.path("stdin")).unwrap();
    repo.command(&program("run"), arguments).stdin(stdin).output().unwrap().status.code()
}

#[test]
fn a_package_is_the_same_each_time_and_replaces_only_itself() {
    let repo = toy(&[
        ("saved.in", "b\r\n"),
        ("saved.out", "b\r\n"),
        ("bad.in", "invalid\n"),
        ("bad.ans", "invalid\n"),
        ("unanswered.in", "c\n"),
    ]);
    repo.task("export toy --output out/toy")
        .passes()
        .saying("left out bad: `validate` refuses it")
        .saying("left out unanswered: it has no answer file")
        .saying("it has no input validator");
    let first = files(&repo, "out/toy");
    let names: Vec<_> = first.iter().map(|(name, _)| name.to_str().unwrap()).collect();
    assert_eq!(
        names.join(" "),
        ".timelimit data/sample/sample.ans data/sample/sample.in data/secret/saved.ans \
         data/secret/saved.in problem.yaml problem_statement/problem.en.tex \
         submissions/accepted/toy.rs"
    );
    assert_eq!(repo.read("out/toy/data/secret/saved.in"), "b\n");
    assert_eq!(repo.read("out/toy/.timelimit"), "1.5\n");
    assert!(repo.read("out/toy/problem.yaml").contains("\nname: \"Say: \\\"again\\\"\"\n"));
    repo.task("export toy --output out/toy").passes();
    assert!(files(&repo, "out/toy") == first);

    repo.task("export toy --output toy.zip").passes();
    let zip = fs::read(repo.path("toy.zip")).unwrap();
    repo.task("export toy --output toy.zip").passes();
    assert!(fs::read(repo.path("toy.zip")).unwrap() == zip);

    repo.write("out/toy/.notes", "mine");
    repo.task("export toy --output out/toy").fails().saying("has changed since it was exported");
    fs::remove_file(repo.path("out/toy/.notes")).unwrap();
    fs::create_dir(repo.path("out/toy/attachments")).unwrap();
    repo.task("export toy --output out/toy").fails().saying("has changed since it was exported");
    fs::remove_dir(repo.path("out/toy/attachments")).unwrap();
    repo.edit("out/toy/problem.yaml", "64", "65");
    repo.task("export toy --output out/toy").fails().saying("has changed since it was exported");
    repo.write("mine.zip", "mine");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("missing", repo.path("link.zip")).unwrap();
        repo.task("export toy --output link.zip").fails().saying("is not an export");
    }
    for path in ["mine.zip", "Cargo.toml", "fixtures", "new/../fixtures"] {
        repo.task(&format!("export toy --output {path}")).fails().saying("is not an export");
    }
    assert_eq!(repo.read("mine.zip"), "mine");
}

#[test]
fn nothing_is_written_of_a_problem_that_is_not_ready() {
    let repo = toy(&[]);
    let fails = |cause: &str| drop(repo.task("export toy --output out").fails().saying(cause));
    fails("needs a test that is not a sample");
    repo.write("fixtures/toy/b.in", "b\n");
    repo.write("fixtures/toy/b.ans", "b\n");
    repo.write("crates/toy/solutions/accepted/two words.rs", "fn main() {}");
    fails("cannot hold submissions/accepted/two words.rs");
    let accepted = repo.path("crates/toy/solutions/accepted");
    fs::rename(accepted.join("two words.rs"), accepted.join("silent.rs")).unwrap();
    fails("the package fails its check");
    fs::write(repo.path("crates/toy/statement.md"), b"# Caf\xe9\n").unwrap();
    fails("statement.md is not in UTF-8");
    fs::remove_file(repo.path("crates/toy/statement.md")).unwrap();
    fails("write crates/toy/statement.md");
    assert!(!repo.path("out").exists());
}

#[test]
fn a_checker_that_follows_testlib_is_adapted() {
    let repo = toy(&[("b.in", "b\n"), ("b.ans", "B\n")]);
    append(&repo, "crates/toy/Cargo.toml", "compare = { checker = \"upper.rs\" }\n");
    repo.write(
        "crates/toy/upper.rs",
        "fn main() {
            let text = |n| std::fs::read_to_string(std::env::args().nth(n).unwrap()).unwrap();
            if text(2).to_uppercase() != text(3).to_uppercase() {
                println!(\"WA\");
            }
            std::process::exit(text(2).is_empty().into())
        }",
    );
    repo.write("crates/toy/solutions/wrong_answer/silent.rs", "fn main() {}");
    // The checker rejects this one only by what it prints.
    repo.write("crates/toy/solutions/wrong_answer/other.rs", "fn main() { println!(\"c\") }");
    repo.task("export toy --output out").passes().saying("wrong_answer/silent.rs");
}

#[test]
fn a_checker_that_always_exits_with_0_accepts_no_wrong_output() {
    let repo = toy(&[("b.in", "b\n"), ("b.ans", "b\n")]);
    append(&repo, "crates/toy/Cargo.toml", "compare = { checker = \"python3 says.py\" }\n");
    let checker = |right: &str, wrong: &str| {
        format!(
            "import sys\noutput, answer = (open(path).read() for path in sys.argv[2:])\n\
             print({right:?} if output == answer else {wrong:?}, end='')\n"
        )
    };
    repo.write("crates/toy/says.py", &checker("1.0", "0.0"));
    repo.task("export toy --output out").fails().saying("must print \"ok\", or never print");
    repo.write("crates/toy/says.py", &checker("ok", "WA"));
    repo.task("export toy --output out").passes();

    // 42 accepts, 43 rejects, and any other status is an error of the package.
    let files = "fixtures/toy/b.in fixtures/toy/b.ans .";
    let on = |output| status_of(&repo, "out/output_validators/checker", files, output);
    for (right, wrong, status) in [
        ("OK 1 word\n", "wrong answer\n", 43),
        ("", "NO\n", 1),
        ("", "that is not it", 1),
        ("ok\n", "", 1),
        ("ok\n", "ok: False\n", 1),
        ("ok\nok\n", "ok\ntoo long\n", 1),
    ] {
        repo.write("out/output_validators/checker/checker.py", &checker(right, wrong));
        assert_eq!([on("b\n"), on("c\n")], [Some(42), Some(status)], "{wrong}");
    }
    repo.write("out/output_validators/checker/checker.py", "import not_installed\n");
    assert_eq!(on("b\n"), Some(1));
}

#[test]
fn spaces_count_where_an_answer_is_a_picture() {
    let repo = toy(&[("b.in", " #\n#\n"), ("b.ans", " #\n#\n")]);
    let unindented = "fn main() { print!(\"{}\", \
        std::io::read_to_string(std::io::stdin()).unwrap().trim_start()) }";
    repo.write("crates/toy/solutions/wrong_answer/unindented.rs", unindented);
    repo.task("export toy --output out").passes().saying("wrong_answer/unindented.rs");
}

#[test]
fn a_solutions_points_must_fit_its_folder() {
    let repo = toy(&[("a/1.in", "a\n"), ("a/1.ans", "a\n"), ("b/1.in", "b\n"), ("b/1.ans", "b\n")]);
    let solution = |folder: &str, line: &str| {
        let _ = fs::remove_dir_all(repo.path("crates/toy/solutions"));
        let source = format!("fn main() {{ println!({line:?}) }}");
        repo.write(&format!("crates/toy/solutions/{folder}/fixed.rs"), &source);
        repo.task("verify --solutions")
    };
    solution("partially_accepted", "a").fails().saying("needs groups with points");
    append(&repo, "crates/toy/Cargo.toml", "groups = { a = 30, b = 70 }\n");
    solution("partially_accepted", "a").passes();
    solution("partially_accepted", "c").fails().saying("it gets 0 of 100 points");
    repo.task("verify --solutions --fixtures fixtures").fails().saying("it gets 0 of 100 points");
    repo.write("other/toy/1.in", "a\n");
    repo.write("other/toy/1.ans", "a\n");
    repo.task("verify --solutions --fixtures other").saying("need a test in every group");
    solution("wrong_answer", "b").fails().saying("it gets 70 of 100 points");
    repo.task("export toy --output out").fails().saying("it gets 70 of 100 points");

    // A test that two groups share counts in both, whatever its line ends.
    repo.write("fixtures/toy/b/2.in", "a\r\n");
    repo.write("fixtures/toy/b/2.ans", "a\r\n");
    solution("partially_accepted", "b").fails().saying("it gets 0 of 100 points");
    fs::remove_file(repo.path("fixtures/toy/a/1.ans")).unwrap();
    repo.task("verify --solutions").fails().saying("`a` has no valid fixture with an answer");

    repo.write("fixtures/toy/b/2.in", "invalid\n");
    repo.write("fixtures/toy/b/2.ans", "invalid\n");
    repo.task("verify").fails().saying("not a valid test of the group `b`");
    repo.write("fixtures/toy/b/2.args", "--other\n");
    repo.task("verify").fails().saying("it is in the group `b`, but a judge gives no arguments");
    repo.edit("crates/toy/Cargo.toml", "b = 70", "c = 70");
    repo.task("verify").fails().saying("the group `c` has no fixture");
}

#[test]
fn a_librarys_validator_has_its_bounds_its_rule_and_its_checker() {
    let repo = Repo::copy();
    repo.task("new export-runs --library").passes();
    repo.write("crates/export-runs/statement.md", "# Runs\n");
    repo.edit(
        "crates/export-runs/src/main.rs",
        ".run()",
        ".group(\"short\", |terms| terms.len() <= 2)
        .checker(|_, _, output, answer| {
            let is_right = answer.read::<i64>()? == output.read::<i64>()?;
            is_right.then_some(()).ok_or(\"another sum\".into())
        })
        .run()",
    );
    repo.task("verify export-runs").fails().saying("`short` has a rule but no points");
    append(
        &repo,
        "crates/export-runs/Cargo.toml",
        "[package.metadata.problem.groups]\nshort = 7\n",
    );
    repo.write("fixtures/export-runs/short/two.in", "1\n2\n3 4\n");
    repo.write("fixtures/export-runs/short/two.ans", "7\n");
    repo.task("export export-runs --output out").passes();

    assert!(repo.read("out/data/secret/short/testdata.yaml").contains("flags: \"short\""));
    let checkout = repo.path("");
    let source = repo.read("out/input_validators/validator/main.rs");
    assert!(!source.contains(checkout.to_str().unwrap()));
    assert!(source == repo.read("out/output_validators/validator/main.rs"));
    let judging = "out/data/secret/short/two.in out/data/secret/short/two.ans .";
    for (arguments, input, status) in [
        ("", "1\n3\n1 2 3\n", 42),
        ("short", "1\n3\n1 2 3\n", 43),
        ("short", "1\n2\n1 2\n", 42),
        ("short", "1\n2\n1  2\n", 43),
        ("", "1\n1\n1001\n", 43),
        ("long", "1\n1\n1\n", 1),
        (judging, " 7", 42),
        (judging, "7 7\n", 43),
        (judging, "8\n", 43),
        ("out/data/secret/short/two.in out/problem.yaml .", "7\n", 1),
    ] {
        let ended = status_of(&repo, "out/input_validators/validator", arguments, input);
        assert_eq!(ended, Some(status), "{arguments} on {input:?}");
    }
    assert_eq!(repo.read("judgemessage.txt"), "another sum\n");

    repo.edit("crates/export-runs/src/main.rs", ".run()", ".group(\"short\", |_| false).run()");
    repo.task("verify export-runs").fails().saying("`short` has two rules");
}
