//! Which problems the user means: by name, by pattern, or by the current folder.

use std::{cmp::Reverse, env, error, fmt};

use anyhow::{Error, Result, anyhow, bail};
use itertools::Itertools;
use wildmatch::WildMatch;

use crate::{problem::Problem, workspace::Workspace};

/// The most problems that a message lists.
const MOST_LISTED: usize = 20;

/// A usage error that can be found only after reading the workspace. Like clap's errors, it gives
/// exit status 2.
#[derive(Debug)]
pub(crate) struct BadUsage(pub(crate) &'static str);

impl fmt::Display for BadUsage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl error::Error for BadUsage {}

/// The problems that a list of names stands for.
pub(crate) struct Chosen<'a> {
    pub(crate) problems: Vec<&'a Problem>,
    /// Whether all problems were chosen, because the user named none and is not in a problem's
    /// folder.
    pub(crate) is_everything: bool,
}

impl Workspace {
    #[doc(hidden)]
    pub fn problem(&self, name: &str) -> Result<&Problem> {
        let found = self.problems.iter().find(|problem| problem.name == name);
        found.ok_or_else(|| self.unknown(name))
    }

    /// The problem with this `name`, or all of them.
    #[doc(hidden)]
    pub fn problems(&self, name: Option<&str>) -> Result<Vec<&Problem>> {
        match name {
            Some(name) => Ok(vec![self.problem(name)?]),
            None if self.problems.is_empty() => bail!("the workspace has no problems"),
            None => Ok(self.problems.iter().collect()),
        }
    }

    /// The problem with this `name`, or else the one in whose folder the user is.
    pub(crate) fn problem_or_here(&self, name: Option<&str>) -> Result<&Problem> {
        let unnamed = BadUsage("name a problem, or run this inside a problem's folder");
        name.map_or_else(|| self.here().ok_or(unnamed.into()), |name| self.problem(name))
    }

    /// The problem whose crate, fixtures or snapshots hold the current folder.
    pub(crate) fn here(&self) -> Option<&Problem> {
        let here = env::current_dir().ok()?;
        let [fixtures, snapshots] = [self.fixtures(), self.snapshots()];
        // A problem that is the workspace's own package is skipped, since its folder contains all
        // the others.
        let mut problems = self.problems.iter().filter(|problem| problem.folder != self.root());
        problems.find(|Problem { name, folder, .. }| {
            [folder, &fixtures.join(name), &snapshots.join(name)]
                .iter()
                .any(|own| here.starts_with(own))
        })
    }

    /// Each of `names` is a problem, a contest, or a pattern for either. With none, it is the
    /// problem in whose folder the user is, or else all.
    pub(crate) fn choose(&self, names: &[String]) -> Result<Chosen<'_>> {
        let problems = match (names, self.here()) {
            ([], Some(problem)) => vec![problem],
            ([], None) => {
                let all = self.problems.iter().collect();
                let problems = if self.is_personal() { all } else { self.problems(None)? };
                return Ok(Chosen { problems, is_everything: true });
            }
            _ => names.iter().map(|name| self.matching(name)).flatten_ok().try_collect()?,
        };
        let problems = problems.into_iter().unique_by(|problem| &problem.name).collect();
        Ok(Chosen { problems, is_everything: false })
    }

    /// Contests are matched only if no problem's name matches, so that `a*` does not select every
    /// problem of the contests `atcoder-…`.
    fn matching(&self, name: &str) -> Result<Vec<&Problem>> {
        let pattern = WildMatch::new(name);
        let having = |key: fn(&Problem) -> Option<&String>| {
            let fits = |problem: &&Problem| key(problem).is_some_and(|key| pattern.matches(key));
            Some(self.problems.iter().filter(fits).collect_vec()).filter(|found| !found.is_empty())
        };
        having(|problem| Some(&problem.name))
            .or_else(|| having(|problem| problem.contest.as_ref()))
            .ok_or_else(|| self.unknown(name))
    }

    fn unknown(&self, name: &str) -> Error {
        let mut names = self.problems.iter().map(|problem| &problem.name).collect_vec();
        let known = match names.len() {
            0 => format!("there is none yet, and `{} new` adds one", self.host),
            1..=MOST_LISTED => format!("there are {}", names.iter().join(", ")),
            count => {
                let likeness = |other: &str| {
                    other.chars().zip(name.chars()).take_while(|(a, b)| a == b).count()
                };
                names.sort_by_key(|other| Reverse((other.contains(name), likeness(other))));
                format!("the nearest of {count} are {}", names[..5].iter().join(", "))
            }
        };
        anyhow!("no problem is called {name:?}; {known}")
    }
}
