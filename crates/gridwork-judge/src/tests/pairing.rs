//! Which files make a test.
//!
//! Two files are a test if their paths become equal once a word for "input" is removed from one, and
//! a word for "answer" from the other. What is left is the test's name: `in/a.txt` and `out/a.txt`
//! give `a`. A path such as `out/in-order.txt` has several readings, so longer names are tried first.

use std::{cmp::Reverse, collections::BTreeMap, ops::Range};

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use crate::files;

const SEPARATORS: [char; 5] = ['.', '_', '-', ' ', '/'];

/// Compressed files, such as `1.in.gz`, are not tests.
const PACKED: [&str; 8] = ["zip", "gz", "bz2", "xz", "zst", "7z", "rar", "tgz"];

/// Where there are several answers, as `1.ans` beside `1.out`, the first kind counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Input,
    Answer,
    Output,
}

/// How a path shows that it is an input or an answer, the most reliable way first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    UsualExtension,
    Word,
    /// Polygon's inputs have only a number.
    Number,
}

struct Reading {
    name: String,
    role: Role,
    sign: Sign,
}

/// The indices of the files on one side of a test. With more than one, the test is ambiguous.
type Side = SmallVec<[usize; 1]>;

pub(super) struct Pair {
    pub(super) name: String,
    pub(super) inputs: Side,
    pub(super) answers: Side,
}

impl Pair {
    pub(super) fn of_input(name: String, file: usize) -> Self {
        Self { name, inputs: smallvec![file], answers: Side::new() }
    }

    pub(super) fn of_answer(name: String, file: usize) -> Self {
        Self { name, inputs: Side::new(), answers: smallvec![file] }
    }

    pub(super) fn files(&self) -> impl Iterator<Item = usize> {
        self.inputs.iter().chain(&self.answers).copied()
    }
}

/// The tests among `paths`, which are relative and written with `/`. No file is in two of them.
pub(super) fn pairs(paths: &[String]) -> Vec<Pair> {
    let mut candidates: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (file, path) in paths.iter().enumerate() {
        for Reading { name, role, sign } in readings(path) {
            candidates.entry((Reverse(name.len()), name)).or_default().push((file, role, sign));
        }
    }
    let mut is_free = vec![true; paths.len()];
    let mut pairs = Vec::new();
    for ((_, name), files) in candidates {
        let mut take = || {
            let free = files.iter().filter(|(file, ..)| is_free[*file]);
            let inputs = surest(free.clone().filter(|(_, role, _)| *role == Role::Input))?;
            let is_answer = |file, role| role != Role::Input && !inputs.contains(&file);
            let answers = surest(free.filter(|&&(file, role, _)| is_answer(file, role)))?;
            inputs.iter().chain(&answers).for_each(|&file| is_free[file] = false);
            Some(Pair { name: name.clone(), inputs, answers })
        };
        pairs.extend(std::iter::from_fn(&mut take));
    }
    pairs
}

fn surest<'a>(files: impl Iterator<Item = &'a (usize, Role, Sign)>) -> Option<Side> {
    let surest = files.min_set_by_key(|&&(_, role, sign)| (sign, role));
    (!surest.is_empty()).then(|| surest.iter().map(|(file, ..)| *file).unique().collect())
}

/// The name of the test, if `path` can only be an input. An interactive test needs no answer.
pub(super) fn lone_input(path: &str) -> Option<String> {
    let (inputs, answers): (Vec<_>, Vec<_>) =
        readings(path).into_iter().partition(|reading| reading.role == Role::Input);
    let name = inputs.into_iter().map(|reading| reading.name).min_by_key(String::len);
    name.filter(|_| answers.is_empty())
}

/// Whether `path` deserves a warning if it is not part of any test.
pub(super) fn looks_like_a_test(path: &str) -> bool {
    let file = &path[file_start(path)..];
    let is_numbered = file.contains(|character: char| character.is_ascii_digit());
    let extension = file.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase());
    !readings(path).is_empty()
        || is_packed(path)
        || is_numbered && matches!(extension.as_deref(), None | Some("txt" | "dat" | "res"))
}

fn is_packed(path: &str) -> bool {
    files::has_any_extension(path.as_ref(), &PACKED)
}

