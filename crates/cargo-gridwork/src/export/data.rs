//! A package's `data/`: the fixtures that a judge could send, and the points of their groups.

use anyhow::{Context, Result, ensure};
use gridwork_judge::{Data, text};

use super::package::Files;
use crate::{
    fixture::Fixture,
    show,
    subject::Subject,
    verify::{
        groups,
        select::{self, Choice, Sent},
    },
    workspace::Workspace,
};

/// A fixture is a sample if its name or its folder starts with one of these.
const SAMPLES: [&str; 3] = ["sample", "example", "statement"];

pub(super) struct Test {
    pub(super) fixture: String,
    pub(super) input: Data,
    pub(super) group_with_rule: Option<String>,
}

/// Adds the tests to `files`, and returns them for trying the validator.
pub(super) fn add(
    files: &mut Files,
    workspace: &Workspace,
    subject: &Subject<'_>,
) -> Result<Vec<Test>> {
    let problem = subject.problem;
    let fixtures = Fixture::of(workspace, problem)?;
    groups::ensure_consistent(subject, &fixtures)?;
    let mut tests = Vec::new();
    for (fixture, choice) in fixtures.iter().zip(select::choose(subject, &fixtures, false)) {
        let name = fixture.name();
        let group = groups::of(problem, name);
        let is_sample =
            group.is_none() && SAMPLES.iter().any(|start| name.to_lowercase().starts_with(start));
        let reason = match choice.with_context(|| format!("fixture {name}"))? {
            Choice::LeaveOut(reason) => reason,
            Choice::Send(_) if group.is_none() && !is_sample && !problem.groups.is_empty() => {
                "it is in no group".to_owned()
            }
            Choice::Send(Sent { input, answer, .. }) => {
                // The format allows no folders among the samples.
                let stem = if is_sample {
                    format!("data/sample/{}", name.trim_start_matches("sample/").replace('/', "-"))
                } else {
                    format!("data/secret/{name}")
                };
                let answer = answer.map(|answer| text::tidied(&answer)?.read()).transpose()?;
                files.insert(format!("{stem}.ans"), answer.unwrap_or_default());
                let other = files.insert(format!("{stem}.in"), input.read()?);
                ensure!(other.is_none(), "two fixtures would be {stem}.in; rename {name}");
                let group_with_rule =
                    group.filter(|group| groups::has_rule(subject, group)).map(str::to_owned);
                tests.push(Test { fixture: name.to_owned(), input, group_with_rule });
                continue;
            }
        };
        show::note(format!("left out {name}: {reason}"));
    }

    groups::ensure_each_has_test(problem, tests.iter().map(|test| &*test.fixture))?;
    let has = |folder: &str| files.keys().any(|name| name.starts_with(folder));
    ensure!(has("data/secret/"), "a package needs a test that is not a sample; add a fixture");
    let has_sample = has("data/sample/");
    if !has_sample {
        show::note("warning: there is no sample; start a fixture's name with `sample`");
    }
    if !problem.groups.is_empty() {
        add_points(files, subject, has_sample);
    }
    Ok(tests)
}

/// A group gives all its points or none, and the samples give none. A folder inherits the
/// settings of its parent, unless its own `testdata.yaml` replaces them.
fn add_points(files: &mut Files, subject: &Subject<'_>, has_sample: bool) {
    let mut add = |folder: &str, most: u64, yaml: &str| {
        files.insert(format!("{folder}/testdata.yaml"), format!("range: 0 {most}\n{yaml}").into());
    };
    let total = groups::total(subject.problem);
    add("data", total, "on_reject: continue\ngrader_flags: ignore_sample\n");
    if has_sample {
        add("data/sample", 0, "accept_score: 0\ngrader_flags: first_error\n");
    }
    add("data/secret", total, "grader_flags: first_error accept_if_any_accepted\n");
    for (group, points) in &subject.problem.groups {
        let mut yaml = format!("on_reject: break\naccept_score: {points}\ngrader_flags: min\n");
        if groups::has_rule(subject, group) {
            yaml += &format!("input_validator_flags: \"{group}\"\n");
        }
        add(&format!("data/secret/{group}"), points.get().into(), &yaml);
    }
}
