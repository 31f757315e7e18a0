//! `verify --solutions`: checks that each program in `solutions/` gets its folder's verdict.

use std::path::Path;

use anyhow::{Context, Error, Result, ensure};
use gridwork_judge::{
    Build, Source, Verdict, files,
    grade::{
        self, Case, EarlyExit, Grade, Render, Report, Rule, Solution, Test, VerdictClass, junit,
    },
    parallel,
};
use serde::Serialize;

use super::{
    Args, groups,
    select::{self, Choice},
};
use crate::{
    fixture::Fixture,
    problem::Problem,
    show, solver,
    subject::Subject,
    workspace::{CompileError, Workspace},
};

/// One report of every problem's solutions, whose text has a table for each problem.
#[derive(Serialize)]
struct Tables {
    #[serde(flatten)]
    all: Report,
    #[serde(skip)]
    text: String,
}

impl Render for Tables {
    fn text(&self, _: bool) -> String {
        self.text.clone()
    }

    fn suites(&self) -> Vec<junit::Suite> {
        self.all.suites()
    }
}

pub(super) fn run(workspace: &Workspace, args: &Args, problems: &[&Problem]) -> Result<bool> {
    let mut grades = Vec::new();
    let mut tables = Vec::new();
    for (problem, binary) in problems.iter().zip(workspace.build_all(problems)?) {
        let graded = binary.and_then(|binary| {
            let subject = Subject::new(workspace, problem, &binary.with(&args.args))?;
            grade(workspace, &subject, args.fixtures.as_deref(), args.report.verbose)
        });
        let mut report = Report::new(graded.unwrap_or_else(|error| vec![not_graded(&error)]));
        let has_points = report.solutions.iter().any(|grade| grade.points.is_some());
        report.most_points = has_points.then(|| groups::total(problem) as f64);
        if report.solutions.is_empty() {
            show::note(format!("warning: {} has no solutions", problem.name));
        } else {
            tables.push(format!("{}\n{}", problem.name, report.text(args.report.verbose)));
        }
        for mut grade in report.solutions {
            grade.name = format!("{}/{}", problem.name, grade.name);
            grades.push(grade);
        }
    }
    ensure!(!grades.is_empty(), "there is no program in a problem's solutions/ folder");

    let tables = Tables { all: Report::new(grades), text: tables.join("\n\n") };
    args.report.publish("solutions", &tables)?;
    Ok(tables.all.passed)
}

/// The failing row of a problem whose solutions cannot be run. The other problems are still graded.
fn not_graded(error: &Error) -> Grade {
    let build = Build::Failed(String::new());
    let all = Solution { name: "*".into(), build, rules: Vec::new(), unchecked: None };
    let mut grade = grade::grade(&[all], &[], EarlyExit::Never).remove(0);
    grade.fail(format!("{error:#}"));
    if !error.is::<CompileError>() {
        grade.verdict = Some(Verdict::Refused);
    }
    grade
}

/// Runs the solutions on the problem's fixtures, or on its folder in `outside`.
pub(crate) fn grade(
    workspace: &Workspace,
    subject: &Subject<'_>,
    outside: Option<&Path>,
    is_verbose: bool,
) -> Result<Vec<Grade>> {
    let problem = subject.problem;
    let mut solutions = build(workspace, problem)?;
    if solutions.is_empty() {
        return Ok(Vec::new());
    }
    let judge = subject.judge()?;
    let root = outside.map_or_else(|| workspace.fixtures(), Path::to_owned);
    let fixtures = Fixture::all(&[root.join(&problem.name)])?;

    let mut tests = Vec::new();
    for (fixture, choice) in
        fixtures.iter().zip(select::choose(subject, &fixtures, outside.is_some()))
    {
        match choice {
            Ok(Choice::Send(sent)) => {
                let case = Case::new(judge.clone(), sent.input, sent.answer);
                tests.push(Test::new(fixture.name(), Ok(case)));
            }
            Ok(Choice::LeaveOut(reason)) if is_verbose || outside.is_some() => {
                show::note(format!("{}/{}: left out: {reason}", problem.name, fixture.name()));
            }
            Ok(Choice::LeaveOut(_)) => {}
            Err(error) => return Err(error.context(format!("fixture {}", fixture.name()))),
        }
    }
    ensure!(!tests.is_empty(), "it has no valid fixture with an answer");
    let has_groups = groups::ensure_each_has_test(problem, tests.iter().map(|test| &*test.name));
    // An outside folder need not have the groups, but then there are no points.
    if problem.groups.is_empty() || outside.is_some() && has_groups.is_err() {
        for solution in &mut solutions {
            if solution.name.starts_with(groups::PARTIAL) {
                solution.unchecked = Some("its points need a test in every group".into());
            }
        }
        return Ok(grade::grade(&solutions, &tests, EarlyExit::WhenSettled));
    }
    groups::ensure_consistent(subject, &fixtures)?;
    has_groups?;
    let mut grades = grade::grade(&solutions, &tests, EarlyExit::AfterThreeTimeouts);
    grades.iter_mut().for_each(|grade| groups::check_points(problem, grade));
    Ok(grades)
}

fn build(workspace: &Workspace, problem: &Problem) -> Result<Vec<Solution>> {
    let root = problem.folder.join("solutions");
    let mut found = Vec::new();
    let toolchain = solver::toolchain(workspace)?;
    for folder in files::inside(&root)? {
        // A file of notes is ignored, but a program outside the folders is an error.
        if folder.is_file() && toolchain.language(&folder).is_none() {
            continue;
        }
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        groups::ensure_scored(problem, &name)?;
        let partial = Rule::new(&VerdictClass::ALL, &VerdictClass::ALL);
        let rule = Rule::of_folder(&name, true).or((name == groups::PARTIAL).then_some(partial));
        let rule = rule.with_context(|| {
            format!(
                "{} is not accepted/, partially_accepted/, wrong_answer/, time_limit_exceeded/ or \
                 run_time_error/",
                show::path(&folder)
            )
        })?;
        found.extend(files::inside(&folder)?.into_iter().map(|path| (path, rule.clone())));
    }
    let solutions = parallel::map(&found, |(path, rule)| {
        let build = toolchain.compile(&Source::at(path), problem.limits())?;
        let name = files::name(path.strip_prefix(&root)?);
        Ok(Solution { name, build, rules: vec![rule.clone()], unchecked: None })
    });
    solutions.into_iter().collect()
}
