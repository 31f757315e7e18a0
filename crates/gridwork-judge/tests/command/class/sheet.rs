//! The sheet is updated, and never replaced.

use insta::assert_snapshot;

use crate::{
    folder::Folder,
    sayings::{assert_says, folder, write_tests},
};

const MARK: &str = "test --class work --points-each 2.5 --csv marks.csv";

/// The sheet without the record that it keeps in each row.
pub(super) fn marks(folder: &Folder, name: &str) -> String {
    let text = folder.read(name);
    let text = text.strip_prefix('\u{feff}').unwrap();
    let delimiter = if text.starts_with("solution;") { ';' } else { ',' };
    let titles = text.lines().next().unwrap().split(delimiter);
    let from_end = titles.rev().position(|title| title == "gridwork record").unwrap();
    let without = |line: &str| {
        let mut cells: Vec<_> = line.split(delimiter).collect();
        cells.remove(cells.len() - 1 - from_end);
        cells.join(&delimiter.to_string()) + "\n"
    };
    text.lines().map(without).collect()
}

fn edit(folder: &Folder, old: &str, new: &str) {
    let text = folder.read("marks.csv");
    assert!(text.contains(old), "no {old:?} in {text}");
    folder.write("marks.csv", text.replace(old, new));
}

fn class() -> Folder {
    let folder = folder(&[("work/ann.say", "no"), ("work/bo.say", "no")]);
    write_tests(&folder, "tests", "1=yes");
    folder
}

