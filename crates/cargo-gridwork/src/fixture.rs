//! A fixture is one stored test: an input, usually with an answer or a snapshot.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use gridwork_judge::{Data, files::FileGroup, text};

use crate::{binary::Binary, problem::Problem, show, subject::Subject, workspace::Workspace};

const EXTENSIONS: [&str; 6] = ["in", "gen", "ans", "out", "args", "snap"];

/// The files that share one name in a problem's folders.
pub(crate) struct Fixture {
    pub(crate) files: FileGroup,
}

impl Fixture {
    /// The fixtures in `folders`, in natural order. One may lack any of its files; using it then fails.
    pub(crate) fn all(folders: &[PathBuf]) -> Result<Vec<Self>> {
        Ok(FileGroup::find(folders, &EXTENSIONS)?.into_iter().map(|files| Self { files }).collect())
    }

    pub(crate) fn of(workspace: &Workspace, problem: &Problem) -> Result<Vec<Self>> {
        Self::all(&[workspace.fixtures().join(&problem.name)])
    }

    pub(crate) fn name(&self) -> &str {
        &self.files.name
    }

    pub(crate) fn is_generated(&self) -> bool {
        self.files.has("gen")
    }

    pub(crate) fn has_answer_file(&self) -> bool {
        self.files.has("ans") || self.files.has("out")
    }

    /// The problem's flags, or a command for its binary.
    pub(crate) fn args(&self) -> Result<Vec<String>> {
        Ok(self.arguments("args")?.unwrap_or_default())
    }

    /// The arguments of `generate`, if this is a generated test.
    pub(crate) fn recipe(&self) -> Result<Option<Vec<String>>> {
        ensure!(
            !self.is_generated() || !self.files.has("in"),
            "it has both an .in and a .gen file; keep one"
        );
        self.arguments("gen")
    }

    pub(crate) fn input(&self, subject: &Subject<'_>) -> Result<Data> {
        match self.recipe()? {
            Some(recipe) => subject.generate(&recipe),
            None => self.files.input(),
        }
    }

    /// Its answer file, or for a generated input the reference's answer.
    pub(crate) fn answer(&self, subject: &Subject<'_>) -> Result<Option<Data>> {
        match (self.files.file("ans")?, self.files.file("out")?, self.recipe()?) {
            (Some(_), Some(_), _) => bail!("it has both an .ans and an .out file; keep one"),
            (None, None, Some(recipe)) => subject.generated_answer(&recipe),
            (ans, out, _) => Ok(ans.or(out)),
        }
    }

    fn arguments(&self, extension: &str) -> Result<Option<Vec<String>>> {
        let Some(file) = self.files.file(extension)? else { return Ok(None) };
        let words = text::arguments(&file)?;
        words
            .map(Some)
            .with_context(|| format!("{} is not one line of arguments", show::path(file.path())))
    }
}

/// Whether two lists of flags are equivalent, as `--judge=scoi` and `--judge scoi` are.
pub(crate) fn are_alike(ours: &[String], theirs: &[String]) -> bool {
    let pieces = |flags: &[String]| flags.join("\n").replace('=', "\n");
    pieces(ours) == pieces(theirs)
}

/// Fails unless the problem's binary at `installed` passes the fixtures that are not generated.
pub fn try_installed(workspace: &Workspace, problem: &Problem, installed: &Path) -> Result<()> {
    let subject = Subject::new(workspace, problem, &Binary::new(installed))?;
    let mut tried = 0;
    for fixture in Fixture::of(workspace, problem)?.iter().filter(|fixture| !fixture.is_generated())
    {
        let subject = subject.with(&fixture.args()?);
        if fixture.has_answer_file() || subject.description.interactive {
            let outcome =
                subject.test(&fixture.input(&subject)?, fixture.answer(&subject)?.as_ref())?;
            if let Some(fault) = outcome.fault {
                bail!("fixture {}: {fault}", fixture.name());
            }
            tried += 1;
        }
    }
    ensure!(tried > 0, "no fixture has an answer file to try it on");
    Ok(())
}

/// Whether `path` is a folder with a fixture's file in it.
pub(crate) fn holds_fixtures(path: &Path) -> bool {
    path.is_dir() && Fixture::all(&[path.to_owned()]).is_ok_and(|fixtures| !fixtures.is_empty())
}
