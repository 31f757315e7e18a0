//! How the judge and the tasks talk to people.

use std::{
    env,
    fmt::Display,
    io::{self, Write},
    path::Path,
    sync::{
        OnceLock, PoisonError, RwLock,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use anstyle::AnsiColor;
use anyhow::Result;
use console::Alignment;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use itertools::Itertools;

use crate::Data;
pub use crate::{compare::diff::diff, process::quote};

/// The most characters in a line of an excerpt.
pub(crate) const WIDTH: usize = 120;

/// Why a result was lost, if one was.
pub(crate) static LOST_OUTPUT: OnceLock<io::Error> = OnceLock::new();

static KEEPS_STANDARD_ERROR: AtomicBool = AtomicBool::new(false);

/// Scratch folders, and what messages call each.
static ALIASES: RwLock<Vec<(String, String)>> = RwLock::new(Vec::new());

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

pub fn status(passed: bool) -> String {
    if passed { paint(AnsiColor::Green, "ok  ") } else { paint(AnsiColor::Red, "FAIL") }
}

pub(crate) fn paint(colour: AnsiColor, text: &str) -> String {
    let style = colour.on_default().bold();
    format!("{style}{text}{style:#}")
}

/// A bar on standard error, drawn only on a terminal.
pub fn progress(steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}").expect("it is constant");
    ProgressBar::new(steps).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// `path` from the current folder, if it is inside that.
pub fn path(path: &Path) -> String {
    let relative = env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok());
    let relative = relative.filter(|path| !path.as_os_str().is_empty());
    let whole = path.display().to_string();
    let aliased = Some(unaliased(&whole)).filter(|name| *name != whole);
    aliased.or(relative.map(|path| path.display().to_string())).unwrap_or(whole)
}

/// From now on the scratch `folder` is called `name`, after what it holds a copy of.
pub fn alias(folder: &Path, name: String) {
    let mut aliases = ALIASES.write().unwrap_or_else(PoisonError::into_inner);
    aliases.push((folder.display().to_string(), name));
}

/// `text` with each scratch folder under its [`alias`].
pub fn unaliased(text: &str) -> String {
    let aliases = ALIASES.read().unwrap_or_else(PoisonError::into_inner);
    aliases.iter().fold(text.to_owned(), |text, (folder, name)| text.replace(folder, name))
}

/// The title of a group of tests.
pub fn group(name: &str) -> &str {
    if name.is_empty() { "tests" } else { name }
}

pub fn time(time: Duration) -> String {
    format!("{:.0} ms", time.as_secs_f64() * 1e3)
}

/// In the megabytes of memory limits, which are 2^20 bytes.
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

pub fn indented(text: &str) -> String {
    text.lines()
        .map(|line| if line.is_empty() { String::new() } else { format!("    {line}") })
        .join("\n")
}

/// `rows` in columns. A cell that is a time or a size goes to the right of its column.
pub fn table(rows: &[Vec<String>]) -> String {
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = console::measure_text_width(cell).max(*width);
        }
    }
    let mut lines = Vec::new();
    for row in rows {
        let mut line = String::new();
        for (cell, &width) in row.iter().zip(&widths) {
            let is_figure = cell.ends_with(" ms") || cell.ends_with(" MB");
            let side = if is_figure { Alignment::Right } else { Alignment::Left };
            line += &console::pad_str(cell, width, side, None);
            line += "  ";
        }
        lines.push(line.trim_end().to_owned());
    }
    lines.join("\n")
}

/// The first `most` lines of `text`, safe to print.
pub fn excerpt(text: &str, most: usize) -> String {
    let mut lines: Vec<String> = text.lines().take(most).map(printable).collect();
    let rest = text.lines().count() - lines.len();
    if rest > 0 {
        lines.push(format!("... and {} more", counted(rest, "line")));
    }
    lines.join("\n")
}

/// The first and the last `each` lines of `data`, safe to print. The middle is never read.
pub fn ends(data: &Data, each: usize) -> Result<String> {
    const REACH: u64 = 32 << 10;
    let lines = |start: u64, length: u64| -> Result<Vec<String>> {
        Ok(String::from_utf8_lossy(&data.part(start, length)?).lines().map(printable).collect())
    };
    let mut shown = lines(0, 2 * REACH)?;
    let (gap, last) = if data.size() > 2 * REACH {
        ("...".to_owned(), lines(data.size() - REACH, REACH)?)
    } else if shown.len() > 2 * each + 1 {
        (format!("... {} more lines ...", shown.len() - 2 * each), shown.clone())
    } else {
        return Ok(shown.join("\n"));
    };
    shown.truncate(each);
    shown.push(gap);
    shown.extend(last.into_iter().tail(each));
    Ok(shown.join("\n"))
}

/// From now on [`standard_error`] cuts nothing.
pub fn keep_standard_error_whole() {
    KEEPS_STANDARD_ERROR.store(true, Ordering::Relaxed);
}

/// What a program wrote to standard error: its [`ends`], or all of it if that was asked for.
pub fn standard_error(data: &Data, each: usize) -> Result<String> {
    /// A report holds the text of every run, and a runaway loop writes up to the output limit.
    const HALF: u64 = 2 << 20;
    if !KEEPS_STANDARD_ERROR.load(Ordering::Relaxed) {
        return ends(data, each);
    }
    let text = |start: u64, length: u64| -> Result<String> {
        let bytes = data.part(start, length)?;
        Ok(String::from_utf8_lossy(&bytes).lines().map(untabbed).join("\n"))
    };
    let size = data.size();
    if size <= 2 * HALF {
        return text(0, size);
    }
    let gap = memory(size - 2 * HALF);
    Ok(format!("{}\n... {gap} more ...\n{}", text(0, HALF)?, text(size - HALF, HALF)?))
}

fn untabbed(line: &str) -> String {
    escape(line.replace('\t', "    ").as_bytes())
}

fn printable(line: &str) -> String {
    let start: String = line.chars().take(WIDTH).collect();
    let dots = if start.len() < line.len() { "..." } else { "" };
    untabbed(&start) + dots
}
