//! Working folders and named files.

use crate::folder::{ADD, Folder, SUMS};

const NAMES: &str = "--input-file sum.in --output-file sum.out";
const ADD_FILES: &str = "read a b <sum.in; echo $((a + b)) >sum.out; echo not judged";

#[test]
fn only_a_source_leaves_the_current_folder() {
    let folder = Folder::with(&SUMS);
    folder.write("table.txt", "0");
    folder.write("mine.sh", "read a b; zero=$(cat table.txt) && echo $((a + b + zero))");
    folder.write("check.sh", r#"[ -e table.txt ] && cmp "$2" "$3""#);
    for (line, verdict) in [
        ("mine.sh", "crash"),
        ("'mine.sh --size=5'", "crash"),
        ("'sh mine.sh'", "accepted"),
        ("'mine.sh --table=table.txt'", "accepted"),
        ("'mine.sh | cat'", "accepted"),
        ("'sh mine.sh' --checker check.sh", "accepted"),
    ] {
        assert_eq!(folder.verdict(&format!("test {line}")), verdict, "{line}");
    }
}

#[test]
fn named_files_serve_sources_and_commands_and_touch_none_of_the_users() {
    let folder = Folder::with(&SUMS);
    folder.write("sum.out", "mine");
    folder.write("sub/solve", ADD_FILES);
    folder.write("mine.sh", ADD_FILES);
    for line in ["mine.sh", "'sh mine.sh'", "'sh sub/solve'", "'true && sh mine.sh'"] {
        assert_eq!(folder.verdict(&format!("test {line} {NAMES}")), "accepted", "{line}");
    }
    assert_eq!(folder.read("sum.out"), "mine");
    assert!(!folder.path("sum.in").exists());

    folder.write("gen.sh", "echo $1 1");
    let stress = |reference: &str| {
        folder.run(&format!(
            "stress mine.sh --generator gen.sh --cases 5 {NAMES} --reference {reference}"
        ))
    };
    assert!(stress("mine.sh").ends_with("[0]"));
    assert!(stress("true").contains("the reference fails on seed 1"));
    assert!(folder.run("test mine.sh --input-file ../sum.in").ends_with("[2]"));
}

#[test]
fn output_that_went_astray_gets_a_hint() {
    let folder = Folder::with(&SUMS[..2]);
    for (script, line, hint) in [
        ("echo 3 >sum.out", "mine.sh", "hint: it printed nothing, but wrote sum.out"),
        ("sleep 0.05; echo 3 >out.txt", "'sh mine.sh'", "it printed nothing, but wrote out.txt"),
        (ADD, "mine.sh --output-file a", "hint: it did not write to a, but to standard output"),
        ("echo 3 >b", "mine.sh --input-file i --output-file a", "it did not write to a, but to b"),
    ] {
        folder.write("mine.sh", script);
        let said = folder.run(&format!("test {line}"));
        assert!(said.contains(hint) && said.contains("wrong answer"), "{said}");
    }
    folder.write("mine.sh", "true");
    assert!(!folder.run("test mine.sh").contains("hint"));
}

#[test]
fn the_output_limit_holds_for_an_output_file() {
    let folder = Folder::with(&SUMS[..2]);
    folder.write("mine.sh", "head -c 70000000 /dev/zero >sum.out");
    assert_eq!(folder.verdict(&format!("test mine.sh {NAMES}")), "output-limit");
}
