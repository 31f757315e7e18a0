//! `gridwork test`: solutions on a folder of tests.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use gridwork_judge::{
    Build, Data, Source, Toolchain,
    files::{self, Namesakes},
    grade::{self, Case, Class, Effort, Flags, Report, Rule, Solution, Test},
    parallel, show, text,
};
use itertools::Itertools;

use crate::rules::Rules;

/// Run solutions on a folder of .in files with their .ans or .out files
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  gridwork test mine.cpp\n  \
    gridwork test solutions/ 'pypy3 fast.py' --tests data --checker check.cpp")]
pub(crate) struct Args {
    /// A source file, a folder of them, or a command
    #[arg(required = true, value_name = "SOLUTION")]
    solutions: Vec<String>,
    /// Where the tests are, at any depth [default: tests, test or data, or else this folder]
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,
    #[command(flatten)]
    rules: Rules,
    /// Go on in a group of tests even after three time-outs in it
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    report: Flags,
}

/// A test's files, ready to use.
struct Pair {
    input: Data,
    answer: Option<Data>,
    is_tidied: bool,
}

pub(crate) fn run(args: &Args) -> Result<bool> {
    args.report.prepare()?;
    let toolchain = args.rules.languages.toolchain()?;
    let tests = tests(args, &toolchain)?;
    let solutions = solutions(args, &toolchain)?;
    let effort = if args.all { Effort::Everything } else { Effort::UntilHopeless };
    let mut report = Report::new(grade::grade(&solutions, &tests, effort));
    // Each was asked for by name, so one that could not be run is no success.
    report.passed &= report.not_checked == 0;

    args.report.publish("gridwork test", &report)?;
    Ok(report.passed)
}

fn tests(args: &Args, toolchain: &Toolchain) -> Result<Vec<Test>> {
    let usual = ["tests", "test", "data"].into_iter().map(PathBuf::from).find(|path| path.is_dir());
    let folder = args.tests.clone().or(usual).unwrap_or_else(|| ".".into());
    ensure!(folder.is_dir(), "{} is not a folder", folder.display());
    let mut found = Namesakes::find(std::slice::from_ref(&folder), &["in", "ans", "out"])?;
    found.retain(is_test);
    ensure!(
        !found.is_empty(),
        "there is no .in file in {}",
        std::path::absolute(&folder)?.display()
    );

    let pairs = parallel::map(&found, |files| pair(files, args.rules.is_interactive()));
    let tidied = pairs.iter().flatten().filter(|pair| pair.is_tidied).count();
    if tidied > 0 {
        let inputs = show::counted(tidied, "input");
        show::note(format!(
            "note: tidied the line ends or encoding of {inputs}, since a judge sends clean files"
        ));
    }
    let doubled = found.iter().filter(|files| files.has("ans") && files.has("out")).count();
    if doubled > 0 {
        let tests = show::counted(doubled, "test");
        show::note(format!("note: .ans is taken for the answer in {tests} with .out beside it"));
    }
    let judge = match pairs.iter().flatten().min_by_key(|pair| pair.input.size()) {
        Some(pair) => args.rules.judge(toolchain, &pair.input, pair.answer.as_ref())?,
        None => bail!(
            "no test can be run\n{:#}",
            pairs.iter().filter_map(|pair| pair.as_ref().err()).take(10).format("\n")
        ),
    };
    let case = |pair: Pair| Case::new(judge.clone(), pair.input, pair.answer);
    Ok(found
        .iter()
        .zip(pairs)
        .map(|(files, pair)| Test::new(&files.name, pair.map(case)))
        .collect())
}

/// Compilers make `a.out`, and a Kattis package keeps inputs that no solution is meant to get.
fn is_test(files: &Namesakes) -> bool {
    let is_program = files.stem.ends_with("a") && !files.has("in") && !files.has("ans");
    let is_program =
        is_program && std::fs::read(&files.paths[0]).is_ok_and(|bytes| bytes.contains(&0));
    let for_validators = ["invalid_input", "invalid_output", "valid_output"];
    if for_validators.iter().any(|folder| files.stem.starts_with(folder)) {
        show::note(format!("note: {} is left out, since it tests a validator", files.name));
        return false;
    }
    !is_program
}

fn pair(files: &Namesakes, is_interactive: bool) -> Result<Pair> {
    let saved = files.input()?;
    // Where there are both, the `.out` file is only an example.
    let answer = files.file(if files.has("ans") { "ans" } else { "out" })?;
    if answer.is_none() && !is_interactive {
        bail!("{} has no answer: add {}.ans", show::path(saved.path()), files.name);
    }
    let input = text::tidied(&saved)?;
    Ok(Pair { is_tidied: input.path() != saved.path(), input, answer })
}

fn solutions(args: &Args, toolchain: &Toolchain) -> Result<Vec<Solution>> {
    let limits = args.rules.limits();
    let mut wanted: Vec<(String, Option<PathBuf>)> = Vec::new();
    for line in &args.solutions {
        if Path::new(line).is_dir() {
            wanted.extend(
                sources(Path::new(line), toolchain)?
                    .into_iter()
                    .map(|path| (show::path(&path), Some(path))),
            );
        } else {
            wanted.push((line.clone(), None));
        }
    }
    let bar = show::progress(wanted.len() as u64).with_message("compiling");
    let built = parallel::map(&wanted, |(name, path)| {
        let build: Build = match path {
            Some(path) => toolchain.compile(&Source::at(path), limits)?,
            None => toolchain.build(name, limits)?,
        };
        bar.inc(1);
        let rules = vec![Rule::new(&[Class::Accepted], &Class::ALL)];
        Ok(Solution { name: name.clone(), build, rules, unchecked: None })
    });
    built.into_iter().collect()
}

fn sources(folder: &Path, toolchain: &Toolchain) -> Result<Vec<PathBuf>> {
    let mut found = files::under(folder)?;
    found.retain(|path| {
        !["in", "ans", "out"].iter().any(|extension| files::has_extension(path, extension))
    });
    for path in found.extract_if(.., |path| toolchain.language(path).is_none()) {
        show::note(format!(
            "note: {} is left out, since it is in no known language",
            show::path(&path)
        ));
    }
    found.first().with_context(|| format!("there is no source file in {}", folder.display()))?;
    Ok(found)
}