fn readings(path: &str) -> Vec<Reading> {
    if is_packed(path) {
        return Vec::new();
    }
    let start = file_start(path);
    let (stem, extension) = match path[start..].rsplit_once('.') {
        Some((stem, end)) if end.bytes().all(|byte| byte.is_ascii_alphabetic()) => {
            (&path[..start + stem.len()], end.to_ascii_lowercase())
        }
        _ => (path, String::new()),
    };
    let mut readings = Vec::new();
    let mut read =
        |name: &str, role, sign| readings.push(Reading { name: name.into(), role, sign });
    match extension.as_str() {
        "in" => read(stem, Role::Input, Sign::UsualExtension),
        "ans" => read(stem, Role::Answer, Sign::UsualExtension),
        "out" => read(stem, Role::Output, Sign::UsualExtension),
        "a" | "ok" | "sol" => read(stem, Role::Answer, Sign::Word),
        _ if path[start..].bytes().all(|byte| byte.is_ascii_digit()) => {
            read(path, Role::Input, Sign::Number);
        }
        _ => {}
    }
    // The two files' extensions may differ, or be all that tells two tests apart.
    for text in [stem, if extension == "txt" { stem } else { path }].into_iter().dedup() {
        let (inputs, answers): (Vec<_>, Vec<_>) =
            role_words(text).tail(4).partition(|(_, role)| *role == Role::Input);
        for words in inputs.iter().powerset().chain(answers.iter().powerset()) {
            if let Some(role) = words.iter().map(|(_, role)| *role).min() {
                read(&without(text, words.iter().map(|(word, _)| word)), role, Sign::Word);
            }
        }
    }
    readings
}

fn file_start(path: &str) -> usize {
    path.rfind('/').map_or(0, |slash| slash + 1)
}

fn role_words(path: &str) -> impl Iterator<Item = (Range<usize>, Role)> {
    let mut start = 0;
    path.split_inclusive(|character: char| !character.is_alphabetic()).filter_map(move |piece| {
        let word = piece.trim_end_matches(|character: char| !character.is_alphabetic());
        let range = start..start + word.len();
        start += piece.len();
        // As a folder, `i` or `o` is a problem of a contest.
        let is_in_file = range.start >= file_start(path);
        let role = match word.to_ascii_lowercase().as_str() {
            "in" | "inp" | "input" | "inputs" | "stdin" => Role::Input,
            "ans" | "answer" | "answers" | "expected" => Role::Answer,
            "out" | "output" | "outputs" | "stdout" => Role::Output,
            "i" if is_in_file => Role::Input,
            "o" if is_in_file => Role::Output,
            _ => return None,
        };
        Some((range, role))
    })
}

/// `path` without `words`, and without the separators that they would leave behind.
fn without<'a>(path: &str, words: impl DoubleEndedIterator<Item = &'a Range<usize>>) -> String {
    let mut name = path.to_owned();
    for word in words.rev() {
        let (mut before, mut after) = (&name[..word.start], &name[word.end..]);
        if !after.is_empty() && (before.is_empty() || before.ends_with('/')) {
            after = after.strip_prefix(SEPARATORS).unwrap_or(after);
        } else if after.is_empty() || after.starts_with(SEPARATORS) {
            before = before.strip_suffix(SEPARATORS).unwrap_or(before);
        }
        name = format!("{before}{after}");
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each test as `NAME=INPUT+ANSWER`.
    fn paired(paths: &str) -> String {
        let paths = paths.split(' ').map(str::to_owned).collect_vec();
        let files = |side: &[usize]| side.iter().map(|&file| &paths[file]).join("|");
        let shown =
            |pair: Pair| format!("{}={}+{}", pair.name, files(&pair.inputs), files(&pair.answers));
        pairs(&paths).into_iter().map(shown).sorted().join(" ")
    }

    #[test]
    fn every_judges_naming_is_read() {
        for (name, input, answer) in [
            ("g/1", "g/1.in", "g/1.ANS"),
            ("a", "in/a.txt", "out/a.txt"),
            ("a", "in/a", "out/a"),
            ("a", "in/a.in", "out/a.out"),
            ("a", "in/a.dat", "out/a.res"),
            ("01.in", "in/01.in", "out/01.in"),
            ("big/0", "big/input/input0.txt", "big/output/output0.txt"),
            ("a.1b", "a.in.1b", "a.out.1b"),
            ("10", "I.10", "O.10"),
            ("01", "01", "01.a"),
            ("3", "3/input.txt", "3/expected_output.txt"),
            ("é_1", "é_in_1.txt", "é_out_1.txt"),
            ("in-order", "in/in-order.txt", "out/in-order.txt"),
            ("I/1", "I/1.in", "I/1.out"),
        ] {
            assert_eq!(paired(&format!("{answer} {input}")), format!("{name}={input}+{answer}"));
        }
    }

    #[test]
    fn the_reading_that_drops_the_least_wins() {
        for (paths, tests) in [
            ("x-input.in x-output.in x-output.ans", "x-output=x-output.in+x-output.ans"),
            ("1.in 1.out 1.ans", "1=1.in+1.ans"),
            ("in/1 out/1 ans/1", "1=in/1+ans/1"),
            ("1.in 1.ans in/1.txt out/1.txt", "1=1.in+1.ans 1=in/1.txt+out/1.txt"),
            ("1.in 1.IN 1.ans", "1=1.in|1.IN+1.ans"),
            ("1.in.gz 1.out.gz 2.in.bz2 2.out.bz2 input.zip output.zip", ""),
            ("a/1.in b/1.out in/2 out/3 main.txt layout.txt", ""),
        ] {
            assert_eq!(paired(paths), tests);
        }
    }
}
