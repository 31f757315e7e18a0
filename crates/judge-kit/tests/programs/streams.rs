//! The order of the output, and an input that changes, with the programs that show them.

use std::{env, fs, process, sync::Barrier, thread};

use judge_kit::prelude::*;

use crate::sh;

/// Runs the program with this name and ends the process, if it is one of these.
pub(crate) fn run(name: &str) {
    let counted = Layout::with_count();
    match name {
        "script" => solution!(script).run(),
        "exiting" => solution!(Scanner::read, exit_at_zero).layout(counted).run(),
        "exiting in parallel" => {
            solution!(Scanner::read, exit_at_zero).layout(counted).solve_in_parallel().run()
        }
        "exiting while reading" => {
            let read = |input: &mut Scanner| input.read().map(exit_at_zero);
            solution!(read, |case: u8| case).layout(counted).solve_in_parallel().run()
        }
        "printing in parallel" => solution!(Scanner::read, |case: u8| {
            println!("{case}");
            case
        })
        .layout(counted)
        .solve_in_parallel()
        .run(),
        "grids" => solution!(grid, |map: Option<Grid<u8>>| map)
            .layout(counted)
            .numbered()
            .checker(|_: &Option<Grid<u8>>, output, answer| {
                let is_same = output.line()? == answer.line()?;
                is_same.then_some(()).ok_or("another row".to_owned())
            })
            .run(),
        _ => {}
    }
}

fn script(input: &mut Scanner, output: &mut Printer) -> Parsed<()> {
    while !input.at_end() {
        match input.word("a command")? {
            "line" => output.lines(0..input.read::<usize>()?),
            "list" => output.list((1..=3).map(Usize1)),
            "write" => write!(output, "rows: "),
            "rows" => output.line(["ab", "cd"]),
            "each-row" => output.lines([[1, 2], [3, 4]]),
            "print" => print!("stray"),
            "println" => println!("stray"),
            "exit" => process::exit(input.read()?),
            "worker-exit" => on_a_worker(|| process::exit(0)),
            "thread-exit" => thread::spawn(|| process::exit(0)).join().unwrap(),
            "worker-panic" => on_a_worker(|| panic!("in a worker")),
            "cut" => fs::write(env::args().nth(1).unwrap(), "").unwrap(),
            "rewrite" => {
                let path = env::args().nth(1).unwrap();
                fs::write(&path, fs::read_to_string(&path).unwrap().replace('1', "2")).unwrap();
            }
            _ => {}
        }
    }
    Ok(())
}

/// Needs `--threads 2`.
fn on_a_worker(work: fn()) {
    let (caller, both_started) = (thread::current().id(), Barrier::new(2));
    judge_kit::in_parallel(0..2, |_| {
        both_started.wait();
        if thread::current().id() != caller {
            work();
        }
    });
}

fn exit_at_zero(case: u8) -> u8 {
    if case == 0 { process::exit(0) } else { case }
}

fn grid(input: &mut Scanner) -> Parsed<Option<Grid<u8>>> {
    let columns = input.read()?;
    (columns > 0).then(|| input.letters(1, columns)).transpose()
}

pub(crate) fn exit_keeps_the_answers() {
    let ran = sh("script", r#""$0" in"#, "line 3 list exit 7");
    assert_eq!((ran.status, &*ran.stdout), (7, "0\n1\n2\n2 3 4\n"));
    let ran = sh("exiting", r#""$0" in"#, "3\n5\n6\n0\n");
    assert_eq!((ran.status, &*ran.stdout), (0, "5\n6\n"));
    let ran = sh("exiting in parallel", r#""$0" in"#, "3\n5\n6\n0\n");
    assert!(ran.status != 0 && ran.stderr.contains("`process::exit` loses answers"), "{ran:?}");
    let ran = sh("exiting in parallel", r#""$0" --threads 1 in 2>&1"#, "3\n5\n6\n0\n");
    assert_eq!((ran.status, &*ran.stdout), (0, "5\n6\n"));
}

pub(crate) fn exit_during_parallel_work_never_loses_answers_silently() {
    let command = r#""$0" --threads 2 in"#;
    for (solver, input) in [
        ("exiting while reading", "3\n5\n6\n0\n"),
        ("script", "line 3 worker-exit"),
        ("script", "line 3 thread-exit"),
    ] {
        let ran = sh(solver, command, input);
        assert!(ran.status != 0 && ran.stderr.contains("`process::exit` loses answers"), "{ran:?}");
    }
    let ran = sh("script", command, "println worker-exit");
    assert_eq!((ran.status, &*ran.stdout), (0, "stray\n"));
    let ran = sh("script", command, "line 3 worker-panic");
    assert_eq!((ran.status, &*ran.stdout), (101, "0\n1\n2\n"));
}

pub(crate) fn validate_reports_an_exit() {
    let ran = sh("script", r#""$0" validate in"#, "exit\n0\n");
    assert!(ran.status != 0 && ran.stderr.contains("was not validated"), "{ran:?}");
}

pub(crate) fn println_after_an_answer_fails_wherever_the_output_goes() {
    let flood = format!("line 1{}", " println".repeat(20_000));
    for redirect in ["", "2>&1", ">out"] {
        let command = format!(r#""$0" in {redirect}"#);
        for (solver, input) in [
            ("script", "line 1 println"),
            ("script", "line 20000 print line 1"),
            ("script", "write println"),
            ("script", "line 2 println exit 0"),
            ("script", &flood),
            ("printing in parallel", "2\n5\n6\n"),
        ] {
            let ran = sh(solver, &command, input);
            let text = ran.stdout + &ran.stderr;
            assert!(ran.status != 0 && text.contains("after its first answer"), "{input:.40}");
            assert!(!text.contains("stray"), "{input:.40}");
        }
    }
    assert_eq!(sh("script", r#""$0" in"#, "println print line 2").stdout, "stray\nstray0\n1\n");
}

pub(crate) fn a_grid_starts_on_a_line_of_its_own() {
    let input = "3\n2\nab\n0\n1\nc\n";
    assert_eq!(sh("grids", r#""$0" in"#, input).stdout, "Case #1:\nab\nCase #2: -1\nCase #3:\nc\n");
    let check = |change| format!(r#""$0" in >ans; sed '{change}' ans >out; "$0" check in out ans"#);
    assert_eq!(sh("grids", &check(""), input).status, 0);
    assert_eq!(sh("grids", &check("s/ab/ba/"), input).stderr, "case 1: another row\n");
    for command in [r#""$0" in"#, r#""$0" in 2>&1"#] {
        assert_eq!(sh("script", command, "write rows").stdout, "rows:\nab\ncd\n");
        assert_eq!(sh("script", command, "write each-row").stdout, "rows:\n1 2\n3 4\n");
    }
}

pub(crate) fn an_input_that_changes_during_the_run_is_an_error() {
    for change in ["cut", "rewrite"] {
        let input = format!("{change}{} line 1", " skip".repeat(20_000));
        let ran = sh("script", r#"touch -d yesterday in; "$0" in"#, &input);
        assert_eq!((ran.status, &*ran.stdout), (1, ""));
        assert_eq!(ran.stderr, "error: the input file was changed while it was being read\n");
    }
}
