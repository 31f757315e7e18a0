//! Which of a folder's files a program starts from, and which the compiler is given.

use std::{
    collections::HashSet,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
};

use itertools::Itertools;

use crate::{files, text::words};

/// What a source defines and imports.
struct Outline {
    /// Relative to the program's folder.
    path: PathBuf,
    /// The words in its lines that import something.
    imports: HashSet<String>,
    /// The names of the files that it `#include`s.
    includes: HashSet<OsString>,
    has_main: bool,
    is_blank: bool,
}

/// The `sources` in `folder` that are compiled. The first is where the program starts: the `entry`,
/// or one called `main`, or else one that no other names.
pub(super) fn arrange(folder: &Path, sources: Vec<PathBuf>, entry: Option<&str>) -> Vec<PathBuf> {
    if sources.len() == 1 {
        return sources;
    }
    let all = read(folder, sources);
    let ranked = compiled(&all).into_iter().sorted_by_cached_key(|source| source.rank(&all, entry));
    let mut kept = ranked.map(|source| source.path.clone()).collect_vec();
    // Go takes one folder's files, and finds its packages itself.
    let home = kept[0].parent().map(Path::to_owned);
    kept.retain(|source| !files::has_extension(source, "go") || source.parent() == home.as_deref());
    kept
}

/// The `sources` in `folder` that are compiled and have a `main` function.
pub(super) fn mains(folder: &Path, sources: Vec<PathBuf>) -> Vec<PathBuf> {
    let all = read(folder, sources);
    let mains = compiled(&all).into_iter().filter(|source| source.has_main);
    mains.map(|source| source.path.clone()).collect()
}

fn read(folder: &Path, sources: Vec<PathBuf>) -> Vec<Outline> {
    sources.into_iter().map(|path| Outline::read(folder, path)).collect()
}

/// The sources that no other `#include`s, if there are any.
fn compiled(all: &[Outline]) -> Vec<&Outline> {
    let kept = all.iter().filter(|source| !source.is_included(all)).collect_vec();
    if kept.is_empty() { all.iter().collect() } else { kept }
}

impl Outline {
    fn read(folder: &Path, path: PathBuf) -> Self {
        let bytes = fs::read(folder.join(&path)).unwrap_or_default();
        let code = String::from_utf8_lossy(&bytes);
        let is_import =
            |line: &&str| words(line).any(|word| ["import", "mod", "require"].contains(&word));
        let included = |line: &str| {
            let path = line.trim_start().strip_prefix("#include")?.split('"').nth(1)?;
            Some(Path::new(path).file_name()?.to_owned())
        };
        let uncommented = code.lines().filter_map(|line| line.split("//").next());
        let ends_in_main =
            |text: &str| text.trim_end().ends_with("main") && words(text).last() == Some("main");
        let mut before_parentheses = uncommented.flat_map(|line| line.rsplit('(').skip(1));
        Self {
            path,
            imports: code.lines().filter(is_import).flat_map(words).map(str::to_owned).collect(),
            includes: code.lines().filter_map(included).collect(),
            has_main: before_parentheses.any(ends_in_main),
            is_blank: code.trim().is_empty(),
        }
    }

    /// The source with the lowest rank is the most likely entry point.
    fn rank(&self, all: &[Self], entry: Option<&str>) -> impl Ord + use<> {
        let stem = self.stem();
        (
            !entry.is_some_and(|entry| self.path.ends_with(entry)),
            stem != "__main__",
            !stem.eq_ignore_ascii_case("main"),
            self.is_unit_test() || self.is_blank,
            self.others(all).any(|other| other.imports.contains(stem) && !other.is_unit_test()),
            self.path.iter().count(),
        )
    }

    fn stem(&self) -> &str {
        self.path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
    }

    fn others<'a>(&self, all: &'a [Self]) -> impl Iterator<Item = &'a Self> {
        all.iter().filter(|other| other.path != self.path)
    }

    fn is_unit_test(&self) -> bool {
        self.stem().starts_with("test_") || self.stem().ends_with("_test")
    }

    fn is_included(&self, all: &[Self]) -> bool {
        let name = self.path.file_name().unwrap_or_default();
        self.others(all).any(|other| other.includes.contains(name))
    }
}
