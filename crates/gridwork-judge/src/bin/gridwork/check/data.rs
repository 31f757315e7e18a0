//! A package's test cases, each with the judge that its group's settings call for.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use gridwork_judge::{
    Checker, Compare, Judge, Limits, Tokens,
    files::Namesakes,
    grade::{Case, Test},
    show,
};
use itertools::Itertools;
use serde::Deserialize;

use super::{
    package::Package,
    yaml::{self, Words},
};

/// What a group or a single test case may set. Whatever it does not, it inherits.
#[derive(Default, Deserialize)]
struct Settings {
    args: Option<Words>,
    output_validator_args: Option<Words>,
    output_validator_flags: Option<Words>,
}

pub(super) fn tests(
    package: &Package,
    validators: &[Checker],
    limits: Limits,
) -> Result<Vec<Test>> {
    let data = package.root.join("data");
    let mut tests = Vec::new();
    for group in ["sample", "secret"] {
        let folder = data.join(group);
        let mut found = Namesakes::find(std::slice::from_ref(&folder), &["in", "ans"])?;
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
    Ok(tests)
}

/// `base` is the path of its files, without an extension.
fn case(
    package: &Package,
    base: &Path,
    files: &Namesakes,
    validators: &[Checker],
    limits: Limits,
) -> Result<Case> {
    let input = files.input()?;
    let answer = files.file("ans")?;
    if answer.is_none() && !package.is("interactive") {
        bail!("{} has no .ans file", show::path(input.path()));
    }

    let mut args = None;
    let mut flags = None;
    let mut origin = package.root.join("problem.yaml");
    let groups = base.ancestors().skip(1).take_while(|&folder| folder != package.root);
    let inherited = groups
        .flat_map(|folder| ["test_group.yaml", "testdata.yaml"].map(|name| folder.join(name)));
    for path in [beside(base, ".yaml")].into_iter().chain(inherited) {
        let settings: Settings = yaml::read(&path, &package.settings.constants)?;
        args = args.or(settings.args);
        if let (None, Some(own)) =
            (&flags, settings.output_validator_args.or(settings.output_validator_flags))
        {
            flags = Some(own.0);
            origin = path;
        }
    }
    let flags = [package.settings.validator_flags.0.clone(), flags.unwrap_or_default()].concat();

    let mut validators = validators.to_vec();
    for validator in &mut validators {
        validator.flags.clone_from(&flags);
    }
    let mut judge = Judge::new(limits, Compare::Lines);
    if package.is("interactive") {
        ensure!(validators.len() == 1, "an interactive problem has one output validator");
        judge.interactor = validators.pop();
    } else if validators.is_empty() {
        let tokens =
            Tokens::kattis(&flags).with_context(|| format!("bad {}", show::path(&origin)))?;
        judge.compare = Compare::Tokens(tokens);
    } else {
        judge.compare = Compare::All(validators.into_iter().map(Compare::Checker).collect());
    }
    let files = Some(beside(base, ".files")).filter(|folder| folder.is_dir());
    Ok(Case { judge, input, answer, args: args.unwrap_or_default().0, files })
}

fn beside(base: &Path, ending: &str) -> PathBuf {
    let mut path = base.as_os_str().to_owned();
    path.push(ending);
    path.into()
}
