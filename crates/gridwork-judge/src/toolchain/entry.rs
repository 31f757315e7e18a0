//! Which of a folder's files a program starts from, and which the compiler is given.

use std::{
    fs,
    path::{Path, PathBuf},
};

use itertools::Itertools;

use crate::files;

/// A source, by its path from the program's folder.
struct Text {
    path: PathBuf,
    code: String,
}

/// The `sources` in `folder` that are compiled. The first is where the program starts: the `entry`,
/// or one called `main`, or else one that no other names.
pub(super) fn arrange(folder: &Path, sources: Vec<PathBuf>, entry: Option<&str>) -> Vec<PathBuf> {
    if sources.len() == 1 {
        return sources;
    }
    let all = read(folder, sources);
    let ranked = compiled(&all).into_iter().sorted_by_cached_key(|text| text.rank(&all, entry));
    let mut kept = ranked.map(|text| text.path.clone()).collect_vec();
    // Go takes one folder's files, and finds its packages itself.
    let home = kept[0].parent().map(Path::to_owned);
    kept.retain(|source| !files::has_extension(source, "go") || source.parent() == home.as_deref());
    kept
}

/// The `sources` in `folder` that have the best claim to be the start. Unless they are scripts,
/// that takes a `main` function.
pub(super) fn starts(folder: &Path, sources: Vec<PathBuf>, are_scripts: bool) -> Vec<PathBuf> {
    let all = read(folder, sources);
    let able = compiled(&all).into_iter().filter(|text| are_scripts || text.has_main());
    let best = able.min_set_by_key(|text| text.rank(&all, None));
    best.into_iter().map(|text| text.path.clone()).collect()
}

fn read(folder: &Path, sources: Vec<PathBuf>) -> Vec<Text> {
    let text = |path: PathBuf| {
        let bytes = fs::read(folder.join(&path)).unwrap_or_default();
        Text { path, code: String::from_utf8_lossy(&bytes).into_owned() }
    };
    sources.into_iter().map(text).collect()
}

/// Those that no other `#include`s, if there are any.
fn compiled(all: &[Text]) -> Vec<&Text> {
    let kept = all.iter().filter(|text| !text.is_included(all)).collect_vec();
    if kept.is_empty() { all.iter().collect() } else { kept }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|character: char| !character.is_alphanumeric() && character != '_')
}

impl Text {
    /// The least is the likeliest start.
    fn rank(&self, all: &[Self], entry: Option<&str>) -> impl Ord + use<> {
        let stem = self.stem();
        let imports = |line: &str| {
            words(line).contains(stem)
                && words(line).any(|word| ["import", "mod", "require"].contains(&word))
        };
        let mut importers = self.others(all).filter(|other| !other.is_unit_test());
        (
            !entry.is_some_and(|entry| self.path.ends_with(entry)),
            stem != "__main__",
            !stem.eq_ignore_ascii_case("main"),
            self.is_unit_test() || self.code.trim().is_empty(),
            importers.any(|other| other.code.lines().any(imports)),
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
        let lines = self.others(all).flat_map(|other| other.code.lines());
        let mut included =
            lines.filter_map(|line| line.trim_start().strip_prefix("#include")?.split('"').nth(1));
        included.any(|path| Path::new(path).file_name() == self.path.file_name())
    }

    fn has_main(&self) -> bool {
        let code = self.code.lines().filter_map(|line| line.split("//").next());
        let mut heads = code.flat_map(|line| line.rsplit('(').skip(1));
        heads.any(|head| words(head.trim_end()).last() == Some("main"))
    }
}
