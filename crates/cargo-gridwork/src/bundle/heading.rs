//! The lines that a bundle starts with.

use std::{collections::BTreeSet, fmt};

use cargo_metadata::semver::Version;
use itertools::Itertools;

use crate::{problem::Problem, show};

/// How the line that names the maker starts. The task was called `cargo xtask bundle` there at first.
const SIGNATURES: [&str; 2] = ["// Bundled by gridwork", "// Made by `cargo xtask bundle`"];

/// The oldest compilers that judge-kit and grid-core are tested with, as minor versions.
const OLDEST_SLIM: u64 = 75;
const OLDEST_FULL: u64 = 88;

pub(super) struct Heading<'a> {
    pub(super) problem: &'a Problem,
    pub(super) flags: &'a [String],
    pub(super) slim: bool,
    /// The compiler that has built the file, under these `editions` and with these `outside` crates.
    pub(super) version: &'a Version,
    pub(super) editions: &'a [&'a str],
    pub(super) outside: &'a BTreeSet<String>,
}

/// A line of comment that holds `text`, whatever is in that.
pub(super) fn comment(text: &str) -> String {
    format!("// {}\n", show::escape(text.as_bytes()))
}

pub(super) fn editions(editions: &[&str]) -> String {
    let noun = if editions.len() == 1 { "edition" } else { "editions" };
    format!("{noun} {}", editions.join(" and "))
}

/// It claims only what has been tried: no compiler tells how old a version would do.
impl fmt::Display for Heading<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = [&self.problem.name].into_iter().chain(self.flags).join(" ");
        for line in [&title].into_iter().chain(&self.problem.url).filter(|line| !line.is_empty()) {
            f.write_str(&comment(line))?;
        }
        writeln!(
            f,
            "{}; checked with Rust {}, {}.",
            SIGNATURES[0],
            self.version,
            editions(self.editions)
        )?;
        let oldest =
            if self.slim && self.editions.contains(&"2021") { OLDEST_SLIM } else { OLDEST_FULL };
        if self.version.minor <= oldest {
            writeln!(f, "// Needs Rust 1.{} or later.", self.version.minor)?;
        } else if self.outside.is_empty() {
            writeln!(
                f,
                "// Needs Rust 1.{oldest}, unless code from outside gridwork needs a later one."
            )?;
        }
        if !self.outside.is_empty() {
            writeln!(f, "// Needs {} from the judge.", self.outside.iter().join(", "))?;
        }
        Ok(())
    }
}

/// Whether `text` was written by this task, now or when it had no signature.
pub(super) fn is_bundle(text: &str) -> bool {
    let mut comments = text.lines().take_while(|line| line.starts_with("// ")).peekable();
    comments.peek().is_some()
        && (comments.any(|line| SIGNATURES.iter().any(|start| line.starts_with(start)))
            || (text.contains("judge_kit::judge(") && text.contains("} // judge_kit")))
}
