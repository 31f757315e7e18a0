//! A bundle laid out with each unit on lines of its own, so that what the compiler says of a line
//! can be traced to a unit, and to the user's file.

use anyhow::Result;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};
use itertools::Itertools;

use super::llvm;
use crate::bundle::{
    rustc::{FILE, Rustc},
    tree::{Id, Kind, Tree, Units},
};

pub(super) struct Draft<'a> {
    tree: &'a Tree,
    text: String,
    /// For each line, its unit and its index there.
    lines: Vec<(Id, usize)>,
}

/// What the compiler makes of a draft.
#[derive(Default)]
pub(super) struct Analysis {
    pub(super) errors: Vec<Complaint>,
    /// Imports of what does not exist.
    pub(super) broken_imports: Units,
    pub(super) unused_imports: Units,
    /// Every function that it generates, sorted.
    pub(super) instances: Vec<Instance>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Instance {
    /// With its type arguments.
    pub(super) name: String,
    /// What holds its source, unless that is outside the bundle.
    pub(super) unit: Option<Id>,
    /// The line in that unit, or in the outside file.
    line: usize,
}

pub(super) struct Complaint {
    pub(super) unit: Option<Id>,
    place: Option<String>,
    pub(super) message: String,
    /// The labels, notes and hints.
    pub(super) detail: String,
    /// The trait of an operator that it is about, where it names only the type.
    pub(super) operator: Option<&'static str>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(tree: &'a Tree, kept: &Units) -> Self {
        let mut draft = Self { tree, text: String::new(), lines: Vec::new() };
        draft.add(Tree::ROOT, kept);
        draft
    }

    fn add(&mut self, id: Id, kept: &Units) {
        let unit = &self.tree[id];
        self.write(id, &unit.code.text);
        for &child in unit.children.iter().filter(|child| kept.contains(child)) {
            self.add(child, kept);
        }
        self.write(id, &unit.end);
    }

    fn write(&mut self, id: Id, text: &str) {
        for (index, line) in text.split_terminator('\n').enumerate() {
            self.text.extend([line, "\n"]);
            self.lines.push((id, index));
        }
    }

    pub(super) fn analyse(&self, rustc: &Rustc, edition: &str) -> Result<Analysis> {
        let report = rustc.generate(&self.text, edition)?;
        let mut analysis = Analysis::default();
        for diagnostic in &report.diagnostics {
            let units = self.lines_of(diagnostic).map(|(id, _)| id);
            let imports = units.filter(|&id| matches!(self.tree[id].kind, Kind::Import(_)));
            match diagnostic.code.as_ref().map(|code| &*code.code) {
                Some("unused_imports") => analysis.unused_imports.extend(imports),
                Some("E0432" | "E0433") => analysis.broken_imports.extend(imports),
                _ => {}
            }
        }
        analysis.errors = report.errors().map(|error| self.complaint(error)).collect();
        for function in llvm::functions(&report.llvm(), FILE) {
            let inside =
                self.lines.get(function.line.wrapping_sub(1)).filter(|_| function.is_in_file);
            let line = inside.map_or(function.line, |&(_, index)| index);
            analysis.instances.push(Instance {
                name: function.name,
                unit: inside.map(|&(id, _)| id),
                line,
            });
        }
        analysis.instances.sort();
        Ok(analysis)
    }

    /// Why `rustc` refuses this draft, in terms of the user's files.
    pub(super) fn complaints(&self, rustc: &Rustc, edition: &str) -> Result<String> {
        let report = rustc.check(&self.text, edition)?;
        Ok(listed(&report.errors().map(|error| self.complaint(error)).collect_vec()))
    }

    fn complaint(&self, error: &Diagnostic) -> Complaint {
        let place = self.lines_of(error).find_map(|(id, index)| self.tree[id].code.place(index));
        let labels = error.spans.iter().filter_map(|span| span.label.as_ref());
        let detail = labels.chain(error.children.iter().map(|child| &child.message)).join("\n");
        let unit = self.lines_of(error).next().map(|(id, _)| id);
        let operator = match error.code.as_ref().map(|code| &*code.code) {
            Some("E0608") => Some("Index"),
            Some("E0614") => Some("Deref"),
            _ => None,
        };
        Complaint { unit, place, message: error.message.clone(), detail, operator }
    }

    fn lines_of(&self, diagnostic: &Diagnostic) -> impl Iterator<Item = (Id, usize)> {
        let primary = diagnostic.spans.iter().filter(|span| span.is_primary);
        primary.filter_map(|span| self.lines.get(line_in_bundle(span)? - 1).copied())
    }
}

/// The line of `span`, or of the call of the outside macro that it is in.
fn line_in_bundle(span: &DiagnosticSpan) -> Option<usize> {
    if span.file_name.ends_with(FILE) {
        Some(span.line_start)
    } else {
        line_in_bundle(&span.expansion.as_ref()?.span)
    }
}

/// The first few of `errors`, each on a line with its place.
pub(super) fn listed(errors: &[Complaint]) -> String {
    let line = |error: &Complaint| {
        format!("  {}: {}", error.place.as_deref().unwrap_or("the bundle"), error.message)
    };
    errors.iter().map(line).unique().take(10).join("\n")
}
