//! Shortening long texts for a report.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use itertools::Itertools;

use super::{WIDTH, counted, escape, memory};
use crate::Data;

static KEEPS_STANDARD_ERROR: AtomicBool = AtomicBool::new(false);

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
///
/// # Errors
/// If it cannot be read.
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

/// From now on [`standard_error`] gives up to 4 MB, and not only the first and last lines.
pub fn keep_standard_error_whole() {
    KEEPS_STANDARD_ERROR.store(true, Ordering::Relaxed);
}

/// What a program wrote to standard error: its [`ends`], or more after [`keep_standard_error_whole`].
///
/// # Errors
/// If it cannot be read.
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
