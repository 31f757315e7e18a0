//! `gridwork check`: a Kattis package's submissions against their expected verdicts.

mod data;
mod expect;
mod package;
mod submission;
mod yaml;

use std::{num::NonZeroU32, path::PathBuf, time::Duration};

use anyhow::{Result, ensure};
use gridwork_judge::{
    Build, Verdict,
    grade::{self, Effort, Flags, Grade, Layout, Report, Standing, Test},
    junit, show,
};
use itertools::Itertools;
use serde::Serialize;

use self::{package::Package, submission::Submission};
use crate::rules::Languages;

/// The time limit while the real one is being derived.
const UNTIMED: Duration = Duration::from_secs(40);

/// Hold each submission of a Kattis-format package to its expected verdict
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridwork check problems/different")]
pub(crate) struct Args {
    /// The folder with problem.yaml, in the legacy, 2023-07 or 2025-09 format
    package: PathBuf,
    /// Use this time limit, and not the package's
    #[arg(long, value_name = "N")]
    time_limit_ms: Option<NonZeroU32>,
    /// Run every submission on every test, even once its verdict is settled
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    report: Flags,
    #[command(flatten)]
    languages: Languages,
}

#[derive(Serialize)]
struct Checked {
    time_limit_ms: u128,
    time_limit_is_derived: bool,
    /// What the package has that this command does not check.
    parts_not_checked: Vec<&'static str>,
    #[serde(flatten)]
    report: Report,
}

pub(crate) fn run(args: &Args) -> Result<bool> {
    args.report.prepare()?;
    let package = Package::open(&args.package)?;
    let toolchain = args.languages.toolchain()?;
    let chosen = args.time_limit_ms.map(|time| Duration::from_millis(time.get().into()));
    let given = chosen.or(package.given_time_limit()?);
    let limits = package.limits(given.unwrap_or(UNTIMED));
    let mut tests = data::tests(&package, &package.validators(&toolchain)?, limits)?;
    let submissions = submission::all(&package, &toolchain, &tests, limits)?;
    let effort = match (args.all, package.is_legacy) {
        (true, _) => Effort::Everything,
        (false, true) => Effort::UntilSettled,
        (false, false) => Effort::UntilBroken,
    };

    let mut grades = Vec::new();
    let mut time = limits.time;
    if given.is_none() && submissions.iter().any(Submission::is_ready) {
        let slowest;
        (slowest, grades) = time_lower_bounds(&submissions, &tests, effort)?;
        time = package.derived_time_limit(slowest);
        for case in tests.iter_mut().flat_map(|test| &mut test.case) {
            case.judge.limits = package.limits(time);
        }
    }
    let rest = submissions.iter().map(|submission| submission.solution.clone());
    let rest =
        rest.filter(|solution| grades.iter().all(|grade: &Grade| grade.name != solution.name));
    grades.extend(grade::grade(&rest.collect_vec(), &tests, effort));
    grades.sort_by_key(|grade| {
        submissions.iter().position(|other| other.solution.name == grade.name)
    });
    for (grade, submission) in grades.iter_mut().zip(&submissions) {
        if submission.expectation.is_upper_bound {
            check_margin(&package, grade, time, given.is_none());
        }
    }

    let checked = Checked {
        time_limit_ms: time.as_millis(),
        time_limit_is_derived: given.is_none(),
        parts_not_checked: parts_not_checked(&package),
        report: Report::new(grades),
    };
    args.report.publish("gridwork check", &checked)?;
    Ok(checked.report.passed)
}

impl Submission {
    fn is_ready(&self) -> bool {
        matches!(self.solution.build, Build::Ready(_))
    }
}

/// The slowest run that must be in time, and the grades of the submissions that are then done with.
fn time_lower_bounds(
    submissions: &[Submission],
    tests: &[Test],
    effort: Effort,
) -> Result<(Duration, Vec<Grade>)> {
    let bounding = submissions.iter().filter(|submission| submission.is_ready());
    let bounding = bounding.filter(|submission| !submission.expectation.lower_bound.is_empty());
    let (whole, partial): (Vec<_>, Vec<_>) =
        bounding.partition(|submission| submission.expectation.lower_bound.len() == tests.len());
    ensure!(
        !whole.is_empty() || !partial.is_empty(),
        "no accepted submission can be run, so no time limit can be derived; give --time-limit-ms"
    );

    let solutions = whole.iter().map(|submission| submission.solution.clone()).collect_vec();
    let grades = grade::grade(&solutions, tests, effort);
    let mut others = Vec::new();
    for Submission { solution, expectation } in partial {
        let own = tests.iter().filter(|test| expectation.lower_bound.contains(&test.name)).cloned();
        others.extend(grade::grade(std::slice::from_ref(solution), &own.collect_vec(), effort));
    }
    let lines = grades.iter().chain(&others).flat_map(|grade| &grade.tests);
    let in_time = lines.filter(|line| line.verdict != Some(Verdict::TimeLimit));
    let slowest = in_time.map(|line| line.time_ms).fold(0.0, f64::max);
    Ok((Duration::from_secs_f64(slowest / 1e3), grades))
}

/// A submission that must be too slow should be so by a margin. Since 2023-07, a package whose
/// derived limit leaves none is in error.
fn check_margin(package: &Package, grade: &mut Grade, time: Duration, is_derived: bool) {
    let mut timeouts = grade.tests.iter().filter(|line| line.verdict == Some(Verdict::TimeLimit));
    let margin = package.margin();
    let is_narrow =
        timeouts.all(|line| line.is_narrow) && grade.time_ms / 1e3 < time.as_secs_f64() * margin;
    if grade.status == Standing::Passed && is_narrow {
        let remark = format!("it takes less than {margin} times the time limit");
        if is_derived && !package.is_legacy {
            grade.fail(format!("{remark}, so no limit fits both it and the accepted submissions"));
        } else {
            show::note(format!("warning: {}: {remark}", grade.name));
        }
    }
}

fn parts_not_checked(package: &Package) -> Vec<&'static str> {
    let has = |paths: &[&str]| paths.iter().any(|path| package.root.join(path).exists());
    let parts = [
        ("scores", package.is("scoring") || package.is("score")),
        ("input validators", has(&["input_validators", "input_format_validators"])),
        ("the static validator", has(&["static_validator"])),
        (
            "the validators' own tests",
            has(&["data/invalid_input", "data/invalid_output", "data/valid_output"]),
        ),
    ];
    parts.into_iter().filter_map(|(part, is_there)| is_there.then_some(part)).collect()
}

impl Layout for Checked {
    fn suites(&self) -> Vec<junit::Suite> {
        self.report.suites()
    }

    fn text(&self, is_verbose: bool) -> String {
        let mut text = String::new();
        if self.report.solutions.iter().any(|grade| !grade.tests.is_empty()) {
            let origin =
                if self.time_limit_is_derived { ", derived from the submissions" } else { "" };
            text += &format!("time limit: {} ms{origin}\n", self.time_limit_ms);
        }
        if !self.parts_not_checked.is_empty() {
            text += &format!("not checked: {}\n", self.parts_not_checked.join(", "));
        }
        format!("{text}\n{}", self.report.text(is_verbose))
    }
}
