//! A file for each student, with the first failure of each group.

mod notes;

use std::{
    cmp::Reverse,
    collections::HashSet,
    env,
    path::{self, Path, PathBuf},
};

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::{marks::Mark, sheet};
use crate::{
    End, Verdict, disk,
    grade::{Grade, Status, Test, TestResult},
    show,
    text::words,
};

const HEADING: &str = "Feedback for ";

/// The kinds of crash that runtimes name. Only these are passed on from a secret test, since any other
/// text on standard error could be a copy of the test.
const CRASHES: &str = "ArithmeticException ArrayIndexOutOfBoundsException \
    StringIndexOutOfBoundsException IndexOutOfBoundsException InputMismatchException \
    NegativeArraySizeException NoSuchElementException NullPointerException NumberFormatException \
    StackOverflowError AssertionError AttributeError EOFError FileNotFoundError IndexError KeyError \
    ModuleNotFoundError NameError OverflowError RangeError RecursionError ReferenceError TypeError \
    UnboundLocalError ValueError ZeroDivisionError bad_alloc length_error out_of_range";

/// What all the feedback of one run has in common.
pub(crate) struct Feedback<'a> {
    /// The file for each student.
    pub(crate) places: Vec<PathBuf>,
    /// Whether every test may be shown, and not only the samples.
    pub(crate) shows_tests: bool,
    pub(crate) task: Option<&'a str>,
    pub(crate) private_folders: Vec<String>,
}

/// The path of the file for each of `names`. It fails if one exists and is not feedback.
pub(crate) fn places<'a>(
    folder: &Path,
    names: impl Iterator<Item = &'a str>,
) -> Result<Vec<PathBuf>> {
    ensure!(folder.is_dir() || !folder.exists(), "{} is not a folder", folder.display());
    let mut taken = HashSet::new();
    let mut place = |name: &str| {
        // The file for `./mine.cpp` must not be hidden.
        let name = name.trim_start_matches(['.', '/', '\\']);
        let mut stem = name.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_");
        // File systems limit a name to 255 bytes, and some ignore letter case.
        while stem.len() > 200 {
            stem.pop();
        }
        let mut file = format!("{stem}.txt");
        for copy in 2.. {
            if taken.insert(file.to_lowercase()) {
                break;
            }
            file = format!("{stem}-{copy}.txt");
        }
        let path = folder.join(file);
        disk::ensure_replaceable(&path, "feedback", |old| old.contains(HEADING))?;
        Ok(path)
    };
    names.map(&mut place).collect()
}

/// Every spelling of the teacher's folders (home, cache and so on, and `named`), longest first.
pub(crate) fn private_folders<'a>(named: impl Iterator<Item = &'a PathBuf>) -> Vec<String> {
    let cache = env::var_os("GRIDWORK_CACHE").map(PathBuf::from);
    let usual = [
        env::current_dir().ok(),
        dirs::home_dir(),
        dirs::cache_dir(),
        Some(env::temp_dir()),
        cache,
    ];
    let folders = usual.into_iter().flatten().chain(named.cloned());
    let spellings = folders.flat_map(|folder| {
        let shown = PathBuf::from(show::path(&folder));
        [path::absolute(&folder).ok(), folder.canonicalize().ok(), Some(shown), Some(folder)]
    });
    let named = spellings.flatten().filter(|folder| folder.file_name().is_some());
    let texts = named.map(|folder| folder.join("").display().to_string());
    texts.unique().sorted_by_key(|text| Reverse(text.len())).collect()
}

