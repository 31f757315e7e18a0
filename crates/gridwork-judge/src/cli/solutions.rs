//! Building the solutions that the command line names.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::places::ReservedPaths;
use crate::{
    Build, Limits, Program, Source, Toolchain,
    class::{self, HandIn, Identity, marks::Counter, program},
    files,
    grade::{Rule, Solution, VerdictClass},
    package::Package,
    parallel, show,
    stage::Stage,
};

/// A solution or a student, before it is built. Each gets a row of the report.
pub(super) struct Candidate {
    pub(super) identity: Identity,
    origin: Origin,
}

/// A candidate that is ready to be graded.
pub(super) struct Built {
    pub(super) build: Build,
    /// The file that a student's program starts from.
    pub(super) file: Option<String>,
    pub(super) is_python: bool,
    pub(super) lacks_task: bool,
    /// Whether the hand-in itself is the reason that it cannot be run, as when it holds two programs.
    pub(super) is_unclear: bool,
}

enum Origin {
    /// Its name is a command, or a source with arguments.
    Line,
    Source(PathBuf),
    Student(HandIn),
}

pub(super) struct Builder<'a> {
    pub(super) package: Option<&'a dyn Package>,
    pub(super) toolchain: &'a Toolchain,
    pub(super) limits: Limits,
    pub(super) stage: &'a Stage,
    pub(super) task: Option<&'a str>,
}

impl Built {
    fn new(build: Build) -> Self {
        Self { build, file: None, is_python: false, lacks_task: false, is_unclear: false }
    }

    /// A solution that should pass every test.
    pub(super) fn solution(&self, name: &str) -> Solution {
        let rules = vec![Rule::new(&[VerdictClass::Accepted], &VerdictClass::ALL)];
        Solution { name: name.to_owned(), build: self.build.clone(), rules, unchecked: None }
    }
}

impl Builder<'_> {
    pub(super) fn candidates(
        &self,
        lines: &[String],
        class: Option<&Path>,
        reserved: &ReservedPaths,
    ) -> Result<Vec<Candidate>> {
        let mut candidates = Vec::new();
        for line in lines {
            let path = Path::new(line);
            if path.is_dir() {
                let candidate = |path: PathBuf| Candidate {
                    identity: Identity::named(&show::path(&path)),
                    origin: Origin::Source(path),
                };
                candidates.extend(self.sources(path)?.into_iter().map(candidate));
            } else {
                let is_source = path.is_file() && self.toolchain.language(path).is_some();
                let origin = if is_source { Origin::Source(path.into()) } else { Origin::Line };
                candidates.push(Candidate { identity: Identity::named(line), origin });
            }
        }
        if let Some(folder) = class {
            for hand_in in class::hand_ins(folder, self.task, reserved, self.stage)? {
                let identity = hand_in.student.clone();
                candidates.push(Candidate { identity, origin: Origin::Student(hand_in) });
            }
        }
        Ok(candidates)
    }

    pub(super) fn build(&self, candidates: &[Candidate]) -> Result<Vec<Built>> {
        let bar = show::progress(candidates.len() as u64).with_message("compiling");
        let counter = Counter::new("compiled", candidates.len());
        let built = parallel::map(candidates, |Candidate { identity, origin }| {
            let built = match origin {
                Origin::Line => Built::new(self.toolchain.build(&identity.name, self.limits)?),
                Origin::Source(path) => self.compile(&Source::at(path))?,
                Origin::Student(hand_in) => self.student(hand_in),
            };
            bar.inc(1);
            counter.count();
            Ok(built)
        });
        built.into_iter().collect()
    }

    /// One student's fault never stops the others.
    fn student(&self, hand_in: &HandIn) -> Built {
        let unavailable = |reason| Built::new(Build::Unavailable(reason));
        match program::choose(hand_in, self.task, self.toolchain, self.stage) {
            Ok(Some(chosen)) => {
                let built = self.compile(&chosen.source);
                let built = built.unwrap_or_else(|error| unavailable(format!("{error:#}")));
                let with_data = |program: Program| match &chosen.data {
                    Some(data) => program.over_files(data),
                    None => program,
                };
                Built { build: built.build.map(with_data), file: Some(chosen.file), ..built }
            }
            Ok(None) => {
                let task = self.task.unwrap_or_default();
                let reason = format!("it has no source or folder called {task}");
                Built { lacks_task: true, ..unavailable(reason) }
            }
            Err(error) => {
                // An error of the system, such as a full disk, says nothing about the hand-in.
                let is_unclear = !error.chain().any(|cause| cause.is::<std::io::Error>());
                Built { is_unclear, ..unavailable(format!("{error:#}")) }
            }
        }
    }

    fn compile(&self, source: &Source) -> Result<Built> {
        let build = match self.package {
            Some(package) => package.build(source, None, self.limits)?,
            None => self.toolchain.compile(source, self.limits)?,
        };
        Ok(Built {
            is_python: self.toolchain.language(&source.path) == Some("python3"),
            ..Built::new(build)
        })
    }

    fn sources(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let mut found = files::under(folder)?;
        found.retain(|path| !files::has_any_extension(path, &["in", "ans", "out"]));
        for path in found.extract_if(.., |path| self.toolchain.language(path).is_none()) {
            show::note(format!(
                "note: {} is left out, since it is in no known language",
                show::path(&path)
            ));
        }
        ensure!(!found.is_empty(), "there is no source file in {}", folder.display());
        Ok(found)
    }
}
