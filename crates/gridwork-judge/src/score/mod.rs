//! From the verdicts on tests to points. Every format's rules are expressed as a tree of groups.

pub(crate) mod points;

use std::ops::RangeInclusive;

use anyhow::{Result, bail};
use itertools::Itertools;

use crate::{
    Checker, Compare, Convention, Judge, Score, Verdict,
    grade::{self, Case, Grade, GroupPoints, Test, TestResult, Weight},
};

/// The worth of a test that has no maximum, so that its checker alone decides its points.
pub(crate) const UNBOUNDED: f64 = f64::INFINITY;

pub(crate) struct Scoring {
    root: Group,
    /// What a perfect solution gets, if that is known.
    pub(crate) best: Option<f64>,
    /// Whether fewer points are better.
    pub(crate) is_minimised: bool,
    /// Whether a score that the package does not allow is an error. It is not when a flag has
    /// replaced the validator.
    pub(crate) checks_scores: bool,
}

pub(crate) struct Group {
    name: String,
    parts: Vec<Part>,
    total: Total,
    pub(crate) passes: Passes,
    /// Whether the parts after the first that fails are left out.
    pub(crate) stops: bool,
    /// The points for this group if it fails, and for each failed test that is directly in it.
    pub(crate) on_failure: f64,
    /// The tests that must be accepted for it to get anything.
    pub(crate) needs: Vec<usize>,
    /// The points that it may get if it passes. Any others are an error of the package.
    pub(crate) range: RangeInclusive<f64>,
    pub(crate) validator_scores: ValidatorScores,
}

/// What a package's format lets the validator give for an accepted test.
#[derive(Clone, Copy)]
pub(crate) enum ValidatorScores {
    Any,
    Required,
    Forbidden,
    /// From 0 to the test's worth. If that is unbounded, points are required.
    UpToWorth,
}

pub(crate) enum Part {
    Test { index: usize, worth: f64 },
    Group(Group),
}

/// How a group's points come from those of its parts.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Total {
    Sum,
    Mean,
    Least,
    Most,
    /// This many if all of them pass, and otherwise none.
    Whole(f64),
}

/// Which of its parts must pass for a group to pass.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Passes {
    All,
    Any,
    /// It keeps its points whatever fails.
    Always,
}

pub(crate) struct Earned {
    pub(crate) passes: bool,
    pub(crate) points: f64,
    /// Whether every test in it is accepted.
    is_clean: bool,
    /// The first score that the package does not allow.
    error: Option<String>,
    /// This group and those in it.
    pub(crate) groups: Vec<Subtotal>,
}

pub(crate) struct Subtotal {
    pub(crate) name: String,
    pub(crate) points: f64,
    has_own_tests: bool,
}

/// Whether a test is accepted, and what its checker gave.
type Results<'a> = &'a dyn Fn(usize) -> (bool, Option<Score>);

impl Scoring {
    pub(crate) fn new(root: Group) -> Self {
        let best = Some(root.result(&|_| (true, None)).points).filter(|best| best.is_finite());
        Self { root, best, is_minimised: false, checks_scores: true }
    }

    /// The sum of what a testlib checker gave, if it gave anything.
    pub(crate) fn by_checker(grades: &[Grade], tests: &[Test]) -> Option<Self> {
        let lines = grades.iter().flat_map(|grade| grade.tests.iter().zip(tests));
        let mut cases =
            lines.filter(|(line, _)| line.score.is_some()).flat_map(|(_, test)| &test.case);
        cases.find(|case| uses_testlib(case))?;
        Some(Self::per_test(tests, UNBOUNDED))
    }

    /// Each test that counts has this `worth`, and the points are their sum.
    pub(crate) fn per_test(tests: &[Test], worth: f64) -> Self {
        let counted = tests.iter().enumerate().filter(|(_, test)| test.weight != Weight::None);
        let parts = counted.map(|(index, test)| (&test.group, Part::Test { index, worth }));
        let mut parts = parts.into_group_map();
        let groups = tests.iter().filter_map(|test| parts.remove_entry(&test.group));
        let groups = groups.map(|(name, parts)| Part::Group(Group::new(name, Total::Sum, parts)));
        Self::new(Group::new("", Total::Sum, groups.collect()))
    }

