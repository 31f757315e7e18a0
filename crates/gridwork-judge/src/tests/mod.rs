//! Finding the tests in a plain folder, as opposed to a package.

mod pairing;

use std::{
    collections::HashSet,
    fs,
    path::{self, Path, PathBuf},
    sync::Arc,
};

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use self::pairing::Pair;
use crate::{
    Data, Toolchain,
    cli::{flags::JudgeFlags, places::ReservedPaths},
    files::{self, some_of},
    grade::{Case, Test},
    package, parallel, show, text,
};

/// Files with these extensions are never tests, even if they are called `input.tex` and `output.tex`.
const NOT_TESTS: &str =
    "md tex pdf html yaml yml desc hint interaction png jpg jpeg svg h hpp o exe class pyc";

/// The files of a folder. `names` has their relative paths.
struct Listing {
    paths: Vec<PathBuf>,
    names: Vec<String>,
}

/// A test's files, ready to use.
struct Files {
    input: Data,
    answer: Option<Data>,
    is_tidied: bool,
}

/// The tests under `folder`, except in the `reserved` paths.
pub(crate) fn find(
    folder: &Path,
    reserved: &ReservedPaths,
    flags: &JudgeFlags,
    toolchain: &Toolchain,
) -> Result<Vec<Test>> {
    // A `.files` folder holds a test's extra files, and no tests.
    let all =
        files::walk(folder, |path| !files::has_extension(path, "files") && !reserved.has(path))?;
    package::note_unread_settings(folder, &all);
    let listing = Listing::of(folder, &all, toolchain)?;
    let pairs = listing.pairs(flags.is_interactive());
    if pairs.is_empty() {
        let found = if all.is_empty() { "nothing".to_owned() } else { some_of(folder, &all) };
        let advice = if all.iter().any(|path| files::has_extension(path, "zip")) {
            "a zip among the tests is not opened; unpack it, or give that zip itself to --tests"
        } else {
            "a test is two files, such as 1.in and 1.ans, in/1.txt and out/1.txt, or I.1 and O.1"
        };
        let folder = show::path(&path::absolute(folder)?);
        bail!("there is no test in {folder}, which holds {found}\n{advice}");
    }
    listing.note_unused(folder, &pairs);

    let read = parallel::map(&pairs, |pair| listing.read(pair, flags.is_interactive()));
    let tidied = read.iter().flatten().filter(|files| files.is_tidied).count();
    if tidied > 0 {
        let inputs = show::counted(tidied, "input");
        show::note(format!(
            "note: programs get {inputs} converted to UTF-8 with Unix line ends, as on a judge"
        ));
    }
    note_empty(&path::absolute(folder)?, &read.iter().flatten().collect_vec());
    let judge = match read.iter().flatten().min_by_key(|files| files.input.size()) {
        Some(files) => flags.judge(toolchain, &files.input, files.answer.as_ref())?,
        None => bail!(
            "no test can be run\n{:#}",
            read.iter().filter_map(|files| files.as_ref().err()).take(10).format("\n")
        ),
    };
    let judge = Arc::new(judge);
    let case = |files: Files| Case::new(judge.clone(), files.input, files.answer);
    Ok(pairs.iter().zip(read).map(|(pair, files)| Test::new(&pair.name, files.map(case))).collect())
}

/// An empty file among full ones may be a download that failed, and not the solution's fault.
fn note_empty(folder: &Path, tests: &[&Files]) {
    let inputs = tests.iter().map(|files| &files.input).collect_vec();
    let answers = tests.iter().flat_map(|files| &files.answer).collect_vec();
    for all in [inputs, answers] {
        let empty = all.iter().filter(|file| file.size() == 0);
        let paths = empty.map(|file| file.path().to_owned()).collect_vec();
        if (1..all.len()).contains(&paths.len()) {
            show::note(format!("note: these test files are empty: {}", some_of(folder, &paths)));
        }
    }
}

impl Listing {
    fn of(folder: &Path, all: &[PathBuf], toolchain: &Toolchain) -> Result<Self> {
        let mut listing = Self { paths: Vec::new(), names: Vec::new() };
        for path in all {
            let relative = path.strip_prefix(folder)?;
            let is_document = NOT_TESTS.split(' ').any(|end| files::has_extension(path, end));
            if (is_document || is_program(path, toolchain)) && !is_lettered(path) {
                continue;
            }
            let for_validators = ["invalid_input", "invalid_output", "valid_output"];
            if !for_validators.iter().any(|folder| relative.starts_with(folder)) {
                listing.paths.push(path.clone());
                listing.names.push(files::name(relative));
            } else if files::has_extension(path, "in") {
                let name = files::name(&relative.with_extension(""));
                show::note(format!("note: {name} is left out, since it tests a validator"));
            }
        }
        Ok(listing)
    }

