//! The packages of Codeforces's Polygon.

mod descriptor;

use std::{
    iter,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use self::descriptor::{Descriptor, File};
use super::{Expectation, Package, Replaced, Submission, TestSet, timing::Timing};
use crate::{
    Build, Checker, Compare, Convention, Data, Judge, Limits, Source, Tokens, Toolchain,
    cli::flags::{self, Languages},
    files,
    grade::{Case, Rule, Test, VerdictClass},
    parallel,
    score::{Group, Part, Scoring, Total},
    show,
    stage::Stage,
    text,
};

pub(super) struct Polygon<'a> {
    root: PathBuf,
    problem: Descriptor,
    timing: Timing,
    toolchain: Toolchain,
    /// For the solutions that are marked as PyPy's.
    with_pypy: Toolchain,
    stage: &'a Stage,
}

impl<'a> Polygon<'a> {
    pub(super) fn is_in(folder: &Path) -> bool {
        folder.join("problem.xml").symlink_metadata().is_ok()
    }

    pub(super) fn open(root: PathBuf, languages: &Languages, stage: &'a Stage) -> Result<Self> {
        let path = root.join("problem.xml");
        let problem = Descriptor::parse(&text::read(&Data::at(&path)?)?)
            .with_context(|| format!("bad {}", show::path(&path)))?;
        let answers_are_needed = problem.interactor.is_none();
        let needed = problem.tests.iter().flat_map(|test| {
            iter::once(&test.input).chain(answers_are_needed.then_some(&test.answer))
        });
        let missing = needed.filter(|path| !root.join(path).exists()).collect_vec();
        if let Some(first) = missing.first() {
            bail!(
                "{} lacks {} of its tests, such as {}\n\
                 a \"standard\" package has no generated tests and no answers: on Polygon's Packages \
                 page create a full one and download it for Linux or Windows, or run its doall.sh",
                show::path(&root),
                show::counted(missing.len(), "file"),
                files::name(first)
            );
        }
        let timing = Timing::exactly(problem.time);
        let (toolchain, with_pypy) =
            (languages.toolchain()?, languages.toolchain()?.preferring_pypy());
        Ok(Self { root, problem, timing, toolchain, with_pypy, stage })
    }

    /// A checker or an interactor, built beside `testlib.h` and the other headers.
    fn helper(&self, role: &str, source: &File) -> Result<Checker> {
        let mut headers = files::inside(&self.root.join("files"))?;
        headers.retain(|path| files::has_any_extension(path, &["h", "hpp"]));
        let path = self.root.join(&source.path);
        let folder = self.stage.copy(&path, &headers)?;
        let mut staged = Source::isolated(&folder);
        staged.entry = path.file_name().map(|name| name.to_string_lossy().into_owned());
        staged.language = language(source);
        let build = self.toolchain.compile(&staged, flags::GENEROUS)?;
        let program = build.ready(&format!("the {role} {}", show::path(&path)))?;
        Ok(Checker::new(program.inside(&folder), Convention::Testlib))
    }

    fn case(&self, test: &descriptor::Test, judge: &Judge) -> Result<Case> {
        // The package for Windows has that system's line ends.
        let input = text::tidied(&Data::at(&self.root.join(&test.input))?)?;
        let answer = Some(self.root.join(&test.answer)).filter(|path| path.exists());
        let mut case =
            Case::new(judge.clone(), input, answer.as_deref().map(Data::at).transpose()?);
        let full_marks = match test.points {
            _ if self.problem.points_are_percent => 100.0,
            0.0 => self.problem.whole_points(&test.group).unwrap_or(0.0),
            own => own,
        };
        case.full_marks = Some(full_marks).filter(|&points| points > 0.0);
        Ok(case)
    }

    fn scoring(&self) -> Option<Scoring> {
        let tests = &self.problem.tests;
        let groups = tests.iter().map(|test| &test.group).unique().map(|name| {
            let whole = self.problem.whole_points(name);
            let own = tests.iter().enumerate().filter(|(_, test)| test.group == *name);
            let parts =
                own.map(|(index, test)| Part::Test { index, worth: whole.unwrap_or(test.points) });
            let total = if whole.is_some() { Total::Least } else { Total::Sum };
            let mut group = Group::new(name, total, parts.collect());
            let needed = self.problem.dependencies(name);
            group.needs = tests.iter().positions(|test| needed.contains(&&*test.group)).collect();
            Part::Group(group)
        });
        let scoring = Scoring::new(Group::new("", Total::Sum, groups.collect()));
        (scoring.best > Some(0.0)).then_some(scoring)
    }
}

/// Only Python 2 cannot be told by its extension.
fn language(source: &File) -> Option<String> {
    ["python.2", "python.pypy2"].contains(&&*source.kind).then(|| "python2".to_owned())
}

