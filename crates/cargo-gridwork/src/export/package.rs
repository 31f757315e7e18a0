//! Puts a package together, and checks it.

use std::{collections::BTreeMap, ffi::OsStr, fs, path::Path};

use anyhow::{Context, Result, ensure};
use gridwork_judge::{Data, disk::Scratch, files, grade::Status};

use super::{data, output, statement, validators};
use crate::{
    bundle,
    problem::{Compare, Problem},
    show, solver,
    subject::Subject,
    verify::{groups, solutions},
    workspace::Workspace,
};

/// Each file's bytes, by its path in the package.
pub(super) type Files = BTreeMap<String, Vec<u8>>;

/// The folders of `submissions/` that the legacy format has.
const VERDICTS: [&str; 5] =
    ["accepted", groups::PARTIAL, "wrong_answer", "time_limit_exceeded", "run_time_error"];

/// The format's default limits.
const DEFAULT_OUTPUT_MB: usize = 8;
const DEFAULT_CODE_KB: usize = 128;

pub(super) fn export(workspace: &Workspace, problem: &Problem, path: &Path) -> Result<()> {
    output::ensure_replaceable(path)?;
    let mut files = Files::new();
    let title = statement::add(&mut files, problem)?;
    let subject = Subject::new(workspace, problem, &workspace.build(problem)?)?;
    subject.judge()?;
    let tests = data::add(&mut files, workspace, &subject)?;
    add_solutions(&mut files, workspace, &subject)?;
    files.keys().try_for_each(|name| ensure_legal(name))?;
    let solution = format!("submissions/accepted/{}.rs", problem.name);
    ensure!(
        !files.contains_key(&solution),
        "the problem's own solution is exported as accepted/{}.rs; rename that file in solutions/",
        problem.name
    );
    files.insert(solution, bundle::package::solution(workspace, &subject)?.into());
    validators::add(&mut files, workspace, &subject, &tests)?;
    add_settings(&mut files, &subject, &title);

    let scratch = Scratch::new()?;
    let folder = scratch.path().join(&problem.name);
    // The input validator has been run already, and `check` would list it as not checked.
    let others = files.iter().filter(|(name, _)| !name.starts_with("input_validators/"));
    output::write_folder(others, &folder)?;
    // These are the setter's own programs, which `verify` runs without a sandbox too.
    let check = [OsStr::new("check"), OsStr::new("--no-sandbox"), folder.as_os_str()];
    ensure!(gridwork_judge::cli::run(check)?, "the package fails its check, so it is not written");

    output::write(files, path)?;
    let (ok, tests) = (show::status(true), show::counted(tests.len(), "test"));
    show::say(format!("{ok} {}: {tests}", show::path(path)));
    Ok(())
}

fn add_solutions(files: &mut Files, workspace: &Workspace, subject: &Subject<'_>) -> Result<()> {
    let problem = subject.problem;
    let root = problem.folder.join("solutions");
    let toolchain = solver::toolchain(workspace)?;
    for path in if root.exists() { files::under(&root)? } else { Vec::new() } {
        let name = files::name(path.strip_prefix(&root)?);
        let (folder, _) = name.split_once('/').unwrap_or_default();
        if VERDICTS.contains(&folder) {
            groups::ensure_scored(problem, folder)?;
            files.insert(format!("submissions/{name}"), source(&path)?);
        } else if !folder.is_empty() || toolchain.language(&path).is_some() {
            show::note(format!("left out solutions/{name}: the format has no such verdict"));
        }
    }
    // `check` compares only a wrong solution's verdict, but problemtools also requires 0 points.
    if !problem.groups.is_empty() {
        for grade in solutions::grade(workspace, subject, None, false)? {
            let reason = grade.reason.unwrap_or_default();
            ensure!(grade.status != Status::Failed, "solutions/{}: {reason}", grade.name);
        }
    }
    Ok(())
}

/// The bytes of a source file.
pub(super) fn source(path: &Path) -> Result<Vec<u8>> {
    let name = show::path(path);
    let bytes = fs::read(Data::at(path)?.path()).with_context(|| format!("cannot read {name}"))?;
    ensure!(!bytes.contains(&0), "{name} is not plain text, and a package holds only sources");
    Ok(bytes)
}

fn ensure_legal(name: &str) -> Result<()> {
    let is_legal = |part: &str| {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte);
        !part.starts_with(['.', '-']) && part.bytes().all(is_plain)
    };
    ensure!(
        name.split('/').all(is_legal),
        "a package cannot hold {name}; rename it with only a-z, A-Z, 0-9 and `_`, and after the \
         first character `-` and `.`"
    );
    Ok(())
}

/// Whether it is an answer with indented or aligned text, such as a picture. The format's default
/// comparison, by words, would accept a wrong one.
fn is_aligned_answer((name, bytes): (&String, &Vec<u8>)) -> bool {
    let is_aligned = |line: &[u8]| {
        let line = line.trim_ascii_end();
        line.starts_with(b" ") || line.windows(2).any(|pair| pair == b"  ")
    };
    name.ends_with(".ans") && bytes.split(|&byte| byte == b'\n').any(is_aligned)
}

fn add_settings(files: &mut Files, subject: &Subject<'_>, title: &str) {
    let problem = subject.problem;
    // A string in JSON is one in YAML too.
    let mut yaml = format!("name: {}\n", serde_json::Value::from(title));
    if !problem.groups.is_empty() {
        yaml += "type: scoring\ngrading:\n  show_test_data_groups: true\n";
    }
    yaml += &match problem.compare {
        _ if subject.description.interactive => "validation: custom interactive\n".to_owned(),
        _ if subject.has_many_answers() => "validation: custom\n".to_owned(),
        Compare::Float(error) => {
            format!("validator_flags: case_sensitive float_tolerance {error:e}\n")
        }
        Compare::Lines if files.iter().any(is_aligned_answer) => {
            "validator_flags: case_sensitive space_change_sensitive\n".to_owned()
        }
        _ => "validator_flags: case_sensitive\n".to_owned(),
    };

    let largest = |is_meant: fn(&str) -> bool| {
        let meant = files.iter().filter(|(name, _)| is_meant(name));
        meant.map(|(_, bytes)| bytes.len()).max().unwrap_or(0)
    };
    // Another right output may be longer than the answer file.
    let output = (2 * largest(|name| name.ends_with(".ans"))).div_ceil(1 << 20);
    let code = largest(|name| name.starts_with("submissions/")).div_ceil(1 << 10);
    let (output, code) = (output.max(DEFAULT_OUTPUT_MB), code.max(DEFAULT_CODE_KB));
    let memory = problem.limits().memory >> 20;
    yaml += &format!("limits:\n  memory: {memory}\n  output: {output}\n  code: {code}\n");
    files.insert(output::SETTINGS.to_owned(), yaml.into());
    // The legacy problem.yaml has no key for the time limit. DOMjudge reads it from this file.
    let seconds = problem.limits().time.as_secs_f64();
    files.insert(".timelimit".to_owned(), format!("{seconds}\n").into());
}
