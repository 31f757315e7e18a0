//! Reads which functions a program can call from the LLVM code that `rustc` generates for it.

use std::collections::{HashMap, HashSet};

pub(super) struct Function {
    /// With its type arguments.
    pub(super) name: String,
    pub(super) line: usize,
    /// Whether its source is in the file asked about.
    pub(super) is_in_file: bool,
}

/// The functions that the entry points of `code` lead to, through calls, pointers or tables.
pub(super) fn functions(code: &str, file: &str) -> Vec<Function> {
    let mut definitions = HashMap::new();
    let mut records = HashMap::new();
    let mut pending = Vec::new();
    let mut rest = code;
    while !rest.is_empty() {
        let end = if rest.starts_with("define ") { "\n}\n" } else { "\n" };
        let (item, after) = rest.split_once(end).unwrap_or((rest, ""));
        rest = after;
        if item.starts_with("define ") || item.starts_with('@') {
            let heading = item.lines().next().unwrap_or_default();
            let Some(symbol) = symbols(heading).next() else { continue };
            definitions.insert(symbol, item);
            if !heading.contains(" internal ") && !heading.contains(" private ") {
                pending.push(symbol);
            }
        } else if item.starts_with('!')
            && let Some((id, record)) = item.split_once(' ')
            && (record.starts_with("= distinct !DISubprogram(") || record.starts_with("= !DIFile("))
        {
            records.insert(id, record);
        }
    }

    let mut seen = HashSet::new();
    let mut functions = Vec::new();
    while let Some(symbol) = pending.pop() {
        if let Some(definition) = definitions.get(symbol)
            && seen.insert(symbol)
        {
            pending.extend(symbols(definition));
            functions.extend(describe(definition, &records, file));
        }
    }
    functions
}

/// Each `@name` and `@"name"` in `text`.
fn symbols(text: &str) -> impl Iterator<Item = &str> {
    text.split('@').skip(1).filter_map(|rest| match rest.strip_prefix('"') {
        Some(quoted) => quoted.split('"').next(),
        None => rest.split(|c: char| !c.is_ascii_alphanumeric() && !"_.$-".contains(c)).next(),
    })
}

/// What the debugging record of a function's `definition` says.
fn describe(definition: &str, records: &HashMap<&str, &str>, file: &str) -> Option<Function> {
    let id = definition.lines().next()?.rsplit_once("!dbg ")?.1.split(' ').next()?;
    let (name, fields) = records.get(id)?.split_once("name: \"")?.1.split_once('"')?;
    let field = |label: &str| fields.split_once(label)?.1.split(',').next();
    // Neither the modules of a type nor the `{impl#3}` of a closure stay the same in a shorter bundle.
    let types = name.split_inclusive(['<', '(', '[', '&', ' ']);
    let parts = types.filter_map(|path| path.rsplit("::").next());
    Some(Function {
        name: parts.collect(),
        line: field(" line: ")?.parse().ok()?,
        is_in_file: records.get(field(" file: ")?)?.contains(&format!("{file}\"")),
    })
}