fn rule(tag: &str) -> Result<Rule, String> {
    use VerdictClass::{Accepted, Crash, Slow, Wrong};
    let only = |faults: &[VerdictClass]| Rule::new(&[&[Accepted], faults].concat(), faults);
    Ok(match tag {
        "main" | "accepted" => Rule::new(&[Accepted], &VerdictClass::ALL),
        "rejected" => only(&[Wrong, Slow, Crash]),
        "wrong-answer" | "presentation-error" => only(&[Wrong]),
        "time-limit-exceeded" => only(&[Slow]),
        "time-limit-exceeded-or-accepted" => Rule::new(&[Accepted, Slow], &VerdictClass::ALL),
        "time-limit-exceeded-or-memory-limit-exceeded" => only(&[Slow, Crash]),
        "memory-limit-exceeded" | "runtime-error" => only(&[Crash]),
        _ => return Err(format!("its tag is {tag:?}")),
    })
}

impl Package for Polygon<'_> {
    fn toolchain(&self) -> &Toolchain {
        &self.toolchain
    }

    fn timing(&self) -> &Timing {
        &self.timing
    }

    fn limits(&self, time: Duration) -> Limits {
        flags::limits(time, 0).with_memory(self.problem.memory)
    }

    fn test_set(&self, limits: Limits, replaced: Replaced) -> Result<TestSet> {
        let problem = &self.problem;
        let mut judge = Judge::new(limits, Compare::Tokens(Tokens::default()));
        judge.input_file.clone_from(&problem.input_file);
        judge.output_file.clone_from(&problem.output_file);
        if problem.checker.is_none() && problem.interactor.is_none() && !replaced.comparison {
            show::note(
                "note: problem.xml has no <checker>, so outputs are compared token by token",
            );
        }
        let helpers = [
            ("checker", problem.checker.as_ref().filter(|_| !replaced.comparison)),
            ("interactor", problem.interactor.as_ref().filter(|_| !replaced.interactor)),
        ];
        let mut built = parallel::map(&helpers, |(role, source)| {
            source.map(|source| self.helper(role, source)).transpose()
        });
        judge.interactor = built.remove(1)?;
        judge.compare = built.remove(0)?.map_or(judge.compare, Compare::Checker);
        let test = |test: &descriptor::Test| {
            let name = files::name(test.input.file_name().unwrap_or_default().as_ref());
            Test { group: test.group.clone(), ..Test::new(&name, self.case(test, &judge)) }
        };
        let mut test_set = TestSet::of(problem.tests.iter().map(test).collect());
        test_set.scoring = self.scoring();
        test_set.unread.extend(problem.has_more_testsets.then_some("the other sets of tests"));
        test_set.obstacle =
            problem.runs_twice.then(|| "problems with several runs are not run".into());
        Ok(test_set)
    }

    fn submissions(&self, _: &TestSet) -> Result<Vec<Submission>> {
        ensure!(!self.problem.solutions.is_empty(), "problem.xml names no solution");
        let submission = |(source, tag): &(File, String)| {
            let mut expectation =
                Expectation { language: language(source), ..Expectation::default() };
            match rule(tag) {
                Ok(rule) => expectation.rules.push(rule),
                Err(reason) => expectation.why_not_run = Some(reason),
            }
            let name = files::name(&source.path);
            Submission { name, path: self.root.join(&source.path), expectation }
        };
        Ok(self.problem.solutions.iter().map(submission).collect())
    }

    fn build(&self, given: &Source, own: Option<&Expectation>, limits: Limits) -> Result<Build> {
        let path = &given.path;
        let mut sources = self.problem.solutions.iter().map(|(source, _)| source);
        let is_pypy = sources
            .any(|source| source.kind.contains("pypy") && self.root.join(&source.path) == *path);
        let toolchain = if is_pypy { &self.with_pypy } else { &self.toolchain };
        let language = toolchain.language(path).map(|name| name.trim_end_matches(['2', '3']));
        let graders = self.problem.graders.iter();
        let graders = graders.filter(|grader| {
            grader.kind.split([';', ',']).any(|kind| kind.split('.').next() == language)
        });
        let graders = graders.map(|grader| self.root.join(&grader.path)).collect_vec();
        let mut source = match graders[..] {
            [] => given.clone(),
            _ => Source::isolated(self.stage.copy(path, &graders)?),
        };
        source.language = own.and_then(|own| own.language.clone());
        toolchain.compile(&source, limits)
    }

    fn parts_not_run(&self) -> Vec<&'static str> {
        self.problem.has_validators.then_some("input validators").into_iter().collect()
    }
}