impl Feedback<'_> {
    /// Updates one student's file. It gives a remark if the teacher should look at it.
    pub(super) fn write(
        &self,
        mark: &Mark<'_>,
        most: Option<f64>,
        tests: &[Test],
    ) -> Result<Option<String>> {
        let section = self.section(mark.grade, most, tests)?;
        notes::update(&self.places[mark.index], self.task, &section, mark.is_judged)
    }

    fn section(&self, grade: &Grade, most: Option<f64>, tests: &[Test]) -> Result<String> {
        let task = self.task.map(|task| format!(" on {task}")).unwrap_or_default();
        let name = self.without_folders(&grade.name);
        let mut heading = format!("{HEADING}{name}{task}: {}", sheet::verdict(grade));
        if let Some(points) = grade.points {
            let most = most.map(|most| format!(" of {most}")).unwrap_or_default();
            heading += &format!(", {points}{most} points");
        }
        if let Some(file) = grade.file.as_ref().filter(|&file| *file != grade.name) {
            heading += &format!("\n    file: {file}");
        }
        let mut parts = vec![heading];
        if grade.tests.is_empty() || grade.status == Status::NotChecked {
            parts.extend(
                grade.reason.iter().map(|reason| show::indented(&self.without_folders(reason))),
            );
        }
        for group in grade.tests.iter().map(|result| &result.group).unique() {
            let own = grade.tests.iter().zip(tests).filter(|(result, _)| result.group == *group);
            let accepted = own.clone().filter(|(result, _)| result.is_accepted()).count();
            let mut part =
                format!("{}: {accepted} of {} accepted", show::group(group), own.clone().count());
            if let Some(points) = grade.points_of(group) {
                part += &format!(", {points} points");
            }
            // The first failure. If that test is secret, also the first failed sample.
            let failures = own.filter(|(result, _)| result.detail.is_some());
            for (result, test) in failures.unique_by(|(_, test)| self.may_show(test)) {
                part += &format!("\n{}", show::indented(&self.failure(result, test)?));
                if self.may_show(test) {
                    break;
                }
            }
            parts.push(part);
        }
        Ok(parts.join("\n\n"))
    }

    fn may_show(&self, test: &Test) -> bool {
        let is_sample = |name: &str| {
            let word = name.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or(name);
            ["sample", "samples", "example", "examples"].contains(&&*word.to_lowercase())
        };
        self.shows_tests || is_sample(&test.name) || is_sample(&test.group)
    }

    fn failure(&self, result: &TestResult, test: &Test) -> Result<String> {
        let (Ok(case), false) = (&test.case, result.verdict == Some(Verdict::Refused)) else {
            return Ok(format!("{}: it could not be judged, which is not your fault", result.name));
        };
        if !self.may_show(test) {
            return Ok(summary(result));
        }
        // A student has no tests to look at, so the input comes with the failure.
        let mut text = self.without_folders(&result.describe());
        if !result.shows_input {
            text += &format!("\n    input:\n{}", show::indented(&show::ends(&case.input, 10)?));
        }
        Ok(text)
    }

    /// `text` with only the file's name left of each path in one of the teacher's folders.
    fn without_folders(&self, text: &str) -> String {
        let ends_path =
            |character: char| character.is_whitespace() || "\"'`:(),".contains(character);
        self.private_folders.iter().fold(text.to_owned(), |text, folder| {
            let mut pieces = text.split(folder.as_str());
            let mut clean = pieces.next().unwrap_or_default().to_owned();
            for rest in pieces {
                if clean.ends_with(|last: char| last.is_alphanumeric() || path::is_separator(last))
                {
                    clean = clean + folder + rest;
                } else {
                    let path = rest.split(ends_path).next().unwrap_or_default();
                    clean += &rest[path.rfind(path::is_separator).map_or(0, |at| at + 1)..];
                }
            }
            clean
        })
    }
}

/// The feedback on a secret test. It has no text from the test, the program or a checker. It also has no
/// exit status and no time, since a program could set those to a number from the test.
fn summary(result: &TestResult) -> String {
    let verdict = result.verdict.unwrap_or(Verdict::Refused);
    let mut text = format!("{}: {verdict}", result.name);
    if verdict == Verdict::Crash {
        let detail = result.detail.as_deref().unwrap_or_default();
        let named = words(detail).filter(|word| CRASHES.split_whitespace().contains(word)).last();
        // These three have the same numbers on every Unix.
        let kind = named.or(match result.end {
            Some(End::Signal(6)) => Some("aborted"),
            Some(End::Signal(8)) => Some("arithmetic error, such as a division by zero"),
            Some(End::Signal(11)) => Some("segmentation fault"),
            Some(End::Exit(_)) => Some("the exit status is not 0"),
            _ => None,
        });
        text.extend(kind.map(|kind| format!("\n    {kind}")));
    }
    text.extend(result.near_miss.map(|kind| format!("\n    near miss: the output is {kind}")));
    text
}
