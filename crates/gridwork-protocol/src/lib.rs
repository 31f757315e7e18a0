//! The messages between cargo-gridwork and a solution's binary that is built on judge-kit.
//! cargo-gridwork calls these commands of the binary, which `--help` does not list:
//!
//! | Command | Does |
//! |---|---|
//! | `describe` | prints a [`Description`] as JSON |
//! | `trace ARGS [--replay]` | prints the input that `generate ARGS` makes, as the JSON of a [`Generated`] |
//! | `check INPUT OUTPUT ANSWER` | runs the checker |
//! | `interact INPUT [OUTPUT] [ANSWER]` | runs the interactor, on standard input and output |
//!
//! The last two follow testlib: they exit with 0 for right, 1 for wrong and 3 for their own
//! failure, and give the reason on standard error.
//!
//! The two sides may come from different releases. So fields are only ever added, and a new field's
//! default must be right for an older binary.
#![allow(clippy::question_mark)] // In the code that `DeJson` derives.

pub use nanoserde::{DeJson, SerJson};

/// Every binary with judge-kit's command line contains these bytes. cargo-gridwork searches for
/// them, so that it never sends a command to a program with a `main` of its own.
pub const MARK: &str = "judge-kit command line";

/// What `validate` says before it aborts, if it cannot tell whether the input is valid.
pub const EXITED: &str =
    "error: the solution called `process::exit`, so the rest of the input was not validated";

/// An environment variable that caps a binary's stack, in MB. Runaway recursion then overflows
/// the stack, where it would otherwise only look like too much memory.
pub const STACK_VARIABLE: &str = "JUDGE_KIT_STACK_MB";

/// The methods of judge-kit's programs that only cargo-gridwork needs. A bundle, the one file to
/// submit, leaves their calls out.
pub const TOOL_METHODS: &[&str] = &[
    "reference",
    "generator",
    "shape",
    "checker",
    "interactor",
    "group",
    "explain",
    "explain_text",
    "explain_json",
    "explain_svg",
    "flags",
    "read_in_parallel",
    "solve_in_parallel",
];

/// Those of the [`TOOL_METHODS`] that an exported package's validator keeps.
pub const VALIDATOR_METHODS: &[&str] = &["checker", "interactor", "group"];

/// What a binary offers.
#[derive(Clone, Debug, Default, DeJson, SerJson)]
#[nserde(default)]
pub struct Description {
    /// Always [`MARK`].
    pub mark: String,
    /// A Rust expression that makes the problem with the given flags. Empty for a `solution!`.
    pub expression: String,
    /// Whether it takes `--reference`.
    pub reference: bool,
    /// Whether `explain` gives text.
    pub explanation: bool,
    /// Whether `check` decides if an output is right.
    pub checker: bool,
    /// Whether the solver talks with the judge, and so never sees a fixture's input.
    pub interactive: bool,
    /// Whether `interact` can play the judge's part.
    pub interactor: bool,
    /// Whether it answers its cases on one thread, whatever `--threads` says.
    pub one_thread: bool,
    /// What `generate` can make.
    pub generator: Option<Shapes>,
    /// The groups of tests that have a rule, as `validate --group` takes them.
    pub groups: Vec<String>,
    /// The fewest and the most cases that a legal input has.
    pub cases: (u64, u64),
}

/// The kinds and sizes of input that a generator makes.
#[derive(Clone, Debug, DeJson, SerJson)]
pub struct Shapes {
    /// The names that `--shape` takes.
    pub shapes: Vec<String>,
    /// The greatest `--size` that the statement allows.
    pub max_size: u64,
}

/// A generated input, and the random choices that made it.
#[derive(Clone, Debug, DeJson, SerJson)]
pub struct Generated {
    /// The input's text.
    pub input: String,
    /// The choices.
    pub trace: Trace,
}

/// A generator's choices and how they belong together, as a shrinker needs them.
#[derive(Clone, Debug, Default, DeJson, SerJson)]
pub struct Trace {
    /// Each choice, in order. `trace --replay` takes such an array on standard input.
    pub choices: Vec<u64>,
    /// Every item of every list.
    pub items: Vec<ListItem>,
    /// The choices that point at an item.
    pub pointers: Vec<Pointer>,
}

/// An item of a generated list. A choice is given by its index in [`Trace::choices`].
#[derive(Clone, Debug, DeJson, SerJson)]
pub struct ListItem {
    /// The choice of the list's length.
    pub list: usize,
    /// Its index in the list.
    pub index: usize,
    /// The choices that made it.
    pub choices: Span,
}

/// A range of choices.
#[derive(Clone, Copy, Debug, DeJson, SerJson)]
pub struct Span {
    /// The first.
    pub start: usize,
    /// The one after the last.
    pub end: usize,
}

/// A choice whose value is an index into a list. Removing an item from the list must adjust it.
#[derive(Clone, Debug, DeJson, SerJson)]
pub struct Pointer {
    /// The choice of the list's length.
    pub list: usize,
    /// The choice of the index.
    pub choice: usize,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_description_may_come_from_an_earlier_or_a_later_release() {
        let json = r#"{"generator":null,"later":{"a":[1,"}"]},"cases":[1,18446744073709551615]}"#;
        let description = Description::deserialize_json(json).unwrap();
        assert_eq!(description.cases, (1, u64::MAX));
        assert!(description.generator.is_none() && !description.checker);
        assert!(description.serialize_json().contains(r#""cases":[1,18446744073709551615]"#));
    }

    #[test]
    fn a_generated_input_may_hold_any_text() {
        let trace = r#"{"choices":[3],"items":[{"list":0,"index":0,"choices":{"start":1,"end":2}}],"pointers":[]}"#;
        let json = format!(r#"{{"input":"a\"\\\n\u0000ż😀","trace":{trace}}}"#);
        let generated = Generated::deserialize_json(&json).unwrap();
        assert_eq!(generated.input, "a\"\\\n\0ż😀");
        assert_eq!(generated.serialize_json(), json);
    }
}
