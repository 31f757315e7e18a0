//! A package's input validator, and its checker or interactor.
//!
//! Each has a `build` script, since DOMjudge does not compile a validator in Rust by itself.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use gridwork_judge::{End, files, parallel};

use super::{
    data::Test,
    package::{self, Files},
};
use crate::{
    binary::PATIENCE, bundle, problem::Compare, show, subject::Subject, workspace::Workspace,
};

const ACCEPTED: End = End::Exit(42);

/// Makes a Kattis validator of a testlib checker, whose command replaces `COMMAND`.
///
/// Some checkers print their verdict and always exit with 0. So that status accepts an output only
/// if the checker prints `ok`, or prints nothing for both the output and the answer file. `WA` is a
/// rejection, as in `verify`, and any other message is an error of the checker. A broken script
/// exits with 1 too, so that status counts only if the checker accepts the answer file.
const TESTLIB_ADAPTER: &str = r#"#!/bin/sh
here=$(dirname "$0")
message=$3/judgemessage.txt
cat >"$3/output.txt"
COMMAND "$1" "$3/output.txt" "$2" >"$message" 2>&1
status=$?
rm "$3/output.txt"
case $status in
0) ;;
1 | 2 | 4 | 8) COMMAND "$1" "$2" "$2" >/dev/null 2>&1 && exit 43 || exit 1 ;;
*) exit 1 ;;
esac
if grep -q . "$message"; then
  grep -Eqiv '^(ok( |$)|$)' "$message"
  [ $? = 1 ] && exit 42
  grep -Eqiw '^(wa|wrong)' "$message" && exit 43
elif [ -z "$(COMMAND "$1" "$2" "$2" 2>&1)" ]; then
  exit 42
fi
echo 'A checker that exits with 0 must print "ok", or never print. To reject, exit with 1.' >>"$message"
exit 1
"#;

pub(super) fn add(
    files: &mut Files,
    workspace: &Workspace,
    subject: &Subject<'_>,
    tests: &[Test],
) -> Result<()> {
    let has_own_judge = subject.description.checker || subject.description.interactor;
    if let (Compare::Checker(line), false) = (&subject.problem.compare, has_own_judge) {
        add_testlib_checker(files, &subject.problem.folder, line)?;
    }
    if !subject.binary.has_kit {
        let name = &subject.problem.name;
        show::note(format!("note: {name} has a main of its own, so it has no input validator"));
        return Ok(());
    }

    let source = bundle::package::validator(workspace, subject, |validator| {
        let tried = parallel::map(tests, |test| {
            let run = validator.with(&test.group_with_rule).run(&test.input, PATIENCE)?;
            ensure!(
                run.end == ACCEPTED,
                "the bundled validator ends with {} on {}, which the binary accepts\n{}",
                run.end,
                test.fixture,
                show::ends(&run.stderr, 10)?
            );
            Ok(())
        });
        tried.into_iter().collect()
    })?;
    // The same program does both jobs, and tells them apart by its arguments.
    let folders = ["input_validators/validator", "output_validators/validator"];
    for folder in &folders[..1 + usize::from(has_own_judge)] {
        files.insert(format!("{folder}/main.rs"), source.clone().into());
        files.insert(format!("{folder}/build"), script("rustc -O --edition 2021 -o run main.rs"));
    }
    Ok(())
}

/// The checker that the manifest names, with the headers beside it.
fn add_testlib_checker(files: &mut Files, folder: &Path, line: &str) -> Result<()> {
    let words = shlex::split(line).unwrap_or_default();
    let path = folder.join(match &words[..] {
        [python, script] if ["python", "python3", "pypy3"].contains(&&**python) => script,
        _ => line,
    });
    let extension = path.extension().filter(|_| path.is_file()).unwrap_or_default();
    let (name, build) = match extension.to_str() {
        Some("py") => ("checker.py", None),
        Some("cpp" | "cc") => ("checker.cpp", Some("g++ -O2 -std=gnu++20 -o checker checker.cpp")),
        Some("rs") => ("checker.rs", Some("rustc -O --edition 2021 -o checker checker.rs")),
        _ => bail!(
            "the checker `{line}` cannot go into a package; \
             name only its source file, which must be in Python, C++ or Rust"
        ),
    };
    let mut add =
        |name: &str, bytes| files.insert(format!("output_validators/checker/{name}"), bytes);
    add(name, package::source(&path)?);
    for header in files::inside(&path.with_file_name(""))? {
        if files::has_extension(&header, "h") {
            let name = header.file_name().unwrap_or_default().to_string_lossy();
            add(&name, package::source(&header)?);
        }
    }
    let command =
        if build.is_some() { r#""$here/checker""# } else { r#"python3 "$here/checker.py""# };
    add("build", script(build.unwrap_or("true")));
    add("run", TESTLIB_ADAPTER.replace("COMMAND", command).into());
    Ok(())
}

fn script(command: &str) -> Vec<u8> {
    format!("#!/bin/sh\n{command}\n").into()
}
