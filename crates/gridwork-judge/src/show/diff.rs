//! A short diff around the first difference between two texts.

use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use similar::{ChangeTag, TextDiff};

use super::{WIDTH, escape};
use crate::Data;

/// The most lines shown.
const LINES: usize = 16;

/// The bytes that are looked at before and after the first difference.
const BEFORE: u64 = 4 << 10;
const AFTER: u64 = 32 << 10;

/// The part of a text around a difference, from the line before it.
struct Window {
    text: String,
    /// How many lines come before it.
    skipped: usize,
    is_cut: bool,
}

impl Window {
    /// Line ends and trailing spaces are normalised, since every comparison ignores them.
    fn of(data: &Data, offset: u64) -> Result<Self> {
        let start = offset.saturating_sub(BEFORE);
        let bytes = data.part(start, offset - start + AFTER)?;
        let mut window =
            Self::around(&bytes, (offset - start) as usize, lines_before(data, offset)?);
        let text = window.text.replace("\r\n", "\n").replace('\r', "\n");
        let lines = text.trim_end_matches([' ', '\n']).lines();
        window.text = lines.map(|line| format!("{}\n", line.trim_end_matches(' '))).collect();
        Ok(window)
    }

    /// The window around `offset`, which is on the line with the zero-based number `line`.
    fn around(bytes: &[u8], offset: usize, line: usize) -> Self {
        let first = offset.saturating_sub(BEFORE as usize);
        let breaks: Vec<usize> =
            (first..offset).rev().filter(|&at| bytes[at] == b'\n').take(2).collect();
        let start = match breaks[..] {
            [_, earlier] => earlier + 1,
            _ => first,
        };
        let end = bytes.len().min(offset + AFTER as usize);
        Self {
            text: String::from_utf8_lossy(&bytes[start..end]).into_owned(),
            skipped: line.saturating_sub(breaks.len().min(1)),
            is_cut: end - offset == AFTER as usize,
        }
    }
}

/// A short diff with whitespace made visible.
pub fn diff(expected: &str, actual: &str) -> String {
    let same = expected.bytes().zip(actual.bytes()).take_while(|(a, b)| a == b).count();
    let line = line_feeds(&expected.as_bytes()[..same]);
    let window = |text: &str| Window::around(text.as_bytes(), same, line);
    between(&window(expected), &window(actual))
}

/// Like [`diff`], for two files. Each comes with the offset of the first difference.
pub(crate) fn diff_at(expected: (&Data, u64), actual: (&Data, u64)) -> Result<String> {
    Ok(between(&Window::of(expected.0, expected.1)?, &Window::of(actual.0, actual.1)?))
}

fn lines_before(data: &Data, offset: u64) -> Result<usize> {
    let (mut lines, mut left) = (0, offset as usize);
    data.scan(|chunk| {
        let counted = &chunk[..chunk.len().min(left)];
        lines += line_feeds(counted);
        left -= counted.len();
    })?;
    Ok(lines)
}

/// A plain loop, since the tasks build this library without optimisation.
fn line_feeds(bytes: &[u8]) -> usize {
    let mut count = 0;
    for &byte in bytes {
        count += (byte == b'\n') as usize;
    }
    count
}

fn between(expected: &Window, actual: &Window) -> String {
    let diff = TextDiff::configure()
        .timeout(Duration::from_millis(200))
        .diff_lines(&expected.text, &actual.text);
    // A long line is shown from just before the first difference.
    let mut column = 0;
    for (character, _) in expected.text.chars().zip(actual.text.chars()).take_while(|(a, b)| a == b)
    {
        column = if character == '\n' { 0 } else { column + 1 };
    }
    let skip = if column < WIDTH - 10 { 0 } else { column - WIDTH / 2 };

    let mut groups = diff.grouped_ops(1);
    if expected.is_cut || actual.is_cut {
        // A difference at the end of the windows may only come from where they were cut.
        groups.truncate(1);
    }
    let mut lines = vec!["- expected, + actual".to_owned()];
    for operation in groups.iter().flatten() {
        let changes = diff.iter_changes(operation).collect_vec();
        for side in changes.chunk_by(|a, b| a.tag() == b.tag()) {
            // Show lines from both texts, however long the first is.
            for change in side.iter().take(LINES / 2 - 1) {
                let number = match change.new_index() {
                    Some(index) => actual.skipped + index + 1,
                    None => expected.skipped + change.old_index().unwrap_or(0) + 1,
                };
                let from = if change.tag() == ChangeTag::Equal { 0 } else { skip };
                lines.push(format!(
                    "{} {number:>3} | {}",
                    change.tag(),
                    visible(change.value(), from)
                ));
            }
            if side.len() >= LINES / 2 {
                lines.push("...".to_owned());
            }
        }
    }
    if lines.len() > LINES + 2 {
        lines.truncate(LINES + 1);
        lines.push("...".to_owned());
    }
    lines.join("\n")
}

fn visible(line: &str, skip: usize) -> String {
    let mut characters = line.chars().skip(skip);
    let mark = |character: char| match character {
        ' ' => '·',
        '\t' => '→',
        '\r' => '␍',
        '\n' => '↵',
        _ => character,
    };
    let shown: String = characters.by_ref().take(WIDTH).map(mark).collect();
    let dots = |is_cut: bool| if is_cut { "..." } else { "" };
    format!("{}{}{}", dots(skip > 0), escape(shown.as_bytes()), dots(characters.next().is_some()))
}
