//! A package's time limit, and the margins that its submissions must keep on both sides of it.

use std::time::Duration;

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::{Expectation, Package, Submission, TestSet};
use crate::{
    Build,
    grade::{self, EarlyExit, Grade, Solution, Status, Test, TestResult},
    show,
};

/// The time limit while the real one is being derived.
pub(crate) const UNTIMED: Duration = Duration::from_secs(40);

pub(crate) struct Timing {
    pub(crate) stated: Option<Duration>,
    /// The limit should be at least this multiple of the slowest accepted run.
    pub(super) headroom: f64,
    /// A submission that must time out should take at least this multiple of the limit.
    pub(super) margin: f64,
    /// A derived limit is a multiple of this many seconds.
    pub(super) step: f64,
    /// Whether missing these margins is an error, as it is since the format of 2023-07.
    pub(super) is_binding: bool,
}

/// The slowest run that is not allowed to time out, and the name of its submission.
#[derive(Default)]
pub(crate) struct Slowest {
    pub(super) time: Duration,
    pub(super) name: Option<String>,
}

impl Timing {
    /// A limit that asks for no margins.
    pub(super) fn exactly(time: Duration) -> Self {
        Self { stated: Some(time), headroom: 1.0, margin: 1.0, step: 1.0, is_binding: false }
    }

    pub(super) fn limit_for(&self, slowest: Duration) -> Duration {
        let steps = (slowest.as_secs_f64() * self.headroom / self.step).ceil().max(1.0);
        Duration::from_secs_f64(steps * self.step)
    }

    /// Checks a submission's margins around the limit. `is_chosen` means that the user gave the limit.
    pub(crate) fn check(
        &self,
        grade: &mut Grade,
        expectation: &Expectation,
        time: Duration,
        is_chosen: bool,
    ) {
        if grade.status != Status::Passed {
            return;
        }
        let Self { headroom, margin, .. } = *self;
        let is_derived = !is_chosen && self.stated.is_none();
        let mut timeouts = grade.tests.iter().filter(|result| result.has_timed_out());
        let is_narrow_timeout = timeouts.all(|result| result.is_narrow_timeout)
            && grade.time_ms / 1e3 < time.as_secs_f64() * margin;
        let bounding =
            grade.tests.iter().filter(|result| expectation.lower_bound.contains(&result.name));
        let slowest = slowest_of(bounding);

        let (remark, is_binding) = if expectation.is_upper_bound && is_narrow_timeout {
            let remark = format!("it takes less than {margin} times the time limit");
            if is_derived && self.is_binding {
                (format!("{remark}, so no limit fits both it and the accepted submissions"), true)
            } else {
                (remark, false)
            }
        } else if !is_derived && slowest.mul_f64(headroom) > time {
            let slowest = show::time(slowest);
            let remark = format!(
                "it takes {slowest}, but the time limit should be at least {headroom} times that"
            );
            (remark, self.is_binding && !is_chosen)
        } else {
            return;
        };
        if is_binding {
            grade.fail(remark);
        } else {
            show::note(format!("warning: {}: {remark}", grade.name));
        }
    }
}

fn slowest_of<'a>(results: impl Iterator<Item = &'a TestResult>) -> Duration {
    results.filter(|result| !result.has_timed_out()).map(TestResult::time).max().unwrap_or_default()
}

/// Runs the submissions that set the time limit. Returns their slowest run, and the grades of those
/// that ran on every test, which need not run again.
pub(crate) fn derive(
    submissions: &[Submission],
    solutions: &[Solution],
    tests: &[Test],
    early_exit: EarlyExit,
) -> Result<(Slowest, Vec<Grade>)> {
    let bounds = submissions.iter().map(|submission| &submission.expectation.lower_bound);
    let (whole, partial): (Vec<_>, Vec<_>) = bounds
        .zip(solutions)
        .filter(|(bound, solution)| !bound.is_empty() && matches!(solution.build, Build::Ready(_)))
        .partition(|(bound, _)| bound.len() == tests.len());
    ensure!(
        !whole.is_empty() || !partial.is_empty(),
        "no accepted submission can be run, so no time limit can be derived; give --time-limit-ms"
    );

    let whole = whole.into_iter().map(|(_, solution)| solution.clone()).collect_vec();
    let grades = grade::grade(&whole, tests, early_exit);
    let mut others = Vec::new();
    for (bound, solution) in partial {
        let own = tests.iter().filter(|test| bound.contains(&test.name)).cloned().collect_vec();
        others.extend(grade::grade(std::slice::from_ref(solution), &own, early_exit));
    }
    let slowest = grades.iter().chain(&others).map(|grade| Slowest {
        time: slowest_of(grade.tests.iter()),
        name: Some(grade.name.clone()),
    });
    Ok((slowest.max_by_key(|slowest| slowest.time).unwrap_or_default(), grades))
}

/// Like [`derive()`], but builds the submissions itself and returns no grades.
pub(crate) fn derive_alone(package: &dyn Package, test_set: &TestSet) -> Result<Slowest> {
    let mut submissions = package.submissions(test_set)?;
    submissions.retain(|submission| !submission.expectation.lower_bound.is_empty());
    let solutions =
        Submission::build_all(&submissions, package, test_set, package.limits(UNTIMED))?;
    Ok(derive(&submissions, &solutions, &test_set.tests, EarlyExit::WhenSettled)?.0)
}
