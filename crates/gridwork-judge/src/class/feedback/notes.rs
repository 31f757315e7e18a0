//! Updating a file of feedback without losing what a person added to it.
//!
//! A file has one section for each task. A section starts with its heading, and ends with a line that
//! holds a checksum of the lines that this program wrote. Every other line is a note, and stays.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use itertools::Itertools;

use super::HEADING;
use crate::{class::sheet::record::checksum, disk, show};

const END: &str = "End of the automatic feedback";

/// Puts `section` in the file at `path`, in place of the earlier one for `task` if it `may_replace`
/// that. It gives a remark if the teacher should look at the file.
pub(super) fn update(
    path: &Path,
    task: Option<&str>,
    section: &str,
    may_replace: bool,
) -> Result<Option<String>> {
    let name = show::path(path);
    let old = if path.is_file() {
        fs::read(path).with_context(|| format!("cannot read {name}"))?
    } else {
        Vec::new()
    };
    let Ok(text) = str::from_utf8(&old) else {
        return Ok(Some(format!("kept {name} as it was, since it is no longer in UTF-8")));
    };
    let lines = text.trim_start_matches('\u{feff}').lines().collect_vec();
    let ending = format!(
        "{END}{} [",
        task.map(|task| format!(" on {}", task.to_lowercase())).unwrap_or_default()
    );
    let last_line = |own: &[&str]| {
        format!("{ending}{}]", checksum(&own.iter().map(|line| line.trim()).join("\n"), 8))
    };
    let new = section.lines().collect_vec();
    let new_end = last_line(&new.iter().copied().filter(|line| is_own(line)).collect_vec());

    let end = lines.iter().position(|line| line.starts_with(&ending));
    let is_unmarked = task.is_none() && !lines.iter().any(|line| line.starts_with(END));
    let end_or_all = end.or(is_unmarked.then_some(lines.len()));
    let start =
        end_or_all.and_then(|end| lines[..end].iter().rposition(|line| line.starts_with(HEADING)));
    let mut remark = None;
    let (before, notes, after) = match start.zip(end_or_all) {
        None => (&lines[..], Vec::new(), &[][..]),
        Some(_) if !may_replace => return Ok(None),
        Some((start, end)) => {
            let (own, mut notes): (Vec<&str>, Vec<&str>) =
                lines[start..end].iter().partition(|line| is_own(line));
            notes.retain(|line| !line.trim().is_empty());
            let backup = backup_of(path)?;
            match lines.get(end) {
                Some(line) if line.trim() == last_line(&own) => {}
                // An indented note cannot be told from the lines around it, so the old text is saved.
                None if !backup.exists() => {
                    disk::write(&backup, &old)
                        .with_context(|| format!("cannot write {}", backup.display()))?;
                    notes.retain(|note| !new.iter().any(|line| line.trim() == note.trim()));
                    remark = Some(format!("kept the earlier {name} as {}", show::path(&backup)));
                }
                _ => {
                    return Ok(Some(format!(
                        "kept {name} as it was, since the judge's lines in it were edited; delete it to get today's feedback"
                    )));
                }
            }
            (&lines[..start], notes, lines.get(end + 1..).unwrap_or_default())
        }
    };
    let gap = before.last().filter(|line| !line.is_empty() && start.is_none()).map(|_| "");
    let all = before
        .iter()
        .copied()
        .chain(gap)
        .chain(new)
        .chain(["", &new_end])
        .chain(notes)
        .chain(after.iter().copied());
    let updated = all.map(|line| format!("{line}\n")).collect::<String>();
    if updated != text {
        disk::write(path, updated).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(remark)
}

/// Where the file at `path` is saved. That is outside its folder, since the folder is handed out and
/// an old file may show secret tests.
fn backup_of(path: &Path) -> Result<PathBuf> {
    let mut folder = path.with_file_name(".").canonicalize()?.into_os_string();
    folder.push(".bak");
    Ok(Path::new(&folder).join(path.file_name().unwrap_or_default()))
}

/// Whether `line` looks like a heading, a group's count or a detail, which is all that a section has.
fn is_own(line: &str) -> bool {
    let is_count = || {
        let count = line.rsplit(": ").next().unwrap_or_default().split(' ').collect_vec();
        matches!(count[..], [_, "of", _, "accepted"] | [_, "of", _, "accepted,", _, "points"])
    };
    !line.trim().is_empty() && (line.starts_with(HEADING) || line.starts_with("    ") || is_count())
}
