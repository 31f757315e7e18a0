//! Printing and formatting for people: messages, diffs, excerpts, times and sizes.

mod diff;
mod excerpt;
mod table;

use std::{
    fmt::Display,
    io::{self, Write},
    sync::OnceLock,
    time::Duration,
};

use anstyle::AnsiColor;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use itertools::Itertools;

pub use self::{
    diff::diff,
    excerpt::{ends, excerpt, keep_standard_error_whole, standard_error},
};
pub(crate) use self::{
    diff::diff_at,
    table::{Cell, table},
};
pub use crate::{
    location::{alias, path},
    shell::quote,
};

/// The most characters in a line of an excerpt or a diff.
const WIDTH: usize = 120;

/// The first error in writing to standard output.
pub(crate) static LOST_OUTPUT: OnceLock<io::Error> = OnceLock::new();

/// Writes a result to standard output. A closed pipe must not change the exit status.
pub fn say(text: impl Display) {
    if let Err(error) = writeln!(anstream::stdout(), "{text}") {
        if error.kind() != io::ErrorKind::BrokenPipe {
            LOST_OUTPUT.get_or_init(|| error);
        }
    }
}

/// Writes a remark to standard error.
pub fn note(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// A green `ok` or a red `FAIL`.
pub fn status(passed: bool) -> String {
    if passed { paint(AnsiColor::Green, "ok  ") } else { paint(AnsiColor::Red, "FAIL") }
}

pub(crate) fn paint(colour: AnsiColor, text: &str) -> String {
    let style = colour.on_default().bold();
    format!("{style}{text}{style:#}")
}

/// A bar on standard error, drawn only on a terminal.
pub fn progress(steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(steps).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// The title of a group of tests: its name, or "tests" if it has none.
pub fn group(name: &str) -> &str {
    if name.is_empty() { "tests" } else { name }
}

/// `time` in whole milliseconds, as in "12 ms".
pub fn time(time: Duration) -> String {
    format!("{:.0} ms", time.as_secs_f64() * 1e3)
}

/// `bytes` in megabytes of 2^20 bytes, as in "3.5 MB".
pub fn memory(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / f64::from(1 << 20))
}

/// `count` and a `noun` that takes an s, as in "1 test" or "7 tests".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `bytes` made safe to print: whatever is invisible or not UTF-8 becomes an escape.
pub fn escape(bytes: &[u8]) -> String {
    let mut shown = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\'' | '"' | '\\' => shown.push(character),
                _ => shown.extend(character.escape_debug()),
            }
        }
        shown += &chunk.invalid().escape_ascii().to_string();
    }
    shown
}

/// `text` with four spaces before each line.
pub fn indented(text: &str) -> String {
    text.lines()
        .map(|line| if line.is_empty() { String::new() } else { format!("    {line}") })
        .join("\n")
}
