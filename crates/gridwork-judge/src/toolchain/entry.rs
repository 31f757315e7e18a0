//! Which of a folder's files a program starts from, and which the compiler is given.

use std::{
    fs,
    path::{Path, PathBuf},
};

use itertools::Itertools;

use crate::files;

/// The `sources` in `folder` that are compiled. The first is where the program starts: the `entry`,
/// or one called `main`, or else one that no other names.
pub(super) fn arrange(folder: &Path, sources: Vec<PathBuf>, entry: Option<&str>) -> Vec<PathBuf> {
    if sources.len() == 1 {
        return sources;
    }
    let text = |source: &PathBuf| fs::read(folder.join(source)).unwrap_or_default();
    let texts = sources.iter().map(text).collect_vec();
    let texts = texts.iter().map(|bytes| String::from_utf8_lossy(bytes)).collect_vec();
    let others_say = |source: &PathBuf, says: &dyn Fn(&str) -> bool| {
        let others = sources.iter().zip(&texts).filter(|(other, _)| *other != source);
        others.flat_map(|(_, text)| text.lines()).any(says)
    };
    let is_included = |source: &PathBuf| {
        others_say(source, &|line| {
            let included =
                line.trim_start().strip_prefix("#include").and_then(|rest| rest.split('"').nth(1));
            included.is_some_and(|path| Path::new(path).file_name() == source.file_name())
        })
    };
    let rank = |source: &PathBuf| {
        let stem = source.file_stem().unwrap_or_default().to_string_lossy();
        let is_imported = others_say(source, &|line| {
            let words =
                line.split(|character: char| !character.is_alphanumeric() && character != '_');
            words.clone().contains(&*stem)
                && words.into_iter().any(|word| ["import", "mod", "require"].contains(&word))
        });
        let is_entry = entry.is_some_and(|entry| source.ends_with(entry));
        (
            !is_entry,
            stem != "__main__",
            !stem.eq_ignore_ascii_case("main"),
            is_imported,
            source.iter().count(),
        )
    };

    let mut kept = sources.iter().filter(|source| !is_included(source)).cloned().collect_vec();
    if kept.is_empty() {
        kept.clone_from(&sources);
    }
    kept.sort_by_cached_key(rank);
    // Go takes one folder's files, and finds its packages itself.
    let home = kept[0].parent().map(Path::to_owned);
    kept.retain(|source| !files::has_extension(source, "go") || source.parent() == home.as_deref());
    kept
}
