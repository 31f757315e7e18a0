use std::{ffi::OsStr, fs, os::unix::ffi::OsStrExt, os::unix::fs::symlink};

use insta::assert_snapshot;

use crate::folder::{ADD, Folder, SUMS};

#[test]
fn several_solutions_give_one_table() {
    let folder = Folder::with(&[
        ("data/sample/1.in", "1 2\n"),
        ("data/sample/1.ans", "3\n"),
        ("data/secret/10.IN", "5 -7\r\n"),
        ("data/secret/10.ANS", "\u{feff}-2\r\n"),
        ("data/secret/9.in", "0 -1\n"),
        ("data/secret/9.out", "-1\n"),
        ("data/secret/._9.in", "\0"),
        ("data/secret/9.in~", ""),
        ("all/right.sh", ADD),
        ("all/unsigned.sh", "read a b; echo trying $a >&2; echo $((a + ${b#-}))"),
        ("all/crash.sh", "seq 30 >&2; exit 3"),
        ("all/notes.txt", ""),
    ]);
    assert_snapshot!(folder.run("test all 'echo 3'"));
}

#[test]
fn bad_tests_are_named_and_never_pass() {
    let folder = Folder::with(&[("add.sh", ADD)]);
    let mut said = vec![folder.run("test add.sh"), folder.run("test add.sh --tests nowhere")];
    folder.write("tests/unanswered.in", "1 1\n");
    said.push(folder.run("test add.sh"));
    for (name, text) in SUMS {
        folder.write(name, text);
    }
    folder.write("tests/orphan.ans", "1\n");
    symlink("gone.in", folder.path("tests/link.in")).unwrap();
    said.extend(
        ["test add.sh", "test missing.cpp", "test tests/1.in"].map(|line| folder.run(line)),
    );
    symlink("gone", folder.path("tests/group")).unwrap();
    said.push(folder.run("test add.sh"));
    assert_snapshot!(said.join("\n\n"));
}

#[test]
fn a_huge_tolerance_draws_a_warning() {
    let said = Folder::with(&SUMS).run("test 'echo 99' --float 1e6");
    assert_snapshot!(said.lines().next().unwrap());
}

#[test]
fn checkers_of_either_convention_decide() {
    let folder = Folder::with(&SUMS);
    folder.write(
        "testlib.sh",
        r#"[ "$(tr -d + <"$2")" = "$(cat "$3")" ] || { echo differs >&2; exit 1; }"#,
    );
    folder.write("kattis.sh", r#"[ "$(tr -d +)" = "$(cat "$2")" ] && exit 42; echo differs >"$3"judgemessage.txt; exit $((6 * 7 + 1))"#);
    folder.write("plus.sh", "read a b; echo +$((a + b))");
    for checker in ["testlib.sh", "kattis.sh", "'sh testlib.sh'", "'true && sh kattis.sh'"] {
        assert_eq!(folder.verdict(&format!("test plus.sh --checker {checker}")), "accepted");
        let said = folder.run(&format!("test 'echo 3' --checker {checker}"));
        assert!(
            said.contains("2: wrong answer\n    the checker rejects it\n    differs"),
            "{said}"
        );
    }
}

#[test]
fn a_broken_checker_blames_no_solution() {
    let folder = Folder::with(&SUMS);
    folder.write("add.sh", ADD);
    for checker in [
        "false",
        "'sh -c \"exit 2\"'",
        "'sh -c \"exit 3\"'",
        "'sh -c \"exit 7\"'",
        "'sh gone'",
        "'kill -9 $$ #'",
    ] {
        assert_eq!(
            folder.verdict(&format!("test add.sh --checker {checker}")),
            "refused",
            "{checker}"
        );
    }
    assert_eq!(folder.verdict("test add.sh --checker true --convention kattis"), "refused");
    assert!(folder.run("test add.sh --checker ./gone").contains("cannot start"));

    // These pass the answer itself, and fail only on another output.
    for (error, verdict) in [("NameError", "refused"), ("ValueError", "wrong-answer")] {
        let script = format!(r#"cmp -s "$2" "$3" || {{ echo '{error}: x' >&2; exit 1; }} # 42 43"#);
        folder.write("late.sh", &script);
        assert_eq!(folder.verdict("test 'echo 0' --checker late.sh"), verdict);
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "other systems refuse such names")]
fn any_name_gives_well_formed_junit_and_stays_its_own() {
    let folder = Folder::with(&[]);
    let names: [&[u8]; 8] =
        [b"a", b"a\x01", b"a\x02", b"a\xff", b"a\xfe", b"a\\xff", b"<&\"\n", "\u{ffff}".as_bytes()];
    for name in names {
        for extension in [".in", ".ans"] {
            folder.write(OsStr::from_bytes(&[name, extension.as_bytes()].concat()), "]]>\x1b\n");
        }
    }
    folder.run("test 'echo no' --junit new/report.xml");
    folder.run("test 'echo no' --junit new/report.xml");
    let xml = folder.read("new/report.xml");
    let report = roxmltree::Document::parse(&xml).unwrap();
    let cases = report.descendants().filter(|node| node.has_tag_name("testcase"));
    let found: std::collections::HashSet<_> = cases.map(|case| case.attribute("name")).collect();
    assert_eq!(found.len(), names.len());
    assert_eq!(report.root_element().attribute("failures"), Some("8"));
}

#[test]
fn a_report_replaces_only_a_report() {
    let folder = Folder::with(&SUMS);
    folder.write("add.sh", ADD);
    assert_snapshot!(folder.run("test add.sh --junit add.sh"));
    assert_eq!(folder.read("add.sh"), ADD);
    folder.write("real.xml", "<testsuites/>");
    symlink("real.xml", folder.path("link.xml")).unwrap();
    folder.run("test add.sh --junit link.xml");
    assert!(
        folder.read("real.xml").contains("add.sh")
            && fs::read_link(folder.path("link.xml")).is_ok()
    );
}

#[test]
fn a_full_heap_is_seen_in_the_middle_of_standard_error() {
    let folder = Folder::with(&SUMS[..2]);
    folder
        .write("full.sh", "{ seq 20; echo JavaScript heap out of memory; seq 20; } >&2; exit 134");
    assert_eq!(folder.verdict("test full.sh"), "memory-limit");
}