#[test]
fn a_run_changes_only_its_own_cells() {
    let folder = class();
    folder.run(MARK);
    edit(&folder, "ann.say,wrong answer,0", "Ann Lee,wrong answer,1");
    edit(&folder, "record\r\n", "record,comment\r\nby hand,,7,,,ill\r\n");
    folder.write("work/ann.say", "yes");
    folder.write("work/bo.say", "yes");
    assert_says(&folder.run(MARK), "kept in marks.csv: ann.say: points is 1 (today: 2.5)\n2 as");
    folder.write("late/cy.say", "no");
    folder.run(&MARK.replace("work", "late"));
    assert_snapshot!(marks(&folder, "marks.csv"), @r"
    solution,verdict,points,tests,comment
    by hand,,7,,ill
    Ann Lee,accepted,1,2.5,
    bo.say,accepted,2.5,2.5,
    cy.say,wrong answer,0,0,
    ");
    edit(&folder, "accepted,1,", "accepted,,");
    folder.run(MARK);
    assert_says(&folder.read("marks.csv"), "Ann Lee,accepted,2.5,");
}

#[test]
fn a_persons_mark_stays_even_after_a_run_agreed_with_it() {
    let folder = class();
    folder.run(MARK);
    edit(&folder, "ann.say,wrong answer,0", "ann.say,wrong answer,2.5");
    for word in ["yes", "no"] {
        folder.write("work/ann.say", word);
        folder.run(MARK);
    }
    assert_says(&folder.read("marks.csv"), "ann.say,wrong answer,2.5,0,");
}

#[test]
fn a_sheet_that_a_spreadsheet_saved_is_read_or_left_alone() {
    let folder = class();
    folder.write("work/ann.say", "yes");
    folder.run(MARK);
    let saved = folder.read("marks.csv").replace('\u{feff}', "").replace(',', ";");
    folder.write("marks.csv", saved.replace("2.5", "2,50").replace("bo.say", "\"bo.say\""));
    folder.write("work/ann.say", "no");
    folder.write("work/bo.say", "yes");
    assert!(!folder.run(MARK).contains("kept"));
    assert_snapshot!(marks(&folder, "marks.csv"), @r"
    solution;verdict;points;tests
    ann.say;wrong answer;0;0
    bo.say;accepted;2,5;2,5
    ");
    for (bytes, words) in [
        (&b"solution,points\nZo\xeb,1\n"[..], "is not in UTF-8"),
        (b"solution,points\n\"ann,1\nbo,2\n", "that is not closed"),
        (b"name,points\nann,1\n", "is not a sheet of marks"),
    ] {
        folder.write("marks.csv", bytes);
        assert_says(&folder.run(MARK), words);
        assert_eq!(std::fs::read(folder.path("marks.csv")).unwrap(), bytes);
    }
}

#[test]
fn sheets_of_earlier_releases_open() {
    let folder = class();
    folder.write("work/Cy Fox_7_assignsubmission_file/a.say", "yes");
    let first = "\u{feff}solution,verdict,points,tests\r\nann.say,wrong answer,1,0\r\n\
        bo.say,not checked,,\r\nCy Fox_7_assignsubmission_file,accepted,2.5,2.5\r\n";
    folder.write("marks.csv", first);
    assert_says(&folder.run(MARK), "ann.say: points is 1 (today: 0)");
    assert_snapshot!(marks(&folder, "marks.csv"), @r"
    solution,verdict,points,tests
    ann.say,wrong answer,1,0
    bo.say,wrong answer,0,0
    Cy Fox,accepted,2.5,2.5
    ");
    // This record says that a run wrote these three cells.
    folder.write(
        "marks.csv",
        "solution,verdict,points,tests,gridwork record\nann.say,accepted,2.5,2.5,AyctcxfYUk XnXNhCyocD pxpscxfYUk",
    );
    folder.run(MARK);
    assert_says(&folder.read("marks.csv"), "ann.say,wrong answer,0,0,");
}

#[test]
fn tasks_have_their_own_columns_and_points_is_their_sum() {
    let folder = folder(&[
        ("work/ann_1_1_sum.say", "yes"),
        ("work/ann_1_2_max.say", "no"),
        ("work/bo_2_3_sum.say", "yes"),
        ("late/ann_9_4_sum.say", "no"),
        ("late/bo_LATE_2_5_max.say", "yes"),
    ]);
    write_tests(&folder, "tests", "1=yes");
    folder.run(&format!("{MARK} --task sum"));
    folder.run(&format!("{MARK} --task max"));
    assert_says(&folder.read("marks.csv"), "bo,2.5,accepted,2.5,2.5,not checked,,,");
    edit(&folder, "wrong answer,0,", "wrong answer,1,");
    let late = MARK.replace("work", "late");
    assert_says(&folder.run(&format!("{late} --task SUM")), "bo: the earlier marks");
    folder.run(&format!("{late} --task max"));
    assert_snapshot!(marks(&folder, "marks.csv"), @r"
    solution,points,sum verdict,sum points,sum tests,max verdict,max points,max tests
    ann,3.5,accepted,2.5,2.5,wrong answer,1,0
    bo,5,accepted,2.5,2.5,accepted,2.5,2.5
    ann (9),0,wrong answer,0,0,not checked,,
    ");
    assert_says(&folder.run(MARK), "has the marks of tasks (sum, max), so give --task");
    folder.write("marks.csv", "solution,verdict,points\nann,accepted,1\n");
    assert_says(&folder.run(&format!("{MARK} --task sum")), "marks that belong to no task");
}

#[test]
fn moodles_ids_tell_students_apart_only_within_a_task() {
    let folder = folder(&[
        ("one/Ann_1_assignsubmission_file/sum.say", "yes"),
        ("two/Ann_2_assignsubmission_file/max.say", "yes"),
        ("late/Ann_3_assignsubmission_file/max.say", "no"),
    ]);
    write_tests(&folder, "tests", "1=yes");
    for (class, task) in [("one", "sum"), ("two", "max"), ("late", "max")] {
        folder.run(&format!("{} --task {task}", MARK.replace("work", class)));
    }
    let sheet = marks(&folder, "marks.csv");
    assert!(sheet.contains("\nAnn,5,") && sheet.contains("\nAnn (3),0,"), "{sheet}");
}

#[test]
fn the_judges_own_failure_erases_no_mark() {
    let folder = class();
    folder.write("work/ann.say", "yes");
    folder.run(MARK);
    let before = folder.read("marks.csv");
    folder.write(".languages.toml", "[say]\nextensions = ['say']\nrun = 'no-such-tool {source}'");
    assert_says(&folder.run(MARK), "ann.say: the earlier marks (today: not checked)");
    assert_eq!(folder.read("marks.csv"), before);
}

#[test]
#[cfg(unix)]
fn no_marks_are_written_if_a_test_changes() {
    let folder = folder(&[]);
    write_tests(&folder, "tests", "1=yes");
    assert_says(&folder.run("test 'echo more >>tests/1.ans' --csv marks.csv"), "1.ans was changed");
    assert!(!folder.path("marks.csv").exists());
}

#[test]
#[cfg(unix)]
fn an_interrupted_run_keeps_the_finished_students() {
    use std::{
        io::{BufRead, BufReader},
        process::{Command, Stdio},
    };

    let folder = folder(&[("work/z.sh", "sleep 60")]);
    (0..10).for_each(|number| folder.write(format!("work/{number}.say"), "yes"));
    write_tests(&folder, "tests", "1=yes");
    let mut judge = folder.command(&format!("{MARK} --time-limit-ms 60000 --feedback back"));
    let mut judge = judge.stderr(Stdio::piped()).spawn().unwrap();
    let mut progress = BufReader::new(judge.stderr.take().unwrap()).lines();
    assert!(progress.any(|line| line.unwrap() == "marked 10 of 11"));
    Command::new("sh").args(["-c", &format!("kill -INT {}", judge.id())]).status().unwrap();
    assert_eq!(judge.wait().unwrap().code(), Some(130));
    let sheet = marks(&folder, "marks.csv");
    assert!(sheet.matches("accepted").count() == 10 && !sheet.contains("z.sh"), "{sheet}");
    assert!(folder.path("back/9.say.txt").exists());
}

#[test]
fn the_sum_stays_right_or_says_what_it_lacks_when_columns_are_deleted() {
    let folder = folder(&[("work/ann/a.say", "yes"), ("work/ann/b.say", "yes")]);
    folder.write("late/bo/b.say", "yes");
    write_tests(&folder, "tests", "1=yes");
    folder.run(&format!("{MARK} --task a"));
    let first = folder.read("marks.csv");
    let delete = |title| {
        let column = first.lines().next().unwrap().split(',').position(|own| own == title).unwrap();
        let without = |line: &str| {
            let mut cells: Vec<_> = line.split(',').collect();
            cells.remove(column);
            cells.join(",") + "\n"
        };
        folder.write("marks.csv", first.lines().map(without).collect::<String>());
    };
    for title in ["a verdict", "gridwork record"] {
        delete(title);
        folder.run(&format!("{MARK} --task b"));
        assert_says(&folder.read("marks.csv"), "\nann,5,");
    }
    delete("a points");
    assert_says(&folder.run(&format!("{MARK} --task b")), "the column `a points` is missing");
    assert_says(&folder.read("marks.csv"), "\nann,,");

    folder.write("marks.csv", first.replace("accepted,2.5", "accepted,=1+1"));
    let late = format!("{} --task b", MARK.replace("work", "late"));
    assert_says(&folder.run(&late), "ann: a points is \"=1+1\", which is not a number");
    folder.run(&format!("{MARK} --task b"));
    assert_says(&folder.read("marks.csv"), "\nann,,accepted,=1+1,");
    edit(&folder, "=1+1", "\"1,250\"");
    assert_says(&folder.run(&late), "\"1,250\", which could be thousands");
    edit(&folder, "\"1,250\"", "2");
    folder.run(&late);
    assert_says(&folder.read("marks.csv"), "\nann,4.5,");
}

#[test]
fn a_run_that_gives_no_points_erases_none() {
    let folder = class();
    folder.write("work/ann.say", "yes");
    folder.run(MARK);
    let before = folder.read("marks.csv");
    let said = folder.run("test --class work --csv marks.csv");
    assert_says(&said, "ann.say: the earlier marks (today: accepted, with no points)");
    assert_eq!(folder.read("marks.csv"), before);
}

#[test]
fn a_task_finds_its_own_tests_and_a_misspelt_one_writes_nothing() {
    let folder = folder(&[("work/ann/sum.say", "yes")]);
    write_tests(&folder, "tests", "max/1=no sum/1=yes");
    assert_says(&folder.run(&format!("{MARK} --task smu")), "no hand-in has a source or folder");
    assert!(!folder.path("marks.csv").exists());
    assert_eq!(folder.verdict(&format!("{MARK} --task sum")), "accepted");
}

#[test]
fn students_of_one_name_keep_their_own_feedback_after_their_rows_are_renamed() {
    let folder = folder(&[("work/ann_1_8_a.say", "no"), ("work/ann_2_9_a.say", "no")]);
    folder.write("late/ann_2_10_a.say", "yes");
    write_tests(&folder, "tests", "1=yes");
    folder.run(&format!("{MARK} --feedback back"));
    edit(&folder, "ann (2)", "Ann Lee");
    folder.run(&format!("{} --feedback back", MARK.replace("work", "late")));
    assert_says(&folder.read("back/ann (2).txt"), "Feedback for ann (2): accepted");
}

#[test]
fn a_record_in_the_wrong_row_moves_no_mark_and_a_note_in_one_stays() {
    let folder = folder(&[("work/ann_1_1_a.say", "yes"), ("work/bo_2_2_a.say", "no")]);
    write_tests(&folder, "tests", "1=yes");
    folder.run(MARK);
    edit(&folder, "wrong answer,0,0,", "wrong answer,0,0,was ill ");
    folder.run(MARK);
    let text = folder.read("marks.csv");
    assert_says(&text, " was ill");

    let sorted = text.replace("\nann,", "\n?").replace("\nbo,", "\nann,").replace("\n?", "\nbo,");
    folder.write("marks.csv", &sorted);
    assert_says(&folder.run(MARK), "of \"bo\" is in another row");
    assert_eq!(folder.read("marks.csv"), sorted);
}

#[test]
fn a_row_renamed_after_another_is_not_taken_for_a_bad_sort() {
    let folder = folder(&[("work/ann_1_1_a.say", "yes"), ("work/bo_2_2_a.say", "no")]);
    write_tests(&folder, "tests", "1=yes");
    folder.run(MARK);
    edit(&folder, "\nbo,", "\nann,");
    folder.write("work/bo_2_2_a.say", "yes");
    folder.run(MARK);
    assert_eq!(folder.read("marks.csv").matches("\nann,accepted,").count(), 2);
}

#[test]
fn a_class_named_after_its_task_is_not_taken_for_the_tests() {
    let own = [("sum/bo/sum.say", "no"), ("sum/bo/my.in", ""), ("sum/bo/my.out", "no")];
    let folder = folder(&own);
    write_tests(&folder, ".", "1=yes");
    assert_eq!(folder.verdict("test --class sum --task sum"), "wrong-answer");
}
