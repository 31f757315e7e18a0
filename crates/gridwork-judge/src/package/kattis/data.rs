//! A package's test cases, each with the judge that its group's settings call for.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use serde::Deserialize;

use super::{Kattis, yaml::Words};
use crate::{
    Checker, Compare, Judge, Limits, Tokens,
    files::FileGroup,
    grade::{Case, Test},
    show, text,
};

/// What a group or a single test case may set. Whatever it does not, it inherits.
#[derive(Default, Deserialize)]
struct Arguments {
    args: Option<Words>,
    output_validator_args: Option<Words>,
    output_validator_flags: Option<Words>,
}

/// `validators` is `None` if flags replace them. The caller then sets the comparison.
pub(super) fn tests(
    package: &Kattis<'_>,
    validators: Option<&[Checker]>,
    limits: Limits,
) -> Result<Vec<Test>> {
    let data = package.root.join("data");
    let mut tests = Vec::new();
    for group in ["sample", "secret"] {
        let folder = data.join(group);
        let mut found = FileGroup::find(std::slice::from_ref(&folder), &["in", "ans"])?;
        found.retain(|files| !package.ignores(&folder, &files.paths[0]));
        ensure!(
            group == "sample" || !found.is_empty(),
            "there is no test case in {}",
            show::path(&folder)
        );
        // The format's own order.
        found.sort_by(|a, b| a.stem.cmp(&b.stem));
        for files in found {
            let case = case(package, &folder.join(&files.stem), &files, validators, limits);
            tests.push(Test::new(&format!("{group}/{}", files.name), case));
        }
    }
    let flaws =
        tests.iter().filter_map(|test| test.case.as_ref().err()).unique().take(20).join("\n");
    ensure!(flaws.is_empty(), "{flaws}");
    note_untidy_inputs(&tests)?;
    Ok(tests)
}

/// Warns of an input with a byte-order mark, CRLF or the like. A real judge would not repair it.
fn note_untidy_inputs(tests: &[Test]) -> Result<()> {
    for Case { input, .. } in tests.iter().flat_map(|test| &test.case) {
        if text::tidied(input)?.path() != input.path() {
            show::note(format!(
                "warning: inputs are given as they are, but {} is not plain text with a line feed \
                 at the end of each line",
                show::path(input.path())
            ));
            break;
        }
    }
    Ok(())
}

/// `base` is the path of its files, without an extension.
fn case(
    package: &Kattis<'_>,
    base: &Path,
    files: &FileGroup,
    validators: Option<&[Checker]>,
    limits: Limits,
) -> Result<Case> {
    let input = files.input()?;
    let answer = files.file("ans")?;
    if answer.is_none() && !package.settings.is("interactive") {
        bail!("{} has no .ans file", show::path(input.path()));
    }

    let mut args = None;
    let mut flags = None;
    let mut origin = package.root.join("problem.yaml");
    let groups = base.ancestors().skip(1).take_while(|&folder| folder != package.root);
    let inherited = groups
        .flat_map(|folder| ["test_group.yaml", "testdata.yaml"].map(|name| folder.join(name)));
    for path in [beside(base, ".yaml")].into_iter().chain(inherited) {
        let settings: Arguments = package.read(&path)?;
        args = args.or(settings.args);
        if let (None, Some(own)) =
            (&flags, settings.output_validator_args.or(settings.output_validator_flags))
        {
            flags = Some(own.0);
            origin = path;
        }
    }
    let flags = [package.settings.validator_flags.0.clone(), flags.unwrap_or_default()].concat();

    let mut judge = Judge::new(limits, Compare::Lines);
    let flagged = |validator: &Checker| {
        let mut validator = validator.clone();
        validator.flags.clone_from(&flags);
        validator
    };
    match validators {
        None => {}
        Some(validators) if package.settings.is("interactive") => {
            ensure!(validators.len() == 1, "an interactive problem has one output validator");
            judge.interactor = validators.first().map(flagged);
        }
        Some([]) => {
            let bad = || format!("bad {}", show::path(&origin));
            judge.compare = Compare::Tokens(Tokens::kattis(&flags).with_context(bad)?);
        }
        Some(validators) => {
            let all = validators.iter().map(flagged).map(Compare::Checker);
            judge.compare = Compare::All(all.collect());
        }
    }
    let files = Some(beside(base, ".files")).filter(|folder| folder.is_dir());
    Ok(Case { args: args.unwrap_or_default().0, files, ..Case::new(judge, input, answer) })
}

fn beside(base: &Path, ending: &str) -> PathBuf {
    let mut path = base.as_os_str().to_owned();
    path.push(ending);
    path.into()
}
