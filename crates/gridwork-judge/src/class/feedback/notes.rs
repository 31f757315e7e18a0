//! Updating a file of feedback without losing what a person added to it.
//!
//! A file has one section for each task. A section starts with its heading, and ends with a line that
//! holds a checksum of the lines that this program wrote. Every other line is a note, and stays.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;

use super::HEADING;
use crate::{Data, class::sheet::record::checksum, disk, show};

const END: &str = "End of the automatic feedback";

/// Writes `section` to the file at `path`. If the file has an earlier section for `task`, that is
/// replaced only if `may_replace`. Returns a remark if the teacher should look at the file.
pub(super) fn update(
    path: &Path,
    task: Option<&str>,
    section: &str,
    may_replace: bool,
) -> Result<Option<String>> {
    let name = show::path(path);
    let old = if path.is_file() { Data::at(path)?.read()? } else { Vec::new() };
    let Ok(text) = str::from_utf8(&old) else {
        return Ok(Some(format!("kept {name} as it was, since it is no longer in UTF-8")));
    };
    let mut lines = text.trim_start_matches('\u{feff}').lines().collect_vec();
    let on_task = task.map(|task| format!(" on {}", task.to_lowercase())).unwrap_or_default();
    let ending = format!("{END}{on_task} [");
    let last_line = |section: &[&str]| {
        let mut own = section.iter().filter(|line| is_own(line)).map(|line| line.trim());
        format!("{ending}{}]", checksum(&own.join("\n"), 8))
    };
    let mut new = section.lines().collect_vec();
    let new_end = last_line(&new);
    new.extend(["", &new_end]);

    let is_heading = |line: &&str| {
        line.starts_with(HEADING) && line.to_lowercase().contains(&format!("{on_task}: "))
    };
    let end = lines.iter().position(|line| line.starts_with(&ending));
    // Without a task, the headings of other tasks would match too.
    let has_others = task.is_none() && lines.iter().any(|line| line.starts_with(END));
    let start = lines[..end.unwrap_or(if has_others { 0 } else { lines.len() })]
        .iter()
        .rposition(is_heading);
    let mut remark = None;
    let earlier = match (start, end) {
        (None, None) => {
            lines.extend(lines.last().filter(|line| !line.is_empty()).map(|_| ""));
            lines.len()..lines.len()
        }
        _ if !may_replace => return Ok(None),
        (Some(start), Some(end)) if lines[end].trim() == last_line(&lines[start..end]) => {
            lines.remove(end);
            start..end
        }
        // Version 0.1 wrote no checksum, so an indented note would be lost. The old file is saved.
        (Some(start), None) if task.is_none() && !backup_of(path)?.exists() => {
            let backup = backup_of(path)?;
            write(&backup, text)?;
            remark = Some(format!("kept the earlier {name} as {}", show::path(&backup)));
            start..lines.len()
        }
        _ => {
            return Ok(Some(format!(
                "kept {name} as it was, since the judge's lines in it were edited; delete it to get today's feedback"
            )));
        }
    };
    let is_note = |line: &&str| !is_own(line) && new.iter().all(|own| own.trim() != line.trim());
    let notes = lines[earlier.clone()].iter().copied().filter(is_note).collect_vec();
    lines.splice(earlier, new.into_iter().chain(notes));
    let updated = lines.join("\n") + "\n";
    if updated != text {
        write(path, &updated)?;
    }
    Ok(remark)
}

fn write(path: &Path, text: &str) -> Result<()> {
    disk::write(path, text).with_context(|| format!("cannot write {}", path.display()))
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
