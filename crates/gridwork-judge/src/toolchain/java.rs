//! Java ties a program to the names of its classes, where a judge takes any file.

use std::path::Path;

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::{Data, files};

/// The name that `javac` demands of a file with this `source`, if it has a public class.
pub(super) fn file_name(source: &str) -> Option<String> {
    let mut depth = 0;
    for line in source.lines().map(|line| line.split("//").next().unwrap_or(line).trim()) {
        let words =
            line.split(|character: char| !character.is_alphanumeric() && !"_$".contains(character));
        let words = words.filter(|word| !["", "final", "abstract"].contains(word));
        let public = words
            .tuple_windows()
            .find(|&(first, second, _)| (first, second) == ("public", "class"));
        if let (0, false, Some((.., name))) = (depth, line.starts_with(['*', '/']), public) {
            return Some(format!("{name}.java"));
        }
        depth += line.matches('{').count() as isize - line.matches('}').count() as isize;
    }
    None
}

/// The class in `build` that has a `main`. Of several, it is the one `named`, or else `Main`.
pub(super) fn main_class(build: &Path, named: &str) -> Result<String> {
    let mut classes = Vec::new();
    for path in files::under(build)?.iter().filter(|path| files::has_extension(path, "class")) {
        // Its table of constants holds each method's name, after a tag and the name's length.
        if Data::at(path)?.read()?.windows(7).any(|bytes| bytes == b"\x01\x00\x04main") {
            classes
                .push(files::name(&path.strip_prefix(build)?.with_extension("")).replace('/', "."));
        }
    }
    let rank = |class: &String| {
        let simple = class.rsplit('.').next().unwrap_or(class);
        (class != named && simple != named, simple != "Main", class.contains('$'))
    };
    classes.into_iter().min_by_key(rank).context("no class has a main method")
}
