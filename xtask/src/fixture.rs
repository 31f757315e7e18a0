//! The files that make up a fixture.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};

use crate::{problem::Problem, process::Program, show, verdict::Fault, workspace::Workspace};

/// The files that share one name in a problem's folders.
#[derive(Default)]
pub(crate) struct Fixture {
    pub(crate) name: String,
    pub(crate) input: Option<PathBuf>,
    answers: Vec<PathBuf>,
    args: Option<PathBuf>,
    pub(crate) snapshot: Option<PathBuf>,
}

impl Fixture {
    /// The fixtures in `folders`, by name. One may lack any of its files; using it then fails.
    pub(crate) fn all(folders: impl IntoIterator<Item = PathBuf>) -> Result<Vec<Self>> {
        let mut found: BTreeMap<String, Self> = BTreeMap::new();
        for folder in folders {
            for path in entries(&folder)? {
                ensure!(
                    !holds_fixtures(&path),
                    "{} is a folder; move its fixtures up a level",
                    show::path(&path)
                );
                let (Some(name), Some(kind)) = (path.file_stem(), kind(&path)) else { continue };
                let name = name.to_string_lossy().into_owned();
                let fixture = found.entry(name.clone()).or_insert(Self { name, ..Self::default() });
                match kind {
                    "in" => fixture.input = Some(path),
                    "args" => fixture.args = Some(path),
                    "snap" => fixture.snapshot = Some(path),
                    _ => fixture.answers.push(path),
                }
            }
        }
        Ok(found.into_values().collect())
    }

    pub(crate) fn has_answer(&self) -> bool {
        !self.answers.is_empty()
    }

    pub(crate) fn open(&self) -> Result<File> {
        let Some(path) = &self.input else {
            let orphan = self.answers.iter().chain(&self.args).chain(&self.snapshot).next();
            bail!(
                "{} has no input, {}.in",
                orphan.map(|path| show::path(path)).unwrap_or_default(),
                self.name
            );
        };
        ensure!(!path.is_dir(), "{} is a folder", show::path(path));
        File::open(path).with_context(|| unreadable(path))
    }

    pub(crate) fn answer(&self) -> Result<Option<Vec<u8>>> {
        ensure!(self.answers.len() < 2, "it has both an .ans and an .out file; keep one");
        self.answers
            .first()
            .map(|path| fs::read(path).with_context(|| unreadable(path)))
            .transpose()
    }

    pub(crate) fn args(&self) -> Result<Vec<String>> {
        let Some(path) = &self.args else { return Ok(Vec::new()) };
        let text = fs::read_to_string(path).with_context(|| unreadable(path))?;
        let line = text.trim_start_matches('\u{feff}').trim();
        let words = shlex::split(line).filter(|_| !line.contains('\n'));
        words.with_context(|| format!("{} is not one line of arguments", show::path(path)))
    }

    /// Fails unless `program`, as it is, prints this fixture's answer.
    pub(crate) fn demand_answer(&self, problem: &Problem, program: &Program) -> Result<()> {
        let (input, answer) = (self.open()?, self.answer()?.context("it has no answer file")?);
        let run = program.run(&input, problem.limits())?;
        let fault = Fault::of_answer(problem, &input, &run, problem.limits(), &answer)?;
        fault.map_or(Ok(()), |fault| bail!("fixture {}: {fault}", self.name))
    }
}

/// Fails unless the problem's binary at `installed` is right on the fixtures that have an answer.
pub(crate) fn try_installed(
    workspace: &Workspace,
    problem: &Problem,
    installed: &Path,
) -> Result<()> {
    let installed = Program::new(installed);
    let fixtures = Fixture::all([workspace.fixtures().join(&problem.name)])?;
    ensure!(fixtures.iter().any(Fixture::has_answer), "no fixture has an answer file to try it on");
    let mut answered = fixtures.iter().filter(|fixture| fixture.has_answer());
    answered
        .try_for_each(|fixture| fixture.demand_answer(problem, &installed.with(fixture.args()?)))
}

/// Whether `path` is a folder with a fixture's file in it.
pub(crate) fn holds_fixtures(path: &Path) -> bool {
    path.is_dir() && entries(path).is_ok_and(|paths| paths.iter().any(|path| kind(path).is_some()))
}

/// What is in `folder`, sorted. A missing folder has nothing.
pub(crate) fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        listing => listing.with_context(|| unreadable(folder))?,
    };
    let mut paths = listing.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn kind(path: &Path) -> Option<&'static str> {
    ["in", "ans", "out", "args", "snap"]
        .into_iter()
        .find(|&kind| path.extension() == Some(kind.as_ref()))
}

fn unreadable(path: &Path) -> String {
    format!("cannot read {}", show::path(path))
}