    /// The tests in natural order, each with a unique name.
    fn pairs(&self, is_interactive: bool) -> Vec<Pair> {
        let mut pairs = pairing::pairs(&self.names);
        let stems: HashSet<String> = pairs.iter().map(|pair| pair.name.clone()).collect();
        let unused = self.unused(&pairs).collect_vec();
        let (mut lone, mut generated) = (Vec::new(), Vec::new());
        // A `.in` or `.ans` file without its partner is surely meant as a test, so it is an error.
        for &file in &unused {
            let name = self.stem(file).to_owned();
            if self.has(file, "in") {
                pairs.push(Pair::of_input(name, file));
            } else if self.has(file, "ans") || self.has(file, "out") && !stems.contains(&name) {
                pairs.push(Pair::of_answer(name, file));
            } else if self.has(file, "gen") && !stems.contains(&name) {
                generated.push(Pair::of_input(name, file));
            } else if let Some(name) = pairing::lone_input(&self.names[file]) {
                lone.push(Pair::of_input(name, file));
            }
        }
        if is_interactive && pairs.is_empty() {
            pairs = lone;
        }
        // An answer beside a `.gen` file belongs to it.
        pairs.retain(|pair| {
            !pair.inputs.is_empty() || generated.iter().all(|other| other.name != pair.name)
        });
        pairs.extend(generated);
        // Beside other tests, `input.txt` and `output.txt` are what someone's last run left.
        if pairs.iter().any(|pair| !pair.name.is_empty()) {
            pairs.retain(|pair| !pair.name.is_empty());
        }
        let mut names = HashSet::new();
        for pair in &mut pairs {
            if pair.name.is_empty() || !names.insert(pair.name.clone()) {
                let first = pair.inputs.first().unwrap_or_else(|| &pair.answers[0]);
                pair.name.clone_from(&self.names[*first]);
            }
        }
        pairs.sort_by(|a, b| files::natural(a.name.as_ref(), b.name.as_ref()));
        pairs
    }

    fn has(&self, file: usize, extension: &str) -> bool {
        files::has_extension(&self.paths[file], extension)
    }

    fn stem(&self, file: usize) -> &str {
        let name = &self.names[file];
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }

    fn unused(&self, pairs: &[Pair]) -> impl Iterator<Item = usize> + use<> {
        let used: HashSet<usize> = pairs.iter().flat_map(Pair::files).collect();
        (0..self.paths.len()).filter(move |file| !used.contains(file))
    }

    fn note_unused(&self, folder: &Path, pairs: &[Pair]) {
        let names: HashSet<&str> = pairs.iter().map(|pair| &*pair.name).collect();
        let is_doubled = |&file: &usize| self.has(file, "out") && names.contains(self.stem(file));
        let unused =
            self.unused(pairs).filter(|&file| pairing::looks_like_a_test(&self.names[file]));
        let (doubled, others): (Vec<_>, Vec<_>) = unused.partition(is_doubled);
        if !doubled.is_empty() {
            let tests = show::counted(doubled.len(), "test");
            show::note(format!(
                "note: .ans is used as the answer, and .out is ignored, in {tests}"
            ));
        }
        if !others.is_empty() {
            let paths = others.iter().map(|&file| self.paths[file].clone()).collect_vec();
            show::note(format!("warning: not part of any test: {}", some_of(folder, &paths)));
        }
    }

    fn read(&self, pair: &Pair, is_interactive: bool) -> Result<Files> {
        let shown = |file: usize| show::path(&self.paths[file]);
        let only = |side: &[usize]| match *side {
            [] => Ok(None),
            [file] => Data::at(&self.paths[file]).map(Some),
            [first, second, ..] => {
                bail!("{} and {} have the same name; keep one", shown(first), shown(second))
            }
        };
        let Some(saved) = only(&pair.inputs)? else {
            bail!("{} has no input, {}.in", shown(pair.answers[0]), pair.name);
        };
        ensure!(
            !self.has(pair.inputs[0], "gen"),
            "{} holds a generator's flags, which only `cargo gridwork verify` can run; save the \
             input and its answer as {1}.in and {1}.ans",
            shown(pair.inputs[0]),
            pair.name
        );
        let answer = only(&pair.answers)?;
        ensure!(
            answer.is_some() || is_interactive,
            "{} has no answer: add {}.ans",
            show::path(saved.path()),
            pair.name
        );
        let input = text::tidied(&saved)?;
        Ok(Files { is_tidied: input.path() != saved.path(), input, answer })
    }
}

/// Whether `path` is a test whose last extension is a letter: `sum.in.c` is not a C source.
fn is_lettered(path: &Path) -> bool {
    let stem = path.with_extension("");
    path.extension().is_some_and(|letter| letter.len() == 1)
        && files::has_any_extension(&stem, &["in", "ans", "out"])
}

/// A source, or the `a.out` that a compiler made of one.
fn is_program(path: &Path, toolchain: &Toolchain) -> bool {
    if path.ends_with("a.out") && !path.with_extension("in").exists() {
        return fs::read(path).is_ok_and(|bytes| bytes.contains(&0));
    }
    toolchain.language(path).is_some()
}
