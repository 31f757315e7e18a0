//! How the tasks talk to people.

use std::{
    env,
    fmt::Display,
    io::{self, Write},
    path::Path,
    sync::OnceLock,
    time::Duration,
};

use anstyle::AnsiColor;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use itertools::Itertools;
use similar::{ChangeTag, TextDiff};

/// The most lines, and characters in a line, that an excerpt shows.
const LINES: usize = 16;
const WIDTH: usize = 120;

/// Why a result was lost, if one was.
pub(crate) static LOST_OUTPUT: OnceLock<io::Error> = OnceLock::new();

/// Writes a result to standard output. A closed pipe must not change a task's exit status.
pub(crate) fn say(text: impl Display) {
    match writeln!(anstream::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => drop(LOST_OUTPUT.set(error)),
        _ => {}
    }
}

/// Writes a remark to standard error.
pub(crate) fn note(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub(crate) fn status(passed: bool) -> String {
    let (colour, word) = if passed { (AnsiColor::Green, "ok  ") } else { (AnsiColor::Red, "FAIL") };
    let style = colour.on_default().bold();
    format!("{style}{word}{style:#}")
}

/// A bar on standard error, drawn only on a terminal.
pub(crate) fn progress(steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}").expect("it is constant");
    ProgressBar::new(steps).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// `path` from the current folder, if it is inside that.
pub(crate) fn path(path: &Path) -> String {
    let relative = env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok());
    relative.unwrap_or(path).display().to_string()
}

pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}")).join("\n")
}

/// The first `most` lines of `text`, safe to print.
pub(crate) fn excerpt(text: &str, most: usize) -> String {
    let lines = text.lines().take(most).map(|line| clip(line.chars().map(printable), 0));
    let more = text
        .lines()
        .count()
        .checked_sub(most + 1)
        .map(|rest| format!("... and {} more", counted(rest + 1, "line")));
    lines.chain(more).join("\n")
}

/// A short diff with whitespace made visible.
pub(crate) fn diff(expected: &str, actual: &str) -> String {
    let diff = TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(expected, actual);
    // A long line is shown from just before the first difference.
    let same = expected.chars().zip(actual.chars()).take_while(|(a, b)| a == b);
    let column =
        same.fold(0, |column, (character, _)| if character == '\n' { 0 } else { column + 1 });
    let skip = if column < WIDTH - 10 { 0 } else { column - WIDTH / 2 };
    let groups = diff.grouped_ops(1);
    let mut lines = groups.iter().flatten().flat_map(|op| diff.iter_changes(op)).map(|change| {
        let number = change.new_index().or(change.old_index()).unwrap_or(0) + 1;
        let from = if change.tag() == ChangeTag::Equal { 0 } else { skip };
        format!(
            "{} {number:>3} | {}",
            change.tag(),
            clip(change.value().chars().map(visible), from)
        )
    });
    let shown = lines.by_ref().take(LINES).join("\n");
    format!("- expected, + actual\n{shown}{}", if lines.next().is_some() { "\n..." } else { "" })
}

fn clip(characters: impl Iterator<Item = String>, skip: usize) -> String {
    let mut characters = characters.skip(skip);
    let shown: String = characters.by_ref().take(WIDTH).collect();
    let dots = |cut: bool| if cut { "..." } else { "" };
    format!("{}{shown}{}", dots(skip > 0), dots(characters.next().is_some()))
}

fn visible(character: char) -> String {
    match character {
        ' ' => "·".into(),
        '\t' => "→".into(),
        '\r' => "␍".into(),
        '\n' => "↵".into(),
        _ => printable(character),
    }
}

fn printable(character: char) -> String {
    if "'\"\\".contains(character) { character.into() } else { character.escape_debug().collect() }
}
