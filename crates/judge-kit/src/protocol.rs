//! What the workspace's tasks and a problem's binary say to each other, in hidden commands.
//!
//! | Command | Does |
//! |---|---|
//! | `describe` | prints a [`Description`] as JSON |
//! | `trace ARGS [--replay]` | prints as JSON what `generate ARGS` would have [`Generated`] |
//! | `check INPUT OUTPUT ANSWER` | runs the checker |
//! | `interact INPUT [OUTPUT] [ANSWER]` | runs the interactor, on standard input and output |
//!
//! The last two follow testlib: they exit with 0 for right, 1 for wrong and 3 for their own
//! failure, and give the reason on standard error.
//!
//! xtask compiles this file as a module of its own, so it names nothing else in the crate.

#![allow(unreachable_pub)]

use std::ops::Range;

/// Every binary with this command line holds these bytes. A program with a `main` of its own does
/// not, which tells the two apart without running either.
pub(crate) const MARK: &str = "judge-kit command line";

/// The methods of a short solution that only the tasks need. A bundle leaves their calls out.
pub(crate) const TOOL_METHODS: [&str; 8] = [
    "reference",
    "generator",
    "shape",
    "checker",
    "interactor",
    "explain",
    "read_in_parallel",
    "solve_in_parallel",
];

/// What a binary offers.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(serde::Deserialize, serde::Serialize))]
#[cfg_attr(feature = "cli", serde(default))]
pub struct Description {
    /// Always [`MARK`].
    pub mark: String,
    /// Rust that builds the problem as the flags set it. A short solution has none.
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
    /// What `generate` can make.
    pub generator: Option<Shapes>,
    /// The fewest and the most cases in a legal input.
    pub cases: [u64; 2],
}

/// A generator, seen from outside.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cli", derive(serde::Deserialize, serde::Serialize))]
pub struct Shapes {
    /// The names that `--shape` takes.
    pub shapes: Vec<String>,
    /// The greatest `--size` that the statement allows.
    pub max_size: u64,
}

/// An input, and the choices behind it.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cli", derive(serde::Deserialize, serde::Serialize))]
pub(crate) struct Generated {
    /// The text.
    pub(crate) input: String,
    /// What made it.
    pub(crate) trace: Trace,
}

/// A generator's choices and how they belong together, as a shrinker needs them.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(serde::Deserialize, serde::Serialize))]
pub(crate) struct Trace {
    /// Each choice, in order. `trace --replay` takes such an array on standard input.
    pub(crate) choices: Vec<u64>,
    /// Every item of every list.
    pub(crate) items: Vec<ListItem>,
    /// The choices that point at an item.
    pub(crate) pointers: Vec<Pointer>,
}

/// An item of a generated list. Choices are named by their places in [`Trace::choices`].
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cli", derive(serde::Deserialize, serde::Serialize))]
pub(crate) struct ListItem {
    /// The choice of the list's length.
    pub(crate) list: usize,
    /// Its place in the list.
    pub(crate) index: usize,
    /// The choices that made it.
    pub(crate) choices: Range<usize>,
}

/// A choice of one of a list's items.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cli", derive(serde::Deserialize, serde::Serialize))]
pub(crate) struct Pointer {
    /// The choice of the list's length.
    pub(crate) list: usize,
    /// The choice of the index.
    pub(crate) choice: usize,
}
