//! `gridwork check`: a package's own submissions against what is expected of them.

use std::{num::NonZeroU32, path::PathBuf, time::Duration};

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use crate::{
    Build, Verdict, archive,
    cli::flags::Languages,
    grade::{self, EarlyExit, Grade, Report, ReportFlags, Status},
    package::{
        self, Conditions, Expectation, ExpectedScore, PackageReport, Replaced, Submission, timing,
    },
    pattern, sandbox,
    score::{self, Earned, Scoring},
    show,
    stage::Stage,
};

/// Check that each submission of a Kattis or Polygon package gets its expected verdict
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gridwork check problems/different\n  gridwork check 'sum-3$linux.zip'"
)]
pub(crate) struct Args {
    /// A folder or zip with problem.yaml, domjudge-problem.ini or problem.xml
    package: PathBuf,
    /// Use this time limit, and not the package's
    #[arg(long, value_name = "N")]
    time_limit_ms: Option<NonZeroU32>,
    /// Run every submission on every test, even once its verdict is known
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    report: ReportFlags,
    #[command(flatten)]
    languages: Languages,
}

pub(crate) fn run(args: &Args) -> Result<bool> {
    args.report.prepare()?;
    ensure!(args.package.exists(), "there is no folder or zip {}", args.package.display());
    sandbox::hide(&args.package);
    let stage = Stage::default();
    let folder = archive::folder(&args.package, archive::TESTS_MB, &stage)?;
    let root = package::root(&folder);
    if let (None, Some(remark)) = (&root, package::foreign_settings(&folder).next()) {
        let place = args.package.display();
        bail!("{remark}; `gridwork test SOLUTION --tests {place}` runs its tests");
    }
    let package = &*package::open(&root.unwrap_or(folder.clone()), &args.languages, &stage)?;
    let chosen = args.time_limit_ms.map(|time| Duration::from_millis(time.get().into()));
    let given = chosen.or(package.timing().stated);
    let limits = package.limits(given.unwrap_or(timing::UNTIMED));
    let mut test_set = package.test_set(limits, Replaced::default())?;
    score::prepare(test_set.scoring.as_ref(), &mut test_set.tests);
    let submissions = package.submissions(&test_set)?;
    let solutions = Submission::build_all(&submissions, package, &test_set, limits)?;
    let usual = match (args.all, test_set.stops_at_failure) {
        (true, _) => EarlyExit::Never,
        (false, true) => EarlyExit::WhenSettled,
        (false, false) => EarlyExit::WhenRuleBroken,
    };

    let mut conditions = Conditions::new(limits.time, &test_set);
    conditions.parts_not_checked.extend(package.parts_not_run());
    let ready = submissions.iter().zip(&solutions);
    let ready =
        ready.filter(|(_, solution)| matches!(solution.build, Build::Ready(_))).collect_vec();
    if ready.iter().any(|(submission, _)| submission.is_python(package.toolchain())) {
        conditions.name_python(package.toolchain());
    }
    let mut grades = Vec::new();
    if given.is_none() && !ready.is_empty() {
        let slowest;
        (slowest, grades) = timing::derive(&submissions, &solutions, &test_set.tests, usual)?;
        conditions.derive(package.timing(), slowest);
        let limits = package.limits(conditions.time);
        grade::change_judges(&mut test_set.tests, |judge| judge.limits = limits);
    }
    for wanted in [usual, EarlyExit::AfterThreeTimeouts] {
        let rest = submissions.iter().zip(&solutions).filter(|(submission, _)| {
            early_exit(submission, usual) == wanted
                && grades.iter().all(|grade| grade.name != submission.name)
        });
        let rest = rest.map(|(_, solution)| solution.clone()).collect_vec();
        grades.extend(grade::grade(&rest, &test_set.tests, wanted));
    }
    grades.sort_by_key(|grade| submissions.iter().position(|other| other.name == grade.name));

    let scoring = test_set.scoring.or_else(|| Scoring::by_checker(&grades, &test_set.tests));
    for (grade, Submission { expectation, .. }) in grades.iter_mut().zip(&submissions) {
        if let Some(scoring) = &scoring {
            check_points(grade, expectation, scoring)?;
        }
        package.timing().check(grade, expectation, conditions.time, chosen.is_some());
    }
    let mut report = Report::new(grades);
    report.most_points = scoring.and_then(|scoring| scoring.most());
    let verdicts = PackageReport { conditions: Some(conditions), report };
    args.report.publish("gridwork check", &verdicts)?;
    Ok(verdicts.report.passed)
}

/// A submission whose points are checked keeps running after it has met its rules.
fn early_exit(submission: &Submission, usual: EarlyExit) -> EarlyExit {
    let Expectation { rules, scores, .. } = &submission.expectation;
    let has_both = !rules.is_empty() && !scores.is_empty();
    if has_both && usual != EarlyExit::Never { EarlyExit::AfterThreeTimeouts } else { usual }
}

fn check_points(grade: &mut Grade, expectation: &Expectation, scoring: &Scoring) -> Result<()> {
    let earned = scoring.mark(grade)?;
    if grade.status != Status::Passed {
        return Ok(());
    }
    let Some(earned) = earned else {
        if !expectation.scores.is_empty() {
            grade.leave_unchecked("it has an expected score, but the validator does not give one");
        }
        return Ok(());
    };
    for demand in &expectation.scores {
        if let Some(reason) = shortfall(demand, &earned, grade, scoring)? {
            grade.fail(reason);
        }
    }
    // This is not an error, since a problem may have no perfect solution.
    let is_accepted = grade.verdict == Some(Verdict::Accepted) && expectation.scores.is_empty();
    if let Some(best) = scoring.best.filter(|&best| is_accepted && best != earned.points) {
        show::note(format!("warning: {} gets {} points, not {best}", grade.name, earned.points));
    }
    Ok(())
}

fn shortfall(
    demand: &ExpectedScore,
    earned: &Earned,
    grade: &Grade,
    scoring: &Scoring,
) -> Result<Option<String>> {
    let points = earned.points;
    let ExpectedScore::Between { low, high, groups } = demand else {
        let failure =
            grade.tests.iter().find(|result| Some(&result.name) == grade.first_failure.as_ref());
        return Ok(if !earned.passes {
            let describe =
                failure.map(|result| format!("; {}", result.describe())).unwrap_or_default();
            Some(format!("it is rejected as a whole{describe}"))
        } else {
            (scoring.best == Some(points)).then(|| format!("it gets all {points} points"))
        });
    };
    let mut held = vec![(String::new(), points)];
    if let Some(glob) = groups {
        let matches = pattern::matcher(glob)?;
        // A pattern also matches the subgroups of a group, but the score is only for the outermost.
        let is_meant = |name: &str| {
            matches(name) && !name.rsplit_once('/').is_some_and(|(outer, _)| matches(outer))
        };
        let meant = earned.groups.iter().filter(|group| is_meant(&group.name));
        held = meant.map(|group| (format!(" in {}", group.name), group.points)).collect();
        ensure!(
            !held.is_empty(),
            "submissions.yaml gives a score to {glob:?}, which is not a group with points"
        );
    }
    let wanted = if low == high { low.to_string() } else { format!("{low} to {high}") };
    let missed = held.iter().find(|(_, points)| !score::is_in(&(*low..=*high), *points));
    Ok(missed.map(|(place, points)| format!("it gets {points} points{place}, not {wanted}")))
}
