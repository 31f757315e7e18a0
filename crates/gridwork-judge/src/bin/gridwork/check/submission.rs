//! A package's submissions, built as the format says.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridwork_judge::{
    Build, Data, Limits, Source, Toolchain, files,
    grade::{Solution, Test},
    parallel, show,
};

use super::{
    expect::{self, Expectation},
    package::Package,
};

pub(super) struct Submission {
    pub(super) solution: Solution,
    pub(super) expectation: Expectation,
}

pub(super) fn all(
    package: &Package,
    toolchain: &Toolchain,
    tests: &[Test],
    limits: Limits,
) -> Result<Vec<Submission>> {
    let root = package.root.join("submissions");
    let mut paths = Vec::new();
    for folder in files::inside(&root)? {
        if folder.is_dir() {
            paths.extend(files::inside(&folder)?);
        } else if !folder.exists() || toolchain.language(&folder).is_some() {
            Data::at(&folder)?;
            show::note(format!(
                "warning: {} is left out, since it is in no verdict's folder",
                show::path(&folder)
            ));
        }
    }
    ensure!(
        paths.iter().any(|path| path.starts_with(root.join("accepted"))),
        "there is no submission in {}",
        show::path(&root.join("accepted"))
    );
    let name = |path: &PathBuf| files::name(path.strip_prefix(&root).unwrap_or(path));
    let bad_table = || format!("bad {}", show::path(&root.join("submissions.yaml")));
    let table = expect::table(package)?;
    for glob in table.keys() {
        let matches = expect::matcher(glob).with_context(bad_table)?;
        if !paths.iter().any(|path| matches(&name(path))) {
            show::note(format!("warning: {glob:?} in submissions.yaml matches no submission"));
        }
    }

    let bar = show::progress(paths.len() as u64).with_message("compiling");
    let built = parallel::map(&paths, |path| {
        let name = name(path);
        let expectation = Expectation::of(package, &table, &name, tests).with_context(bad_table)?;
        let build = build(package, toolchain, path, &expectation, limits)?;
        bar.inc(1);
        let unchecked = if expectation.has_score
            || name.starts_with("partially_accepted/") && expectation.rules.is_empty()
        {
            Some("it is held to a score, and scores are not computed".to_owned())
        } else {
            expectation
                .rules
                .is_empty()
                .then(|| "the format gives its folder no verdict".to_owned())
        };
        let solution = Solution { name, build, rules: expectation.rules.clone(), unchecked };
        Ok(Submission { solution, expectation })
    });
    built.into_iter().collect()
}

fn build(
    package: &Package,
    toolchain: &Toolchain,
    path: &Path,
    expectation: &Expectation,
    limits: Limits,
) -> Result<Build> {
    for kind in ["multi-pass", "multipass", "submit-answer"] {
        if package.is(kind) {
            return Ok(Build::Unavailable(format!("{kind} problems are not run")));
        }
    }
    let mut bytes = 0;
    for file in files::under(path)? {
        bytes += Data::at(&file)?.size();
    }
    ensure!(path.is_file() || bytes > 0, "{} is an empty folder", show::path(path));
    if let Some(most) = package.bounds().code.filter(|most| bytes > u64::from(most.get()) << 10) {
        return Ok(Build::Failed(format!("it is longer than the code limit of {most} KiB")));
    }

    let language = expectation.language.as_deref().or(toolchain.language(path));
    let included =
        language.into_iter().chain(["default"]).map(|name| package.root.join("include").join(name));
    let included = included.into_iter().find(|folder| folder.is_dir());
    let mut source =
        Source::at(package.stage(path, included.as_deref().filter(|_| language.is_some()))?);
    source.language = language.map(str::to_owned);
    source.entry.clone_from(&expectation.entry);
    let is_driver = |file: &PathBuf| {
        file.file_stem().is_some_and(|stem| stem == "__main__" || stem.eq_ignore_ascii_case("main"))
    };
    if source.entry.is_none()
        && path.is_file()
        && !files::inside(&source.path)?.iter().any(is_driver)
    {
        source.entry = path.file_name().map(|name| name.to_string_lossy().into_owned());
    }

    let mut build = toolchain.compile(&source, limits)?;
    if matches!(build, Build::Failed(_)) && package.is_legacy && may_be_python2(path, language)? {
        source.language = Some("python2".to_owned());
        build = match toolchain.compile(&source, limits)? {
            Build::Unavailable(reason) => {
                Build::Unavailable(format!("it is not Python 3, and {reason}"))
            }
            build => build,
        };
    }
    Ok(match build {
        Build::Ready(program) => Build::Ready(program.inside(&source.path)),
        other => other,
    })
}

/// In the legacy format only a `#!` line says which Python is meant. This one's `print` is a statement.
fn may_be_python2(path: &Path, language: Option<&str>) -> Result<bool> {
    if language != Some("python3") || !path.is_file() {
        return Ok(false);
    }
    let source = String::from_utf8_lossy(&Data::at(path)?.read()?).into_owned();
    Ok(source.contains("print ")
        && !source.lines().next().is_some_and(|line| line.contains("python3")))
}
