//! Subtasks: folders of fixtures that give points, and may have a rule.

use anyhow::{Result, bail, ensure};
use gridwork_judge::{
    Data, Verdict,
    grade::{Grade, Status},
    text,
};

use crate::{fixture::Fixture, problem::Problem, subject::Subject};

/// The folder of the solutions that get some of the points.
pub(crate) const PARTIAL: &str = "partially_accepted";

/// The group that the fixture of this name is in.
pub(crate) fn of<'a>(problem: &Problem, fixture: &'a str) -> Option<&'a str> {
    let (folder, _) = fixture.split_once('/')?;
    problem.groups.contains_key(folder).then_some(folder)
}

pub(crate) fn has_rule(subject: &Subject<'_>, group: &str) -> bool {
    subject.description.groups.iter().any(|name| name == group)
}

pub(crate) fn total(problem: &Problem) -> u64 {
    problem.groups.values().map(|points| u64::from(points.get())).sum()
}

/// Fails unless the manifest, the rules and the folders name the same groups. A typo in a name would
/// otherwise turn its rule off.
pub(crate) fn ensure_consistent(subject: &Subject<'_>, fixtures: &[Fixture]) -> Result<()> {
    let problem = subject.problem;
    let with_rules = &subject.description.groups;
    for (index, group) in with_rules.iter().enumerate() {
        ensure!(
            !with_rules[..index].contains(group),
            "the group `{group}` has two rules; join them with `&&` in one `.group`"
        );
        ensure!(
            problem.groups.contains_key(group),
            "the group `{group}` has a rule but no points; add it to `groups` in Cargo.toml"
        );
    }
    for group in problem.groups.keys() {
        ensure!(
            fixtures.iter().any(|fixture| of(problem, fixture.name()) == Some(group)),
            "the group `{group}` has no fixture; add one to fixtures/{}/{group}/",
            problem.name
        );
    }
    Ok(())
}

/// Fails if a group has none of the `tests`, since any solution would then get its points.
pub(crate) fn ensure_each_has_test<'a>(
    problem: &Problem,
    tests: impl Iterator<Item = &'a str> + Clone,
) -> Result<()> {
    for group in problem.groups.keys() {
        let has_test = tests.clone().any(|test| of(problem, test) == Some(group));
        ensure!(has_test, "the group `{group}` has no valid fixture with an answer");
    }
    Ok(())
}

/// Fails if `fixture` is in a group, and its `input` breaks that group's rule or the statement.
pub(super) fn validate(subject: &Subject<'_>, fixture: &Fixture, input: &Data) -> Result<()> {
    let Some(group) = of(subject.problem, fixture.name()) else { return Ok(()) };
    ensure!(
        fixture.args()?.is_empty(),
        "it is in the group `{group}`, but a judge gives no arguments; move it or remove its .args"
    );
    if !subject.validates() {
        return Ok(());
    }
    let rule = has_rule(subject, group).then_some(group);
    let objection = |input: &Data| subject.binary.objection_in(rule, input);
    // As for any fixture, other line endings or another encoding are no reason to refuse it.
    if objection(input)?.is_some()
        && let Some(objection) = objection(&text::tidied(input)?)?
    {
        bail!("it is not a valid test of the group `{group}`:\n{objection}");
    }
    Ok(())
}

/// Fails if `folder` is for partly right solutions, and the problem has no groups.
pub(crate) fn ensure_scored(problem: &Problem, folder: &str) -> Result<()> {
    ensure!(
        folder != PARTIAL || !problem.groups.is_empty(),
        "solutions/{PARTIAL} needs groups with points; set `groups` in Cargo.toml"
    );
    Ok(())
}

/// Gives `grade` its points, and fails it if its folder does not allow that many.
pub(super) fn check_points(problem: &Problem, grade: &mut Grade) {
    if grade.status != Status::Passed {
        return;
    }
    let is_passed = |group: &str| {
        let tests = grade.tests.iter().filter(|test| of(problem, &test.name) == Some(group));
        tests.map(|test| test.verdict).all(|verdict| verdict == Some(Verdict::Accepted))
    };
    let passed = problem.groups.iter().filter(|(group, _)| is_passed(group));
    let points: u64 = passed.map(|(_, points)| u64::from(points.get())).sum();
    grade.points = Some(points as f64);
    let folder = grade.name.split('/').next().unwrap_or_default();
    let total = total(problem);
    if folder == PARTIAL && (points == 0 || points == total) {
        grade.fail(format!("it gets {points} of {total} points, but must get some and not all"));
    } else if ![PARTIAL, "accepted"].contains(&folder) && points > 0 {
        grade.fail(format!(
            "it gets {points} of {total} points, but one in {folder}/ must get none"
        ));
    }
}
