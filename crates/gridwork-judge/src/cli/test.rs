//! `gridwork test`: solutions, or a class's work, on tests from anywhere.

use std::{
    path::{Path, PathBuf},
    sync::mpsc,
    thread,
};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use super::{
    flags::JudgeFlags,
    places::{self, ReservedPaths},
    solutions::{Builder, Built},
};
use crate::{
    Build, Fingerprint, Limits,
    archive::{self, NameEncoding},
    class::{
        feedback::{self, Feedback},
        marks::{Counter, Gradebook},
        program::is_called,
        sheet::{self, Sheet},
    },
    files,
    grade::{self, EarlyExit, Grade, Report, ReportFlags, Status, Test},
    interrupt,
    package::{self, Conditions, Package, PackageReport, Replaced, TestSet, timing},
    sandbox,
    score::{
        self, Scoring,
        points::{self, Points},
    },
    show,
    stage::Stage,
    tests,
};

/// Run solutions, or a whole class's work, on tests in a folder, a zip or a package
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  gridwork test mine.cpp\n  \
    gridwork test solutions/ 'pypy3 fast.py' --tests data --checker check.cpp\n  \
    gridwork test --class work --tests tests.zip --points easy=40,hard=60 --csv marks.csv\n  \
    gridwork test --class submissions.zip --task sum --tests sum --points-each 2 --csv marks.csv")]
pub(crate) struct Args {
    /// A source file, a folder of them, or a command
    #[arg(required_unless_present = "class", value_name = "SOLUTION")]
    solutions: Vec<String>,
    /// Mark a download from Canvas, Moodle, Blackboard or Teams, or a folder with a file, folder or zip for each student
    #[arg(long, value_name = "DIR|ZIP")]
    class: Option<PathBuf>,
    /// Mark the file or folder called NAME in each hand-in, and give it its own columns in the sheet
    #[arg(long, value_name = "NAME", requires = "class", value_parser = task_name)]
    task: Option<String>,
    /// The code page of the names in zips that do not use UTF-8, such as cp437, cp866, gbk or shift_jis
    #[arg(long, value_name = "NAME")]
    zip_encoding: Option<NameEncoding>,
    /// A folder or zip of tests, or a Kattis or Polygon package [default: tests, test, data or this folder; with --task, the folder of that name in it]
    #[arg(long, value_name = "DIR|ZIP|PACKAGE")]
    tests: Option<PathBuf>,
    /// Give N points for passing every test in GROUP, which is a folder, a pattern such as 'big*', or numbers such as 3-7
    #[arg(long, value_name = "GROUP=N,...")]
    points: Vec<Points>,
    /// Give N points for each test that is passed
    #[arg(long, value_name = "N", conflicts_with = "points", value_parser = points::parse)]
    points_each: Option<f64>,
    #[command(flatten)]
    flags: JudgeFlags,
    /// Run every test in a group, even after three time-outs in it
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    report: ReportFlags,
    /// Also enter the marks in the sheet FILE; its other rows and columns stay, and so do cells that you changed
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Also write feedback for each student in DIR, with the first failure of each group
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// Let the feedback show any test, and not only those whose name or group starts with the word sample or example
    #[arg(long, requires = "feedback")]
    show_tests: bool,
}

fn task_name(name: &str) -> Result<String, &'static str> {
    let is_fit = files::is_bare(name) && name.trim() == name && !name.contains(char::is_control);
    is_fit.then(|| name.to_owned()).ok_or("give the name of a file or folder, such as sum")
}

