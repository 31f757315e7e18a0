//! Feedback can be handed out, and keeps the teacher's notes.

use crate::sayings::{assert_says, folder, write_tests};

const MARK: &str = "test --class work --feedback back";

#[test]
fn only_samples_are_shown_unless_the_teacher_asks() {
    let folder = folder(&[("work/ann.say", "OUTPUT")]);
    write_tests(&folder, "tests", "Example1=public secret/1=private secret/sample=output");
    folder.run(&format!("{MARK} --show-tests"));
    assert_says(&folder.read("back/ann.say.txt"), "about secret/1");
    let said = folder.run(MARK);
    assert_says(&said, "near miss: ann.say: right except for letter case, in 1 of 3 failed tests");
    let text = folder.read("back/ann.say.txt");
    let (sample, secret) = text.split_once("secret: 0 of 2").unwrap();
    assert!(["public", "OUTPUT", "about Example1"].iter().all(|word| sample.contains(word)));
    assert!(!["private", "OUTPUT", "about"].iter().any(|word| secret.contains(word)), "{text}");
    assert_says(secret, "secret/1: wrong answer\n");
}

#[test]
#[cfg(unix)]
fn a_program_cannot_report_a_secret_number_by_its_exit_status() {
    let folder = folder(&[("work/ann.sh", "read n; exit $n"), ("tests/sampler.in", "77\n")]);
    folder.write("tests/sampler.ans", "yes");
    folder.run(MARK);
    let text = folder.read("back/ann.sh.txt");
    assert_says(&text, "sampler: crash\n        the exit status is not 0\n");
    assert!(!text.contains("77") && !text.contains(" ms"), "{text}");
}

#[test]
#[cfg(unix)]
fn a_crash_is_named_without_the_test_or_the_teachers_paths() {
    let folder = folder(&[
        ("work/ann/sum.py", "line = input()\nint(line)"),
        ("work/bo.py", "print('yes'); input(); input()"),
        ("work/cy.py", "("),
    ]);
    write_tests(&folder, "tests", "sample/1=yes secret/1=yes");
    if crate::folder::has("python3") {
        let root = folder.path("").display().to_string();
        folder.run(&format!("test --class {root}work --feedback back"));
        let all = ["ann", "bo.py", "cy.py"].map(|name| folder.read(&format!("back/{name}.txt")));
        assert_says(&all[0], "File \"sum.py\", line 2");
        assert_says(&all[0], "secret/1: crash\n        ValueError");
        assert_says(
            &all[1],
            "EOFError\n        near miss: the output is right except for the exit",
        );
        for text in all {
            assert!(
                !["about secret", "work/", &root, "gridwork-"].iter().any(|it| text.contains(it)),
                "{text}"
            );
        }
    }
}

#[test]
fn notes_stay_wherever_they_were_added() {
    let folder = folder(&[("work/ann/sum.say", "no"), ("work/ann/max.say", "yes")]);
    write_tests(&folder, "tests", "1=yes");
    let read = || folder.read("back/ann.txt");
    folder.run(&format!("{MARK} --task sum"));
    let noted =
        format!("Dear Ann\n{}    See me.\n", read().replace("\ntests:", "\nWhy no?\ntests:"));
    folder.write("back/ann.txt", noted.replace('\n', "\r\n"));
    folder.write("work/ann/sum.say", "yes");
    folder.run(&format!("{MARK} --task max"));
    let said = folder.run(&format!("{MARK} --task sum"));
    for words in
        ["Dear Ann\nFeedback for ann on sum: accepted", "Why no?", "See me.", "on max: accepted"]
    {
        assert_eq!(read().matches(words).count(), 1, "{words} in {}, after {said}", read());
    }
    assert!(!read().contains("wrong"));

    let text = read();
    for own in ["accepted", "Feedback for", "End of"] {
        let edited = text.replacen(own, "Well done,", 1);
        folder.write("back/ann.txt", &edited);
        assert_says(&folder.run(&format!("{MARK} --task sum")), "lines in it were edited");
        assert_eq!(read(), edited);
    }
}

#[test]
fn feedback_of_an_earlier_release_is_saved_and_keeps_its_notes() {
    let old =
        "Feedback for ann.say: wrong answer\n\ntests: 0 of 1 accepted\n    1: secret\nSee me.\n";
    let folder = folder(&[("work/ann.say", "yes"), ("back/ann.say.txt", old)]);
    write_tests(&folder, "tests", "1=yes");
    assert_says(&folder.run(MARK), "back.bak/ann.say.txt");
    let new = folder.read("back/ann.say.txt");
    assert!(new.ends_with("See me.\n") && !new.contains("secret"), "{new}");
    assert_eq!(folder.read("back.bak/ann.say.txt"), old);
}
