//! Whole programs, run as a shell runs them. This binary is each of the `solvers` too, if `SOLVER`
//! names one, which is why it has a `main` of its own.

mod solvers;
mod streams;

use std::{
    env, fs,
    process::{Command, ExitCode},
};

use libtest_mimic::{Arguments, Trial};

fn main() -> ExitCode {
    if let Ok(name) = env::var("SOLVER") {
        streams::run(&name);
        return solvers::run(&name);
    }
    macro_rules! trials {
        ($($test:path,)*) => {
            vec![$(Trial::test(stringify!($test), || {
                $test();
                Ok(())
            }).with_ignored_flag(!cfg!(target_os = "linux"))),*]
        };
    }
    let trials = trials![
        a_solution_prints_in_its_style,
        solve_may_be_generic_or_borrow_a_temporary,
        solve_may_capture_values_of_main,
        one_function_may_return_its_answer,
        the_stack_is_deep_on_every_thread_and_under_every_limit,
        heavy_cases_are_shared_and_keep_their_order,
        a_panic_ends_every_thread_after_the_answers_before_it,
        a_short_solution_answers_each_case_before_it_reads_the_next,
        debug_output_stands_beside_its_answer,
        a_solution_may_write_as_it_reads,
        a_capped_stack_overflows,
        guessing_where_cases_start_changes_nothing,
        empty_lines_between_pieces_are_read,
        a_checker_says_who_is_at_fault,
        a_heading_may_touch_its_answer,
        an_interactive_program_plays_either_side,
        full_lengths_reach_the_limit,
        streams::exit_keeps_the_answers,
        streams::exit_during_parallel_work_never_loses_answers_silently,
        streams::validate_reports_an_exit,
        streams::println_after_an_answer_fails_wherever_the_output_goes,
        streams::a_grid_starts_on_a_line_of_its_own,
        streams::an_input_that_changes_during_the_run_is_an_error,
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

#[derive(Debug, PartialEq)]
struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

/// Runs a script in which `$0` is the `solver`, in a folder where the file `in` holds `input`.
fn sh(solver: &str, script: &str, input: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in"), input).unwrap();
    let mut shell = Command::new("bash");
    shell.args(["-c", script]).arg(env::current_exe().unwrap());
    let output = shell.env("SOLVER", solver).current_dir(&folder).output().unwrap();
    Ran {
        status: output.status.code().unwrap_or(-1),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

fn a_solution_prints_in_its_style() {
    assert_eq!(
        sh("mean", r#""$0" < in"#, "2\n3\n1 1 2\n0\n").stdout,
        "Case #1: 1.33\nCase #2: none\n"
    );
    assert_eq!(sh("corner", r#""$0" < in"#, "2 3\n").stdout, "2 3\n");
}

fn solve_may_be_generic_or_borrow_a_temporary() {
    assert_eq!(sh("generic", r#""$0" in"#, "3\n4 9 2\n").stdout, "9\n");
    assert_eq!(sh("borrowing", r#""$0" in"#, "3\n").stdout, "13\n");
}

fn solve_may_capture_values_of_main() {
    for solver in ["table", "moved table", "untyped table", "table in one", "table in a stream"] {
        assert_eq!(sh(solver, r#""$0" in"#, "2\n7\n3\n").stdout, "49\n9\n", "{solver}");
    }
    assert_eq!(sh("table", r#""$0" --reference in"#, "1\n7\n").stdout, "49\n");
    assert_eq!(sh("total", r#""$0" in"#, "2\n7\n3\n").stdout, "7\n10\n");
    assert_eq!(sh("pair", r#""$0" in"#, "1 2\n").stdout, "3\n");
}

fn one_function_may_return_its_answer() {
    let input = "2\n2\n4 5\n1\n7\n";
    assert_eq!(sh("sum", r#""$0" in"#, input).stdout, "Case #1: 9\nCase #2: 7\n");
    assert_eq!(sh("sum", r#""$0" --reference in"#, input).stdout, "Case #1: 4\n9\nCase #2: 7\n");
    assert_eq!(sh("sum", r#""$0" validate in"#, input).stdout, "valid: 2 cases\n");
    let cut = sh("sum", r#""$0" in"#, "2\n1\n4\n2\n7\n");
    assert_eq!((cut.status, &*cut.stdout), (1, "Case #1: 4\n"));
}

fn the_stack_is_deep_on_every_thread_and_under_every_limit() {
    // A hard limit on the stack, as some judges set, takes the path that a bundle takes.
    for limits in ["true", "ulimit -s 8192", "ulimit -v 262144", "ulimit -s 8192 -v 262144"] {
        let ran = sh(
            "deep",
            &format!(r#"{limits}; "$0" --threads 3 in"#),
            &format!("4\n{}", "500000\n".repeat(4)),
        );
        assert_eq!(ran.stdout, "500000\n".repeat(4), "{limits}: {}", ran.stderr);
    }
}

fn heavy_cases_are_shared_and_keep_their_order() {
    for threads in [1, 2] {
        let ran = sh("slow", &format!(r#""$0" --threads {threads} in"#), "9\n1 2 3 4 5 6 7 8 9\n");
        let (cases, counts): (String, Vec<&str>) =
            ran.stdout.lines().map(|line| line.split_at(1)).unzip();
        assert_eq!(cases, "123456789");
        assert_eq!(counts.iter().max().unwrap().trim(), threads.to_string());
    }
}

fn a_panic_ends_every_thread_after_the_answers_before_it() {
    for solver in ["slow", "lone"] {
        let ran = sh(solver, r#""$0" --threads 2 in"#, "6\n1 2 3 4 13 6\n");
        assert_eq!((ran.status, ran.stdout.lines().count()), (101, 4), "{ran:?}");
        assert!(ran.stderr.ends_with("error: the panic was in case 5\n"), "{ran:?}");
    }

    let cases = "3\n1 2 3\n".repeat(50_000);
    let ran = sh("careful", r#""$0" --threads 4 in"#, &format!("100001\n{cases}2\n1 13\n{cases}"));
    assert!(ran.status == 101 && ran.stderr.contains("unlucky"), "{}", ran.stderr);
    assert_eq!(ran.stdout.lines().count(), 50_000);
    assert!(ran.stderr.ends_with("error: the panic was in case 50001\n"), "{}", ran.stderr);
}

fn a_short_solution_answers_each_case_before_it_reads_the_next() {
    let counting: String = (1..=200).map(|total| format!("{total}\n")).collect();
    assert_eq!(sh("remembering", r#""$0" --threads 2 in"#, &"1\n".repeat(200)).stdout, counting);
}

fn debug_output_stands_beside_its_answer() {
    let script =
        r#""$0" in 2>&1 | sed 's/^.[^ ]*solvers.rs:[0-9]*/[LINE/; s/[a-z_:]*::Opaque/Opaque/'"#;
    insta::assert_snapshot!(sh("peeking", script, "3\n1 2 3\n").stdout, @r#"
    [LINE, case 1] map =
    S.#
    ..#
    open =
    ##.
    ##.
    found =
    0 1 .
    1 2 .
    1
    [LINE, case 2] vec![vec![5, -120], vec![i64::MAX, 0]] =
       5 -120
     MAX    0
    map.map(|&cell| cell % 2) =
    1 0 1
    0 0 1
    2
    [LINE, case 3] "here", case + 1 = 4, map.find(b'S') = Some(Point { row: 0, column: 0 }), Opaque = (a Opaque; derive `Debug` to see it)
    3
    "#);
}

fn a_solution_may_write_as_it_reads() {
    let input = "2\n3\n1 2 3\n1\n7\n";
    for flag in ["", "--reference"] {
        assert_eq!(
            sh("queries", &format!(r#""$0" {flag} in"#), input).stdout,
            "#1\n1\n3\n6\n#2\n7\n"
        );
    }
    assert_eq!(sh("endless", r#""$0" in"#, "1,7\n,\n").stdout, "Case #1: 7\n");
    assert_eq!(sh("queries", r#""$0" validate in"#, input).stdout, "valid: 2 cases\n");
    for (last, status, message) in [("x", 1, "in:4:5: error: case 2"), ("9", 101, "was in case 2")]
    {
        let ran = sh("queries", r#""$0" in"#, &format!("2\n1 7\n\n2 4 {last}\n"));
        assert_eq!((ran.status, &*ran.stdout), (status, "#1\n7\n#2\n4\n"));
        assert!(ran.stderr.contains(message), "{}", ran.stderr);
    }
}

fn a_capped_stack_overflows() {
    let script = format!(r#"ulimit -c 0; {}=4 "$0" in"#, gridwork_protocol::STACK_VARIABLE);
    assert_eq!(sh("deep", &script, "1\n100\n").stdout, "100\n");
    assert!(sh("deep", &script, "1\n500000\n").stderr.contains("has overflowed its stack"));
}

fn guessing_where_cases_start_changes_nothing() {
    // A list of `2 1 1` is itself a case, so a careless guess often parses.
    let cases = "3\n2 1 1\n2\n5 6\n".repeat(25_000);
    let sums: String =
        (1..=100_000).map(|number| format!("{number} {}\n", [11, 4][number % 2])).collect();
    let clean = format!("100000\n{cases}{cases}");
    assert!(sh("careful", r#""$0" --threads 3 in"#, &clean).stdout == sums);
    let [alone, shared] =
        [1, 3].map(|threads| sh("eager", &format!(r#""$0" --threads {threads} in"#), &clean));
    assert!(alone == shared && shared.stdout.ends_with("Case #100000: 5.5000000000\n"));
    for input in [
        clean.replace('\n', "\r\n"),
        clean.replace("6\n", "6 \n\n"),
        format!("Input\n{clean}Output\n"),
        format!("70000\n{cases}{cases}"),
        format!("100001\n{cases}{cases}"),
        format!("100001\n{cases}2\n1 x\n{cases}"),
        format!("100001\n{cases}2\n1 12\n{cases}"),
        clean,
    ] {
        let alone = sh("careful", r#""$0" --threads 1 in"#, &input);
        for solver in ["careful", "careless"] {
            let shared = sh(solver, r#""$0" --threads 3 in"#, &input);
            assert!(shared == alone, "{solver}: {} for {}", shared.stderr, alone.stderr);
        }
    }
}

fn empty_lines_between_pieces_are_read() {
    for (end, empty, times) in [("\n", 1, 150_000), ("\r\n", 2, 80_000)] {
        let input = format!("12{end}{}", end.repeat(empty)).repeat(times) + "123";
        let lengths = format!("2\n{}", "0\n".repeat(empty)).repeat(times) + "3\n";
        let found = sh("lines", r#""$0" --threads 3 in"#, &input).stdout;
        assert!(found == lengths, "{} of {} lines", found.lines().count(), lengths.lines().count());
    }
}

fn a_checker_says_who_is_at_fault() {
    let right = r"Case #1: 5\nCase #2: 7\n";
    let report = [
        (r"Case #1: 4\r\n\r\nCase #2:  7", right),
        (r"Case #1: 4\nCase #2: 4\n", right),
        (r"Case #1: 4\nCase #3: 7\n", right),
        (r"Case #1: four\n", right),
        (r"Case #1: 4\n", right),
        (r"Case #1: 4\nCase #2: 7\n7\n", right),
        (right, r"\xef\xbb\xbfCase #1: 5\nCase #2: 7\x1a"),
        (right, r"Case #1: 5\n"),
        (right, r"Case #1: five\n"),
        (right, r"Case #1: 6\n"),
        (r"Case #1: 0\n", right),
    ]
    .map(|(output, answer)| {
        let script =
            format!(r#"printf '{output}' > out; printf '{answer}' > ans; "$0" check in out ans"#);
        let ran = sh("any", &script, "2\n2\n4 5\n1\n7\n");
        format!("{} {}", ran.status, ran.stderr).trim().to_owned()
    });
    insta::assert_snapshot!(report.join("\n"), @r#"
    0
    1 case 2: 4 is not a term
    1 case 2: the output lacks the heading "Case #2:"
    1 case 1: the output has "four" where a value of type i64 belongs
    1 case 2: the output ends too soon
    1 the output has extra text after the last answer
    0
    3 case 2: the answer file ends too soon
    3 case 1: no term: the answer file has "five" where a value of type i64 belongs
    3 case 1: the answer file has 6
    1 case 1: the answer file has no zero
    "#);
    assert_eq!(sh("any", r#""$0" check in in in"#, "x").status, 3);
}

fn a_heading_may_touch_its_answer() {
    for (output, status) in [("Term 1=4", 0), ("Term 1= 4", 0), ("Term 1=6", 1), ("Term1=4", 1)] {
        let script = format!(r#"echo {output} > out; echo Term 1=5 > ans; "$0" check in out ans"#);
        let ran = sh("glued", &script, "1\n2\n4 5\n");
        assert_eq!(ran.status, status, "{output}: {}", ran.stderr);
    }
}

fn an_interactive_program_plays_either_side() {
    let together = r#"mkfifo back; "$0" < back | "$0" interact in > back"#;
    assert_eq!(sh("echo", together, "21\n").status, 0);
    let wrong = sh("echo", r#"echo 41 | "$0" interact in"#, "21\n");
    assert_eq!(
        wrong,
        Ran { status: 1, stdout: "21\n".into(), stderr: "41 is not its double\n".into() }
    );
    assert_eq!(sh("echo", r#""$0" < in"#, "").stderr, "error: the judge's side ends too soon\n");
}

fn full_lengths_reach_the_limit() {
    let ran = sh(
        "any",
        r#""$0" generate --full --cases 2 | tee in | sed -n '2p;4p'; "$0" validate in"#,
        "",
    );
    assert_eq!(ran.stdout, "1000\n1000\nvalid: 2 cases\n");
}
