//! Patterns for the names of tests and submissions.

use std::path::Path;

use anyhow::{Context, Result};
use globset::GlobBuilder;

/// Tells whether a path, or a folder that it is in, matches `glob`.
pub(crate) fn matcher(glob: &str) -> Result<impl Fn(&str) -> bool + use<>> {
    let built = GlobBuilder::new(&tight(glob.trim_end_matches('/')))
        .literal_separator(true)
        .empty_alternates(true)
        .build();
    let matcher = built.with_context(|| format!("bad pattern {glob:?}"))?.compile_matcher();
    Ok(move |name: &str| Path::new(name).ancestors().any(|path| matcher.is_match(path)))
}

/// People write `{a, b}` for `{a,b}`.
fn tight(glob: &str) -> String {
    let mut depth = 0;
    let mut tight = String::new();
    for piece in glob.split_inclusive(['{', ',', '}']) {
        let word = piece.trim_end_matches(['{', ',', '}']);
        let mark = &piece[word.len()..];
        tight += if depth > 0 { word.trim() } else { word };
        tight += mark;
        depth += i32::from(mark == "{") - i32::from(mark == "}");
    }
    tight
}
