//! Warns of code from before edition 2021 that still compiles in a bundle, but means something else.

use std::path::Path;

use anyhow::Result;
use cargo_metadata::Edition;

use super::{crates::Crates, prune::Pruned, rustc::Rustc};
use crate::show;

/// The compiler's lints for such code, each with what changes.
const CHANGES: [(&str, &str); 2] = [
    ("array_into_iter", "`into_iter` on an array gives values, not references"),
    ("rust_2021_incompatible_closure_captures", "this closure captures only the fields it uses"),
];

/// A warning, with its file and line, for each such place that the bundle keeps.
pub(super) fn warnings(crates: &Crates, pruned: &Pruned) -> Result<Vec<String>> {
    let mut warnings = Vec::new();
    for old in crates.all.iter().filter(|known| known.edition < Edition::E2021) {
        let rustc = Rustc::new(None).with(old.built.iter().map(|(name, built)| (name, built)));
        for diagnostic in rustc.lint(old, CHANGES.map(|(lint, _)| lint))?.diagnostics {
            let code = diagnostic.code.as_ref().map(|code| &*code.code);
            let change = CHANGES.iter().find(|&&(lint, _)| code == Some(lint));
            let span = diagnostic.spans.iter().find(|span| span.is_primary);
            let (Some((_, change)), Some(span)) = (change, span) else { continue };
            let (file, line) = (show::path(Path::new(&span.file_name)), span.line_start);
            if pruned.units().any(|unit| unit.code.holds(&file, line)) {
                warnings.push(format!(
                    "{file}:{line}: written for edition {}, but in a bundle {change}",
                    old.edition
                ));
            }
        }
    }
    Ok(warnings)
}
