//! Problem packages: tests with their limits, checker and points, and the authors' own solutions.

mod kattis;
mod polygon;
mod report;
pub(crate) mod timing;

use std::{
    collections::HashSet,
    iter,
    path::{self, Path, PathBuf},
    time::Duration,
};

use anyhow::Result;
use itertools::Itertools;

pub(crate) use self::report::{Conditions, PackageReport};
use self::{kattis::Kattis, polygon::Polygon, timing::Timing};
use crate::{
    Build, Limits, Source, Toolchain, archive,
    cli::flags::Languages,
    grade::{Rule, Solution, Test},
    parallel,
    score::Scoring,
    show,
    stage::Stage,
};

/// The settings that other judges keep beside their tests.
const FOREIGN: [(&str, &str); 3] = [("task.yaml", "CMS"), ("gen/GEN", "CMS"), ("init.yml", "DMOJ")];

pub(crate) trait Package: Sync {
    fn toolchain(&self) -> &Toolchain;

    fn timing(&self) -> &Timing;

    fn limits(&self, time: Duration) -> Limits;

    fn test_set(&self, limits: Limits, replaced: Replaced) -> Result<TestSet>;

    fn submissions(&self, test_set: &TestSet) -> Result<Vec<Submission>>;

    /// Builds `source` with whatever the package adds to every solution. Only the package's own
    /// submissions have an `expectation`.
    fn build(
        &self,
        source: &Source,
        expectation: Option<&Expectation>,
        limits: Limits,
    ) -> Result<Build>;

    /// The names of its parts that the judge never runs, such as input validators.
    fn parts_not_run(&self) -> Vec<&'static str>;
}

/// The parts that flags replace, which need not be built from the package.
#[derive(Clone, Copy, Default)]
pub(crate) struct Replaced {
    pub(crate) comparison: bool,
    pub(crate) interactor: bool,
}

/// The tests that solutions are run on, and how they are scored.
pub(crate) struct TestSet {
    pub(crate) tests: Vec<Test>,
    pub(crate) scoring: Option<Scoring>,
    /// The parts that affect verdicts or points, but are not read.
    pub(crate) unread: Vec<&'static str>,
    /// Why no solution can be judged, if that is so.
    pub(crate) obstacle: Option<String>,
    /// Whether the first failure is the verdict, whatever comes after it.
    pub(crate) stops_at_failure: bool,
}

/// One of the package's own solutions.
pub(crate) struct Submission {
    pub(crate) name: String,
    path: PathBuf,
    pub(crate) expectation: Expectation,
}

#[derive(Default)]
pub(crate) struct Expectation {
    pub(crate) rules: Vec<Rule>,
    pub(crate) scores: Vec<ExpectedScore>,
    language: Option<String>,
    entry: Option<String>,
    /// The tests whose running times give the lower bound for the time limit.
    pub(crate) lower_bound: HashSet<String>,
    /// Whether it must be well over the time limit.
    pub(crate) is_upper_bound: bool,
    why_not_run: Option<String>,
}

/// What a submission's points must be.
pub(crate) enum ExpectedScore {
    /// It is accepted, but with less than the best score.
    Partial,
    /// The range for each group that matches the pattern `groups`, or else for the total.
    Between { low: f64, high: f64, groups: Option<String> },
}

/// Whether `folder` is a package. Other judges have a `problem.yaml` too, but no `data`.
pub(crate) fn is_in(folder: &Path) -> bool {
    Kattis::has_settings(folder) && folder.join("data").is_dir() || Polygon::is_in(folder)
}

/// The package at `folder`, or inside folders there that hold nothing else.
pub(crate) fn root(folder: &Path) -> Option<PathBuf> {
    iter::once(folder.to_owned()).chain(archive::lone_folders(folder)).find(|level| is_in(level))
}

/// A message for each file in `folder` that holds another judge's settings.
pub(crate) fn foreign_settings(folder: &Path) -> impl Iterator<Item = String> {
    let found = FOREIGN.iter().filter(move |(name, _)| folder.join(name).is_file());
    found.map(move |(name, judge)| {
        format!("{judge}'s settings in {} are not read", show::path(&folder.join(name)))
    })
}

/// Names the settings that are ignored when the `files` in `folder` are taken as plain tests.
pub(crate) fn note_unread_settings(folder: &Path, files: &[PathBuf]) {
    for remark in foreign_settings(folder) {
        show::note(format!("note: {remark}; give limits, named files and points as flags"));
    }
    if Kattis::has_settings(folder) && !is_in(folder) {
        let folder = show::path(folder);
        show::note(format!("note: the settings in {folder} are not read, since it has no data/"));
    }
    let folders = files.iter().filter_map(|file| file.parent()).unique();
    for inner in folders.filter(|&inner| inner != folder && is_in(inner)) {
        let inner = show::path(inner);
        show::note(format!("warning: {inner} is a package, but only its tests are read"));
    }
}

pub(crate) fn open<'a>(
    folder: &Path,
    languages: &Languages,
    stage: &'a Stage,
) -> Result<Box<dyn Package + 'a>> {
    let root = path::absolute(folder)?;
    Ok(if Polygon::is_in(folder) && !Kattis::has_settings(folder) {
        Box::new(Polygon::open(root, languages, stage)?)
    } else {
        Box::new(Kattis::open(root, languages, stage)?)
    })
}

impl TestSet {
    pub(crate) fn of(tests: Vec<Test>) -> Self {
        Self { tests, scoring: None, unread: Vec::new(), obstacle: None, stops_at_failure: false }
    }
}

impl Submission {
    pub(crate) fn is_python(&self, toolchain: &Toolchain) -> bool {
        self.expectation.language.as_deref().or(toolchain.language(&self.path)) == Some("python3")
    }

    /// Each of `submissions`, ready to be graded.
    pub(crate) fn build_all(
        submissions: &[Self],
        package: &dyn Package,
        test_set: &TestSet,
        limits: Limits,
    ) -> Result<Vec<Solution>> {
        let bar = show::progress(submissions.len() as u64).with_message("compiling");
        let built = parallel::map(submissions, |Self { name, path, expectation }| {
            let build = match test_set.obstacle.as_ref().or(expectation.why_not_run.as_ref()) {
                Some(reason) => Build::Unavailable(reason.clone()),
                None => package.build(&Source::isolated(path), Some(expectation), limits)?,
            };
            bar.inc(1);
            let unchecked = match (&expectation.rules[..], &expectation.scores[..]) {
                ([], []) => Some("the format gives its folder no verdict"),
                (_, [_, ..]) if test_set.scoring.is_none() => {
                    Some("it has an expected score, but scores are not computed")
                }
                _ => None,
            };
            let (rules, unchecked) = (expectation.rules.clone(), unchecked.map(str::to_owned));
            Ok(Solution { name: name.clone(), build, rules, unchecked })
        });
        built.into_iter().collect()
    }
}
