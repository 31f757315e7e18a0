use std::os::unix::fs::symlink;

use insta::assert_snapshot;

use crate::folder::{ADD, Folder, has};

const NEW: &str = "problem_format_version: 2025-09\n";

/// Wrong on the second secret test, and crashes on the third.
const MIXED: &str = "read a b; [ $a = 3 ] && exit 1; echo $((a + ${b#-}))";

fn package(settings: &str) -> Folder {
    Folder::with(&[
        ("p/problem.yaml", settings),
        ("p/data/sample/1.in", "1 2\n"),
        ("p/data/sample/1.ans", "3\n"),
        ("p/data/secret/easy/1.in", "1 1\n"),
        ("p/data/secret/easy/1.ans", "2\n"),
        ("p/data/secret/hard/2.in", "2 -1\n"),
        ("p/data/secret/hard/2.ans", "1\n"),
        ("p/data/secret/hard/3.in", "3 0\n"),
        ("p/data/secret/hard/3.ans", "3\n"),
        ("p/submissions/accepted/add.sh", ADD),
    ])
}

fn statuses(folder: &Folder, flags: &str) -> Vec<String> {
    let report = folder.json(&format!("check p {flags}"));
    let solutions = report["solutions"].as_array().unwrap().iter();
    solutions.map(|solution| solution["status"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn each_submission_is_held_to_its_folder() {
    let folder = package("type: scoring\nlimits:\n  time_multiplier: 2\n  memry: 5\n");
    for end in ["in", "ans"] {
        symlink(format!("../easy/1.{end}"), folder.path(format!("p/data/secret/hard/1.{end}")))
            .unwrap();
    }
    for (name, source) in [
        ("accepted/other.hs", ""),
        ("accepted/misplaced.sh", MIXED),
        ("partially_accepted/some.sh", MIXED),
        ("run_time_error/mixed.sh", MIXED),
        ("slow_accepted/add.sh", ADD),
        ("time_limit_exceeded/spin.sh", "while :; do :; done"),
        ("wrong_answer/mixed.sh", MIXED),
        ("wrong_answer/right.sh", ADD),
    ] {
        folder.write(format!("p/submissions/{name}"), source);
    }
    // Either accepted submission may be the slower.
    assert_snapshot!(folder.run("check p").replace("misplaced.sh sets", "add.sh sets"));
}

#[test]
fn the_newer_formats_hold_every_test_to_the_rule() {
    for (settings, flags, status) in
        [("", "", "passed"), ("", "--all", "failed"), (NEW, "", "failed")]
    {
        let folder = package(settings);
        folder.write("p/submissions/wrong_answer/mixed.sh", MIXED);
        assert_eq!(statuses(&folder, flags), ["passed", status]);
    }
}

#[test]
fn submissions_yaml_adds_rules_and_replaces_them() {
    let folder = package(NEW);
    folder.write("p/submissions/wrong_answer/mixed.sh", MIXED);
    let loose = "wrong_answer: { permitted: [AC, WA, RTE] }\n";
    for (more, status) in [
        ("", "passed"),
        (
            "'*/{mixed,other}.sh': { secret/easy: { permitted: [AC] }, 'secret/*/3': { required: [RTE] } }",
            "passed",
        ),
        ("'*/mixed.sh': { secret/hard: { permitted: [AC, WA] } }", "failed"),
        ("'*/mixed.sh': { sample: { required: [WA] } }", "failed"),
        ("'*/mixed.sh': { message: never said }", "failed"),
        ("'*/mixed.sh': { score: [10, 20] }", "not-checked"),
    ] {
        folder.write("p/submissions/submissions.yaml", format!("{loose}{more}"));
        assert_eq!(statuses(&folder, ""), ["passed", status], "{more}");
    }
}

#[test]
fn flags_come_from_the_nearest_group() {
    let folder = package(NEW);
    folder.write(
        "p/submissions/accepted/add.sh",
        "read a b; [ $a = 1 ] && echo $((a + b)) || echo $((a + b)).05",
    );
    folder.write(
        "p/data/secret/test_group.yaml",
        "output_validator_args: [float_absolute_tolerance, 0.1]",
    );
    assert_eq!(statuses(&folder, ""), ["passed"]);
    folder.write("p/data/secret/hard/3.yaml", "output_validator_args: []");
    assert_eq!(statuses(&folder, ""), ["failed"]);
}

#[test]
fn a_submission_gets_its_arguments_files_includes_and_constants() {
    let folder = package(&format!("{NEW}constants: {{ zero: 0 }}"));
    folder.write("p/include/shell/helper.txt", "add() { echo $(($1 + $2 + $3 + {{zero}})); }");
    folder.write(
        "p/submissions/accepted/add.sh",
        ". ./helper.txt; read a b; add $a $b $((${1:-0} + $(cat more || echo 0)))",
    );
    folder.write("p/data/sample/1.ans", "113\n");
    folder.write("p/data/sample/1.yaml", "args: ['10']");
    folder.write("p/data/sample/1.files/more", "100");
    assert_eq!(statuses(&folder, ""), ["passed"]);
}

#[test]
fn custom_validators_are_built_and_given_their_flags() {
    let validator = r#"read n; [ "$4" = odd ] || exit 1; [ $((n % 2)) = $(($(cat "$2") % 2)) ] && exit 42; exit 43"#;
    for (settings, path) in [
        ("validation: custom\nvalidator_flags: odd", "output_validators/parity.sh"),
        ("validation: custom\nvalidator_flags: odd", "output_validators/parity/source"),
        (NEW, "output_validator/parity.sh"),
    ] {
        let folder = package(settings);
        folder.write(format!("p/{path}"), validator);
        if path.ends_with("source") {
            folder.write("p/output_validators/parity/build", "#!/bin/sh\ncp source run");
        }
        folder.write("p/data/testdata.yaml", "output_validator_flags: odd");
        folder.write("p/submissions/accepted/more.sh", "read a b; echo $((a + b + 2))");
        folder.write("p/submissions/wrong_answer/one.sh", "echo 1");
        assert_eq!(statuses(&folder, ""), ["passed"; 3], "{path}");
    }
}

#[test]
fn an_interactive_package_runs_and_a_multi_pass_one_is_not_checked() {
    let folder = package(&format!("{NEW}type: interactive"));
    folder.write(
        "p/output_validator/run",
        r#"cat "$1"; read n; [ "$n" = $(cat "$2") ] && exit 42; exit 43"#,
    );
    folder.write("p/submissions/wrong_answer/one.sh", "echo 1");
    assert_eq!(statuses(&folder, ""), ["passed"; 2]);
    folder.write("p/problem.yaml", format!("{NEW}type: [interactive, multi-pass]"));
    assert_eq!(statuses(&folder, ""), ["not-checked"; 2]);
    assert!(folder.run("check p").ends_with("[1]"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_time_limit_is_given_or_derived() {
    let one_second = format!("read a b; [ $a = 2 ] && {}; echo $((a + b))", crate::ONE_SECOND);
    for (settings, milliseconds) in [
        ("limits: { time_multiplier: 2.4 }".to_owned(), 3000),
        (format!("{NEW}limits: {{ time_resolution: 0.8 }}"), 2400),
        (format!("{NEW}limits: {{ time_limit: 7.5 }}"), 7500),
    ] {
        let folder = package(&settings);
        folder.write("p/submissions/accepted/slow.sh", &one_second);
        let report = folder.json("check p");
        assert_eq!(report["time_limit_ms"], milliseconds, "{settings}");
        let setter = (milliseconds != 7500).then_some("accepted/slow.sh");
        assert_eq!(report["time_limit_set_by"].as_str(), setter);
    }
}

#[test]
fn a_broken_package_is_named_with_its_cause() {
    let mut said = Vec::new();
    for (name, text) in [
        ("problem.yaml", "limits: [1"),
        ("problem.yaml", "limits:\n  memory: lots"),
        ("problem.yaml", "problem_format_version: 1999"),
        ("problem.yaml", "validation: custom"),
        ("problem.yaml", "validator_flags: float_tolerance"),
        ("data/secret/testdata.yaml", "a: b: c"),
        ("data/secret/4.in", "1 1\n"),
        ("data/secret/4.ans", "2\n"),
        ("submissions/submissions.yaml", "accepted: { permitted: [OK] }"),
        ("submissions/submissions.yaml", "accepted: { secret/typo: { permitted: [AC] } }"),
    ] {
        let folder = package("");
        folder.write(format!("p/{name}"), text);
        said.push(folder.run("check p"));
    }
    said.push(package("").run("check p/data"));
    assert_snapshot!(said.join("\n"));
}

#[test]
fn a_submission_may_name_its_verdicts() {
    for (place, verdicts, status) in [
        ("wrong_answer/a.sh", "RUN-ERROR, wrong-answer", "passed"),
        ("accepted/b.sh", "CORRECT,WRONG_ANSWER */", "passed"),
        ("a.sh", "WRONG-ANSWER", "passed"),
        ("wrong_answer/a.sh", "TIMELIMIT", "failed"),
        ("mixed/a.sh", "CHECK-MANUALLY", "not-checked"),
    ] {
        let folder = package("");
        folder.write(
            format!("p/submissions/{place}"),
            format!("# @EXPECTED_RESULTS@: {verdicts}\n{MIXED}"),
        );
        let mut found = statuses(&folder, "");
        found.remove(usize::from(place == "a.sh"));
        assert_eq!(found, [status], "{verdicts}");
    }
}

#[test]
fn a_stray_file_among_the_validators_is_no_validator() {
    for (settings, place) in
        [("validation: custom", "output_validators"), (NEW, "output_validator")]
    {
        let folder = package(settings);
        folder.write(format!("p/{place}/any/v.sh"), "exit 42");
        folder.write(format!("p/{place}/notes.txt"), "");
        folder.write("p/submissions/accepted/any.sh", "echo 0");
        assert_eq!(statuses(&folder, ""), ["passed"; 2], "{place}");
    }
}

#[test]
fn only_a_legacy_package_has_kattiss_default_limits() {
    for (settings, verdict) in
        [("", "output-limit"), ("limits: { output: 9 }", "accepted"), (NEW, "accepted")]
    {
        let folder = package(settings);
        folder.write("spaces.sh", format!("{ADD}head -c 8500000 /dev/zero | tr '\\0' ' '"));
        assert_eq!(folder.verdict("test spaces.sh --tests p --time-limit-ms 9000"), verdict);
    }
}

#[test]
fn an_accepted_submission_keeps_a_margin_under_a_stated_limit() {
    // Any process takes more than the 50 microseconds that this leaves.
    let tight = format!(
        "{NEW}limits: {{ time_limit: 5, time_multipliers: {{ ac_to_time_limit: 100000 }} }}"
    );
    let folder = package(&tight);
    for (flags, start, status) in
        [("", "time limit:", "[1]"), ("--time-limit-ms 5000", "warning:", "[0]")]
    {
        let said = folder.run(&format!("check p {flags}"));
        assert!(said.contains("the time limit should be at least 100000 times that"), "{said}");
        assert!(said.starts_with(start) && said.ends_with(status), "{said}");
    }
}

#[test]
fn the_report_says_which_python_ran() {
    let folder = package("");
    assert!(folder.json("check p")["python"].is_null());
    if has("python3") {
        let wanted = if has("pypy3") { "PyPy" } else { "CPython" };
        let source = format!(
            "import platform\nassert platform.python_implementation() == '{wanted}'\nprint(sum(map(int, input().split())))"
        );
        folder.write("p/submissions/accepted/add.py", source);
        let report = folder.json("check p");
        assert!(report["passed"] == true && report["python"].as_str().unwrap().starts_with(wanted));
    }
}

#[test]
fn yaml_is_read_as_the_formats_tools_read_it() {
    let folder = package(&format!("{NEW}constants: {{ most: 200_000, word: '1_0' }}"));
    folder.write(
        "p/submissions/accepted/add.sh",
        format!("[ {{{{most}}}}-{{{{word}}}} = 200000-1_0 ] || exit 1; {ADD}"),
    );
    folder.write("p/submissions/wrong_answer/mixed.sh", MIXED);
    folder.write("p/submissions/other/crash.sh", "# @EXPECTED_RESULTS@: RUNTIME_ERROR\nexit 1");
    let table = "accepted/*: &a { authors: Ann }\n\
        other/*: &b { <<: *a, permitted: [AC, WA, RTE] }\n\
        wrong_answer: { <<: *b }";
    folder.write("p/submissions/submissions.yaml", table);
    assert_eq!(statuses(&folder, ""), ["passed"; 3]);
}

#[test]
fn names_that_the_format_does_not_take_are_left_out_with_a_warning() {
    let folder = package(NEW);
    for name in [
        "data/secret/-old.in",
        "data/secret/1 (copy).in",
        "data/secret/a b/1.in",
        "submissions/accepted/add (2).sh",
    ] {
        folder.write(format!("p/{name}"), "");
    }
    let said = folder.run("check p");
    assert!(said.matches("is left out").count() == 4 && said.ends_with("[0]"), "{said}");
}

#[test]
fn a_package_takes_only_its_own_languages() {
    for (languages, status) in
        [("[cpp]", "not-checked"), ("[cpp, shell]", "passed"), ("all", "passed")]
    {
        let folder = package(&format!("{NEW}limits: {{ time_limit: 9 }}\nlanguages: {languages}"));
        folder.write("add.sh", ADD);
        assert_eq!(folder.json("test add.sh --tests p")["solutions"][0]["status"], status);
    }
}

#[test]
fn a_validator_finds_the_submitted_files_in_its_folder() {
    let folder = package(NEW);
    folder.write(
        "p/output_validator/v.sh",
        "[ -e v.sh ] && ! grep -q banned mine.sh && exit 42; exit 43",
    );
    folder.write("p/submissions/wrong_answer/mine.sh", "# banned");
    assert_eq!(statuses(&folder, ""), ["passed"; 2]);
}

#[test]
fn online_judge_is_not_defined_in_a_kattis_package() {
    let folder = package(NEW);
    folder.write(
        "p/submissions/run_time_error/local.c",
        "#ifndef ONLINE_JUDGE\nint main() { return 1; }\n#endif",
    );
    if has("gcc") {
        assert_eq!(statuses(&folder, ""), ["passed"; 2]);
    }
}

#[test]
fn a_run_that_the_clock_stops_has_not_nearly_finished() {
    if has("python3") {
        let folder = package("");
        let source = "import time\nwhile time.process_time() < 0.55: pass\ntime.sleep(99)";
        folder.write("p/submissions/time_limit_exceeded/stuck.py", source);
        let said = folder.run("check p --time-limit-ms 500");
        assert!(!said.contains("it takes less than") && said.ends_with("[0]"), "{said}");
    }
}