pub(crate) fn run(args: &Args) -> Result<bool> {
    args.report.prepare()?;
    let task = args.task.as_deref();
    let sheet = Sheet::read(args.csv.as_deref(), task)?;
    args.csv.iter().for_each(|path| sheet::warn_if_open(path));
    let stage = Stage::new(args.zip_encoding);
    let chosen_place = args.tests.clone().or_else(|| args.place_of(task?));
    let place = chosen_place.clone().unwrap_or_else(usual_place);
    if chosen_place.is_none() && package::is_in(Path::new(".")) {
        show::note("note: this is a package; `--tests .` judges by its limits, checker and groups");
    }
    ensure!(place.exists(), "there is no folder or zip {}", place.display());
    let others = [&args.class, &args.csv, &args.feedback, &args.report.junit];
    let named = others.into_iter().flatten().chain([&place]);
    named.clone().for_each(|path| sandbox::hide(path));
    let reserved = ReservedPaths::of(named);

    let folder = archive::folder(&place, archive::TESTS_MB, &stage)?;
    let root = chosen_place.and_then(|_| package::root(&folder));
    let package =
        root.map(|root| package::open(&root, &args.flags.languages, &stage)).transpose()?;
    let package = package.as_deref();
    let usual = args.flags.languages.toolchain()?;
    let toolchain = package.map_or(&usual, Package::toolchain);

    let (mut test_set, limits, mut conditions) = match package {
        Some(package) => set_by(package, &args.flags)?,
        None => {
            let tests = tests::find(&folder, &reserved, &args.flags, toolchain)?;
            (TestSet::of(tests), args.flags.limits(), None)
        }
    };
    let chosen = match args.points_each {
        Some(each) => Some(points::for_each_test(each, &mut test_set.tests)),
        None if args.points.is_empty() => None,
        None => Some(points::scoring(&args.points, &mut test_set.tests)?),
    };
    if let (Some(conditions), Some(_)) = (&mut conditions, &chosen) {
        conditions.parts_not_checked.retain(|&part| part != "scores");
    }
    let (mut tests, scoring) = (test_set.tests, chosen.or(test_set.scoring));
    score::prepare(scoring.as_ref(), &mut tests);
    let cases = tests.iter().flat_map(|test| &test.case);
    let test_files = cases.flat_map(|case| case.answer.iter().chain([&case.input]));
    let test_files = Fingerprint::of(test_files.map(|data| data.path()));

    let builder = Builder { package, toolchain, limits, stage: &stage, task };
    let candidates = builder.candidates(&args.solutions, args.class.as_deref(), &reserved)?;
    let students = candidates.iter().map(|candidate| candidate.identity.clone()).collect_vec();
    let names = sheet.names(&students);
    let feedback = args.feedback(&names, &place)?;
    let built = builder.build(&candidates)?;
    if let (Some(task), true) = (task, built.iter().all(|it| it.lacks_task)) {
        ensure!(sheet.has_task(), "no hand-in has a source or folder called {task}");
    }
    if let (Some(conditions), true) = (&mut conditions, built.iter().any(|it| it.is_python)) {
        conditions.name_python(toolchain);
    }

    let is_unavailable = |it: &Built| matches!(it.build, Build::Unavailable(_)) && !it.is_unclear;
    let mut gradebook = Gradebook {
        sheet: args.csv.as_deref(),
        old_rows: sheet.len(),
        feedback,
        task,
        students: &students,
        is_unavailable: &built.iter().map(is_unavailable).collect_vec(),
        tests: &tests,
        test_files,
        most_points: scoring.as_ref().and_then(Scoring::most),
    };
    let mut report = args.grade(&built, &names, scoring.as_ref(), &gradebook);
    gradebook.most_points = report.most_points;
    // The report is shown even if the marks cannot be saved.
    let saved = gradebook.save(report.solutions.iter().enumerate());
    let notes = report.notes.iter().chain(saved.iter().flatten().flatten());
    report.notes = notes.unique().cloned().collect();
    let passed = report.passed;
    args.report.publish("gridwork test", &PackageReport { conditions, report })?;
    saved.map(|_| passed)
}

impl Args {
    /// The folder in the usual place that has the name of `task`, unless it holds students' work or
    /// their feedback.
    fn place_of(&self, task: &str) -> Option<PathBuf> {
        let taken = self.class.iter().chain(&self.feedback).flat_map(|path| path.canonicalize());
        let taken = taken.collect_vec();
        let is_free = |path: &PathBuf| path.canonicalize().is_ok_and(|path| !taken.contains(&path));
        let inside = files::inside(&usual_place()).ok()?;
        inside.into_iter().find(|path| path.is_dir() && is_called(path, task) && is_free(path))
    }