    pub(crate) fn most(&self) -> Option<f64> {
        self.best.filter(|_| !self.is_minimised)
    }

    /// Gives `grade` its points, unless they depend on a test that was skipped or could not be judged.
    ///
    /// # Errors
    /// If a score is one that the package itself does not allow.
    pub(crate) fn mark(&self, grade: &mut Grade) -> Result<Option<Earned>> {
        let Some(earned) = self.earned(grade) else { return Ok(None) };
        if let (Some(error), true) = (&earned.error, self.checks_scores) {
            bail!("the package is broken: for {}, {error}", grade.name);
        }
        if !earned.points.is_finite() {
            return Ok(None);
        }
        grade.points = Some(earned.points);
        let shown = earned.groups.iter().filter(|group| group.has_own_tests);
        grade.groups = shown
            .map(|group| GroupPoints { name: group.name.clone(), points: group.points })
            .collect();
        Ok(Some(earned))
    }

    fn earned(&self, grade: &Grade) -> Option<Earned> {
        if grade.verdict? == Verdict::CompileError {
            return Some(Earned { error: None, ..self.root.result(&|_| (false, None)) });
        }
        let supposing = |is_accepted: bool| {
            self.root.result(&|index| match &grade.tests[index] {
                TestResult { verdict: None | Some(Verdict::Refused), .. } => (is_accepted, None),
                line => (line.is_accepted(), line.score),
            })
        };
        let (worst, best) = (supposing(false), supposing(true));
        (worst.points == best.points && worst.passes == best.passes).then_some(worst)
    }
}

impl ValidatorScores {
    /// What is wrong with giving `score` to an accepted test of this `worth`.
    fn error(self, score: Option<Score>, worth: f64) -> Option<String> {
        let is_unbounded = worth == UNBOUNDED;
        match (self, score) {
            (Self::Required, None | Some(Score::Share(_))) => Some("no score.txt".to_owned()),
            (Self::Forbidden, Some(_)) => Some("a score, though the group is pass-fail".to_owned()),
            (Self::UpToWorth, Some(Score::Points(points))) => (!is_in(&(0.0..=worth), points))
                .then(|| format!("the score {points}, which is not from 0 to {}", rounded(worth))),
            (Self::UpToWorth, _) if is_unbounded => Self::Required.error(score, worth),
            _ => None,
        }
    }
}

/// Whether `points` are in `range`, apart from rounding.
pub(crate) fn is_in(range: &RangeInclusive<f64>, points: f64) -> bool {
    (range.start() - 1e-6..=range.end() + 1e-6).contains(&points)
}

/// Lets testlib's checkers give points, puts each test in the column of the group that scores it,
/// and marks the tests that may earn points after another in that group has failed.
pub(crate) fn prepare(scoring: Option<&Scoring>, tests: &mut [Test]) {
    grade::change_judges(tests, |judge| {
        testlib_programs(judge).for_each(|program| program.may_give_points = true);
    });
    if let Some(scoring) = scoring {
        scoring.root.claim(&mut vec![false; tests.len()], tests);
    }
}

/// Says that a testlib checker which gives less than `full_marks` has not accepted `case`.
pub(crate) fn expect_points(case: &mut Case, full_marks: f64) {
    if full_marks > 0.0 && uses_testlib(case) {
        case.full_marks.get_or_insert(full_marks);
    }
}

fn uses_testlib(case: &Case) -> bool {
    testlib_programs(&mut Judge::clone(&case.judge)).next().is_some()
}

fn testlib_programs(judge: &mut Judge) -> impl Iterator<Item = &mut Checker> {
    let checker = match &mut judge.compare {
        Compare::Checker(checker) => Some(checker),
        _ => None,
    };
    let programs = checker.into_iter().chain(&mut judge.interactor);
    programs.filter(|program| program.convention == Convention::Testlib)
}

