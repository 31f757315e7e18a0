//! Downloads from learning platforms, and finding the program in a hand-in.

use itertools::Itertools;

use crate::{
    folder::Folder,
    sayings::{assert_says, column, folder, write_tests, zipped},
};

/// Each student's name, the file that ran and the points, if `files` are the class's zip.
fn marked(files: &[(&str, &str)], flags: &str) -> String {
    let folder = folder(&[]);
    folder.write("work.zip", zipped(files));
    rows(&folder, flags)
}

fn rows(folder: &Folder, flags: &str) -> String {
    write_tests(folder, "tests", "1=yes");
    let report = folder.json(&format!("test --class work.zip --points-each 5 {flags}"));
    let row = |row: &serde_json::Value| {
        let list = serde_json::json!([row]);
        ["name", "file", "points"].map(|key| column(&list, key)).join(" | ")
    };
    report["solutions"].as_array().unwrap().iter().map(row).join("\n")
}

#[test]
fn a_download_from_canvas_gives_each_student_one_row() {
    let files = [
        ("ann_11_901_sum-2.say", "yes"),
        ("ann_11_902_report.pdf", "%PDF"),
        ("bo_LATE_12_1000_sum-1.say", "yes"),
        ("bo_12_999_sum.say", "no"),
        ("bo_13_905_a_1_2_b.say", "no"),
        ("cy_14_text.html", ""),
        ("di_15_906_part-1.say", "yes"),
        ("di_15_907_part-2.say", "no"),
        ("LATE_anon_x7Qab_908_sum.say", "yes"),
        ("paper.say", "yes"),
    ];
    insta::assert_snapshot!(marked(&files, ""), @r"
    ann | sum.say | 5
    anon_x7Qab | sum.say | 5
    bo (12) | sum.say | 5
    bo (13) | a_1_2_b.say | 0
    cy | null | null
    di | null | null
    paper.say | paper.say | 5
    ");
    assert_eq!(marked(&files[6..7], "--task part-1"), "di | part-1.say | 5");
}

#[test]
fn names_that_only_look_like_canvass_are_students() {
    let rows = marked(&[("hw_1_2_ann.say", "yes"), ("hw_1_2_bo.say", "no")], "");
    assert_eq!(rows, "hw_1_2_ann.say | hw_1_2_ann.say | 5\nhw_1_2_bo.say | hw_1_2_bo.say | 0");
    let labs = [("lab_3_1001_a.say", "yes"), ("lab_3_1002_a.say", "no"), ("lab_4_7_a.say", "no")];
    insta::assert_snapshot!(marked(&labs, ""), @r"
    lab_3_1001_a.say | lab_3_1001_a.say | 5
    lab_3_1002_a.say | lab_3_1002_a.say | 0
    lab_4_7_a.say | lab_4_7_a.say | 0
    ");
    let folder = folder(&[("work/lab_3_1001_ann.say", "yes"), ("work/lab_3_1002_bo.say", "no")]);
    write_tests(&folder, "tests", "1=yes");
    assert_says(&folder.run("test --class work"), "if they belong to different students");
}

#[test]
fn a_download_from_moodle_may_have_folders_or_be_flat() {
    for separator in ["/", "_", "_/"] {
        let file = format!("Ann Lee_101_assignsubmission_file{separator}sum.say");
        let text = format!("Ann Lee_101_assignsubmission_onlinetext{separator}onlinetext.html");
        assert_eq!(marked(&[(&file, "yes")], ""), "Ann Lee | sum.say | 5");
        assert_eq!(marked(&[(&file, "yes"), (&text, "")], ""), "Ann Lee | sum.say | 5");
        assert_eq!(marked(&[(&text, "")], ""), "Ann Lee | null | null");
    }
}

#[test]
fn a_download_from_blackboard_is_named_by_its_receipts() {
    let files = [
        ("HW_1_a_lee_attempt_2026-10-01-09-30-00.txt", "Name: Ann Lee (a_lee)\r\nAssignment: HW 1"),
        ("HW_1_a_lee_attempt_2026-10-01-09-30-00_old.say", "no"),
        ("HW_1_a_lee_attempt_2026-10-02-08-00-00_new.say", "yes"),
        ("HW_1_b_lee_attempt_2026-10-01-09-30-00_sum.say", "no"),
    ];
    assert_eq!(marked(&files, ""), "Ann Lee | new.say | 5\nlee | sum.say | 0");
}

#[test]
fn a_download_from_teams_is_marked_in_its_last_version() {
    let files = [
        ("Submitted files/Ann Lee/Sum/Version 9/old.say", "no"),
        ("Submitted files/Ann Lee/Sum/Version 10/new.say", "yes"),
        ("Submitted files/Ann Lee/Other/Version 11/other.say", "no"),
        ("Working files/Ann Lee/Sum/draft.say", "no"),
    ];
    assert_eq!(marked(&files[..2], ""), "Ann Lee | new.say | 5");
    assert_eq!(marked(&files, "--task sum"), "Ann Lee | Sum/new.say | 5");
    let own_layout =
        [("ann/hw/Version 1/old.say", "no"), ("ann/final.say", "yes"), ("bo.say", "no")];
    assert_says(&marked(&own_layout, ""), "ann | null | null");
}

#[test]
fn names_in_a_code_page_never_merge() {
    // In Shift JIS both names start with a character whose second byte is `\`.
    let mut zip = zipped(&[("AAAA.say", "yes"), ("BBBB.say", "no")]);
    for (old, new) in [(b"AAAA", b"\x94\\\x93o"), (b"BBBB", b"\x94\\\x90\xa8")] {
        while let Some(at) = zip.windows(4).position(|window| window == old) {
            zip[at..at + 4].copy_from_slice(new);
        }
    }
    let folder = folder(&[]);
    folder.write("work.zip", zip);
    assert_eq!(rows(&folder, "").lines().count(), 2);
    assert_says(&folder.run("test --class work.zip"), "--zip-encoding");
    assert_says(&folder.run("test --class work.zip --zip-encoding utf-8"), "is not in UTF-8");
    let report = folder.json("test --class work.zip --zip-encoding shift_jis");
    assert_eq!(column(&report["solutions"], "name"), "能勢.say 能登.say");
}

#[test]
fn a_task_is_a_file_a_folder_or_a_zip_of_its_name() {
    let inner = zipped(&[("a.say", "yes")]);
    let files: [(_, &[u8]); 9] = [
        ("file/SUM.say", b"yes"),
        ("file/max.sh", b"echo no"),
        ("folder/hw/Sum/main.say", b"yes"),
        ("folder/hw/Max/main.say", b"no"),
        ("lacks/max.say", b"yes"),
        ("twice/sum.say", b"yes"),
        ("twice/sum.sh", b"echo yes"),
        ("zip/max.say", b"no"),
        ("zip/sum.zip", &inner),
    ];
    let folder = folder(&[]);
    folder.write("work.zip", zipped(&files));
    insta::assert_snapshot!(rows(&folder, "--task sum"), @r"
    file | SUM.say | 5
    folder | Sum/main.say | 5
    lacks | null | null
    twice | null | null
    zip | sum/a.say | 5
    ");
}

#[test]
#[cfg(unix)]
fn a_python_program_is_told_from_its_modules_and_tests() {
    const YES: &str = "print('yes')";
    const MODULE: &str = "WORD = 'yes'\nif __name__ == '__main__':\n    print('no')";
    let files = [
        ("fixed/main.py", "print('no')"),
        ("fixed/main_fixed.py", YES),
        ("module/main.py", "import words\nprint(words.WORD)"),
        ("module/words.py", MODULE),
        ("named/is_prime_test.py", "from util import (\n    word)\nprint(word())"),
        ("named/util.py", "def word():\n    return 'yes'"),
        ("scratch/sum.py", YES),
        ("scratch/scratch_1.py", "print(1)"),
        ("scratch/tempCodeRunnerFile.py", "  )("),
        ("scratch/test.py", "import unittest\nunittest.main()"),
        ("tasks/one.py", MODULE),
        ("tasks/two.py", "import one\nprint(one.WORD)"),
    ];
    if crate::folder::has("python3") {
        insta::assert_snapshot!(marked(&files, ""), @r"
        fixed | null | null
        module | main.py | 5
        named | is_prime_test.py | 5
        scratch | sum.py | 5
        tasks | null | null
        ");
        let broken = [("a/two.py", files[11].1), ("a/one.py", MODULE), ("a/three.py", "print(")];
        assert_eq!(
            marked(&[&broken[..], &[("b/x.py", "")]].concat(), "--task two").lines().next(),
            Some("a | two.py | 5")
        );
    }
}

#[test]
#[cfg(unix)]
fn a_compiled_task_keeps_its_helpers_and_loses_the_other_tasks() {
    let files = [
        ("ann_1_1_sum.c", "#include \"say.h\"\nint main() { int max = 0; say(); return max; }"),
        ("ann_1_2_say-1.h", "void say(void);"),
        ("ann_1_3_output.c", "#include <stdio.h>\nvoid say(void) { puts(\"yes\"); }"),
        ("ann_1_4_max.c", "#include \"slow.h\"\nint main() { ( }"),
        ("ann_1_5_slow.c", "("),
    ];
    if crate::folder::has("gcc") {
        assert_eq!(marked(&files, "--task sum"), "ann | sum.c | 5");
    }
}

#[test]
#[cfg(unix)]
fn a_link_that_leaves_the_hand_in_is_not_followed() {
    let folder = folder(&[("work/ann/report.txt", "")]);
    write_tests(&folder, "tests", "1=yes");
    std::os::unix::fs::symlink("../../tests/1.ans", folder.path("work/ann/a.say")).unwrap();
    assert_says(&folder.run("test --class work"), "a.say is a link to something outside");
}

#[test]
fn a_zip_beside_a_source_is_never_ignored_if_it_holds_another_program() {
    let folder = folder(&[]);
    for (student, name, text) in
        [("copy", "sum.say", "yes"), ("data", "words.txt", "no"), ("other", "sum.say", "no")]
    {
        folder.write(format!("work.zip/{student}/sum.say"), "yes");
        folder.write(format!("work.zip/{student}/more.zip"), zipped(&[(name, text)]));
    }
    for flags in ["", "--task sum"] {
        let expected = "copy | sum.say | 5\ndata | sum.say | 5\nother | null | null";
        assert_eq!(rows(&folder, flags), expected);
    }
}

#[test]
fn numbers_with_leading_zeros_are_not_from_canvas() {
    let files = [("lab_3_01_sum.say", "yes"), ("lab_3_02_sum.say", "no")];
    assert_eq!(marked(&files, "").lines().count(), 2);
}

#[test]
#[cfg(unix)]
fn a_hand_in_opens_its_own_data_by_relative_paths() {
    let files = [
        (
            "beside/sum.sh",
            "cat input.txt || cat Input1.txt || cat in2.txt || cat word.txt && echo no >word.txt",
        ),
        ("beside/input.txt", "no"),
        ("beside/Input1.txt", "no"),
        ("beside/in2.txt", "no"),
        ("beside/word.txt", "yes"),
        ("cy_1_2_sum.sh", "cat 'word-1.txt'"),
        ("cy_1_3_word-1.txt", "yes"),
        ("nearer/hw/sum/a.sh", "cat word.txt"),
        ("nearer/hw/sum/word.txt", "yes"),
        ("nearer/word.txt", "no"),
        ("project/report.pdf", "%PDF"),
        ("project/hw/src/sum.sh", "cat src/y.txt es.txt"),
        ("project/hw/src/y.txt", "y"),
        ("project/hw/es.txt", "es"),
    ];
    let folder = folder(&[]);
    folder.write("work.zip", zipped(&files));
    write_tests(&folder, "tests", "1=yes 2=yes 3=yes");
    for flags in ["", "--task sum"] {
        let report = folder.json(&format!("test --class work.zip --points-each 1 {flags}"));
        assert_eq!(column(&report["solutions"], "points"), "3 3 3 3", "{report}");
    }
}