    /// The settings of `--feedback`, if it is given. It fails if two flags would write the same file.
    fn feedback(&self, names: &[String], tests: &PathBuf) -> Result<Option<Feedback<'_>>> {
        let places = |folder| feedback::places(folder, names.iter().map(String::as_str));
        let places = self.feedback.as_deref().map(places).transpose()?;
        let csv = self.csv.iter().map(|path| ("--csv", path));
        let junit = self.report.junit.iter().map(|path| ("--junit", path));
        let letters = places.iter().flatten().map(|path| ("--feedback", path));
        places::ensure_apart(csv.chain(junit).chain(letters))?;
        Ok(places.map(|places| Feedback {
            places,
            shows_tests: self.show_tests,
            task: self.task.as_deref(),
            private_folders: feedback::private_folders(self.class.iter().chain([tests])),
        }))
    }

    /// Runs the tests, and saves each student's marks soon after that student is finished.
    fn grade(
        &self,
        built: &[Built],
        names: &[String],
        scoring: Option<&Scoring>,
        gradebook: &Gradebook<'_>,
    ) -> Report {
        let tests = gradebook.tests;
        let solutions = built.iter().zip(names).map(|(it, name)| it.solution(name)).collect_vec();
        let early_exit = if self.all { EarlyExit::Never } else { EarlyExit::AfterThreeTimeouts };
        let counter = Counter::new("marked", solutions.len());
        let saves_early = solutions.len() > 1 && (self.csv.is_some() || self.feedback.is_some());
        let (sender, finished) = mpsc::channel();
        let (mut grades, notes) = thread::scope(|scope| {
            let saver = scope.spawn(move || gradebook.save_early(&finished));
            let grades = grade::grade_each(&solutions, tests, early_exit, |index, grade| {
                // Runs that Ctrl-C has stopped must not be saved as failures.
                if saves_early && !interrupt::is_requested() {
                    let mut grade = [Grade { file: built[index].file.clone(), ..grade.clone() }];
                    give_points(&mut grade, scoring, tests);
                    let [grade] = grade;
                    let _ = sender.send((index, grade));
                }
                counter.count();
            });
            drop(sender);
            (grades, saver.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        interrupt::exit_if_due();

        let most_points = give_points(&mut grades, scoring, tests);
        for (grade, built) in grades.iter_mut().zip(built) {
            grade.file.clone_from(&built.file);
        }
        if grades.iter().any(|grade| grade.points.is_some()) || scoring.is_some() {
            let lacks_tests = |grade: &&Grade| {
                grade.points.is_none() && grade.tests.iter().any(|test| test.verdict.is_none())
            };
            for Grade { name, .. } in grades.iter().filter(lacks_tests) {
                show::note(format!("note: {name} has skipped tests, so its points need --all"));
            }
        }
        let report = Report::new(grades);
        // The user named each solution, so the run fails if one could not be checked.
        Report { passed: report.passed && report.not_checked == 0, most_points, notes, ..report }
    }
}

/// Where the tests are if no flag says so.
fn usual_place() -> PathBuf {
    let usual = ["tests", "test", "data"].into_iter().map(PathBuf::from).find(|path| path.is_dir());
    usual.unwrap_or_else(|| ".".into())
}

/// The package's tests and limits, with the flags applied over them.
fn set_by(
    package: &dyn Package,
    flags: &JudgeFlags,
) -> Result<(TestSet, Limits, Option<Conditions>)> {
    let limits = |time| {
        let limits = package.limits(time);
        flags.memory_limit_mb().map_or(limits, |megabytes| limits.with_memory(megabytes << 20))
    };
    let given = flags.time_limit().or(package.timing().stated);
    let replaced =
        Replaced { comparison: flags.has_comparison(), interactor: flags.is_interactive() };
    let mut test_set = package.test_set(limits(given.unwrap_or(timing::UNTIMED)), replaced)?;
    if let Some(obstacle) = &test_set.obstacle {
        bail!("{obstacle}");
    }
    if replaced.comparison || replaced.interactor {
        let cases = test_set.tests.iter().flat_map(|test| &test.case);
        let smallest = cases.min_by_key(|case| case.input.size());
        let smallest = smallest.context("no test can be run")?;
        let own = flags.judge(package.toolchain(), &smallest.input, smallest.answer.as_ref())?;
        grade::change_judges(&mut test_set.tests, |judge| {
            if replaced.comparison {
                judge.compare = own.compare.clone();
            }
            if replaced.interactor {
                judge.interactor.clone_from(&own.interactor);
            }
        });
    }

    let mut conditions = Conditions::new(given.unwrap_or(flags.limits().time), &test_set);
    if given.is_none() {
        match timing::derive_alone(package, &test_set) {
            Ok(slowest) => conditions.derive(package.timing(), slowest),
            Err(error) => show::note(format!("warning: the package sets no time limit: {error:#}")),
        }
    }
    grade::change_judges(&mut test_set.tests, |judge| {
        judge.limits = limits(conditions.time);
        flags.name_files(judge);
    });
    Ok((test_set, limits(conditions.time), Some(conditions)))
}

/// Gives `grades` their points by `scoring`, or else by what a checker gave. Returns the maximum score.
fn give_points(grades: &mut [Grade], scoring: Option<&Scoring>, tests: &[Test]) -> Option<f64> {
    let by_checker = scoring.is_none().then(|| Scoring::by_checker(grades, tests)).flatten();
    let scoring = scoring.or(by_checker.as_ref())?;
    for grade in grades {
        let is_scored = grade.tests.iter().any(|result| result.score.is_some());
        if let Err(error) = scoring.mark(grade) {
            grade.leave_unchecked(&error.to_string());
        } else if by_checker.is_some() && is_scored && grade.status == Status::Passed {
            grade.leave_unchecked("the checker gives points, and full marks are not known");
        }
    }
    scoring.most()
}