impl Group {
    pub(crate) fn new(name: &str, total: Total, parts: Vec<Part>) -> Self {
        Self {
            name: name.to_owned(),
            parts,
            total,
            passes: Passes::Always,
            stops: false,
            on_failure: 0.0,
            needs: Vec::new(),
            range: -UNBOUNDED..=UNBOUNDED,
            validator_scores: ValidatorScores::Any,
        }
    }

    fn claim(&self, is_claimed: &mut [bool], tests: &mut [Test]) {
        let is_settled_by_one = match (self.passes, self.total) {
            (Passes::All, _) => true,
            (Passes::Always, Total::Least | Total::Whole(_)) => true,
            _ => self.stops,
        };
        for part in &self.parts {
            match *part {
                Part::Group(ref group) => group.claim(is_claimed, tests),
                Part::Test { index, .. } => {
                    if !is_settled_by_one || is_claimed[index] {
                        tests[index].weight = Weight::Own;
                    }
                    if !std::mem::replace(&mut is_claimed[index], true) {
                        tests[index].group.clone_from(&self.name);
                    }
                }
            }
        }
    }

    fn result(&self, results: Results<'_>) -> Earned {
        let earned = self.earn(results);
        Earned { points: rounded(earned.points), ..earned }
    }

    fn earn(&self, results: Results<'_>) -> Earned {
        let mut parts = self.parts.iter().map(|part| self.earn_part(part, results)).collect_vec();
        let is_open = self.needs.iter().all(|&index| results(index).0);
        let first_failure = parts.iter().position(|part| !part.passes).filter(|_| self.stops);
        let counted = if is_open { first_failure.map_or(parts.len(), |at| at + 1) } else { 0 };
        for group in parts[counted..].iter_mut().flat_map(|part| &mut part.groups) {
            group.points = 0.0;
        }

        let is_clean = is_open && parts.iter().all(|part| part.is_clean);
        let mut verdicts = parts[..counted].iter().map(|part| part.passes);
        let passes = match self.passes {
            Passes::All => verdicts.all(|passes| passes),
            Passes::Any => counted == 0 || verdicts.any(|passes| passes),
            Passes::Always => true,
        };
        let all = parts[..counted].iter().map(|part| part.points);
        let points = match self.total {
            _ if !passes => self.on_failure,
            Total::Sum => all.sum(),
            Total::Mean => all.sum::<f64>() / counted.max(1) as f64,
            Total::Least => all.reduce(f64::min).unwrap_or(0.0),
            Total::Most => all.reduce(f64::max).unwrap_or(0.0),
            Total::Whole(points) if is_clean => points,
            Total::Whole(_) => 0.0,
        };
        let error = parts[..counted].iter_mut().find_map(|part| part.error.take()).or_else(|| {
            let (name, low, high) = (&self.name, self.range.start(), self.range.end());
            (passes && !is_in(&self.range, points)).then(|| {
                format!(
                    "data/{name} gives {} points, outside its range of {low} to {high}",
                    rounded(points)
                )
            })
        });
        let has_own_tests = self.parts.iter().any(|part| matches!(part, Part::Test { .. }));
        let mut groups =
            vec![Subtotal { name: self.name.clone(), points: rounded(points), has_own_tests }];
        groups.extend(parts.into_iter().flat_map(|part| part.groups));
        Earned { passes, points, is_clean, error, groups }
    }

    fn earn_part(&self, part: &Part, results: Results<'_>) -> Earned {
        let (index, worth) = match *part {
            Part::Group(ref group) => return group.earn(results),
            Part::Test { index, worth } => (index, worth),
        };
        let (passes, score) = results(index);
        let points = match score {
            Some(Score::Points(points)) => points,
            Some(Score::Share(share)) => share * worth,
            _ if passes => worth,
            _ => self.on_failure,
        };
        let error = passes.then(|| self.validator_scores.error(score, worth)).flatten();
        let error =
            error.map(|what| format!("the validator gives a test in data/{} {what}", self.name));
        Earned { passes, points, is_clean: passes, error, groups: Vec::new() }
    }
}

/// Rounds to six decimals, so that thirds add up to an integer, and turns -0 into 0.
pub(crate) fn rounded(points: f64) -> f64 {
    (points * 1e6).round() / 1e6 + 0.0
}
