use insta::assert_snapshot;

use crate::folder::Folder;

/// Answers each guess at the number in its input, and gives up after three.
const HOST: &str = r#"
read secret <"$1"
for turn in 1 2 3; do
    read guess || { echo "no guess" >&2; exit $WRONG; }
    [ "$guess" = "$secret" ] && { echo yes; exit $RIGHT; }
    echo no
done
echo "too many guesses" >&2; sleep 0.05; exit $WRONG
"#;

const GUESS: &str = r#"for n in 1 2 3; do echo $n; read reply; [ "$reply" = yes ] && break; done"#;

fn game() -> Folder {
    let folder = Folder::with(&[("tests/two.in", "2\n")]);
    folder.write("testlib.sh", format!("RIGHT=0 WRONG=1{HOST}"));
    folder.write("kattis.sh", format!("RIGHT=$((6 * 7)) WRONG=$((RIGHT + 1)){HOST}"));
    folder
}

#[test]
fn the_first_fault_counts_whichever_side_ends_first() {
    let folder = game();
    let three_misses = "for n in 7 8 9; do echo $n; read reply; done";
    for (script, verdict) in [
        (GUESS.to_owned(), "accepted"),
        (format!("{GUESS}; cat"), "accepted"),
        (format!("{GUESS}; exit 5"), "crash"),
        ("exit 0".to_owned(), "wrong-answer"),
        ("echo 1; exit 5".to_owned(), "crash"),
        (format!("{three_misses}; exit 5"), "wrong-answer"),
        (format!("{three_misses}; while :; do :; done"), "wrong-answer"),
        ("exec >&-; sleep 0.4; exit 5".to_owned(), "crash"),
        ("yes 9".to_owned(), "wrong-answer"),
    ] {
        folder.write("mine.sh", &script);
        for host in ["testlib.sh", "kattis.sh"] {
            assert_eq!(
                folder.verdict(&format!("test mine.sh --interactor {host}")),
                verdict,
                "{host}: {script}"
            );
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_slow_solution_is_not_blamed_for_the_silence() {
    let folder = game();
    for script in ["while :; do :; done".to_owned(), format!("{GUESS}; while :; do :; done")] {
        folder.write("mine.sh", script);
        assert_eq!(
            folder.verdict("test mine.sh --interactor testlib.sh --time-limit-ms 200"),
            "time-limit"
        );
    }
}

#[test]
fn a_forgotten_flush_gets_a_hint_and_the_dialogue() {
    let folder = game();
    folder.write("mine.sh", "echo 1; read reply; read reply");
    assert_snapshot!(folder.run("test mine.sh --interactor testlib.sh"));
}

#[test]
fn a_broken_interactor_blames_no_solution() {
    let folder = game();
    folder.write("mine.sh", format!("{GUESS}; [ $reply = yes ]"));
    for host in [
        "exit 3",
        "read guess; kill -9 $$",
        "echo 'Traceback (most recent call last):' >&2; exit 1",
    ] {
        folder.write("host.sh", host);
        assert_eq!(folder.verdict("test mine.sh --interactor host.sh"), "refused", "{host}");
    }
}

#[test]
fn a_checker_reads_what_a_testlib_interactor_wrote() {
    let folder =
        Folder::with(&[("1.in", "\n"), ("1.ans", "7\n"), ("host.sh", r#"read n; echo $n >"$2""#)]);
    folder.write("check.sh", r#"cmp -s "$2" "$3""#);
    for (solution, verdict) in [("'echo 7'", "accepted"), ("'echo 8'", "wrong-answer")] {
        assert_eq!(
            folder.verdict(&format!("test {solution} --interactor host.sh --checker check.sh")),
            verdict
        );
    }
    assert_eq!(folder.read("1.ans"), "7\n");
}

#[test]
fn an_interactors_closed_output_ends_the_solutions_input() {
    let folder = Folder::with(&[("1.in", "a\nb\n"), ("count.sh", "echo $(wc -l)")]);
    folder.write("host.sh", r#"cat "$1"; exec >&-; read count; [ "$count" = 2 ]"#);
    assert_eq!(folder.verdict("test count.sh --interactor host.sh"), "accepted");
}
