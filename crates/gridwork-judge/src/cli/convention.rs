//! Which convention a checker or an interactor follows.

use std::fs;

use anyhow::Result;

use crate::{Checker, Convention, Data, Program, text};

/// Tries `program`, which was built from `line`, on a test and an `output` for it.
pub(crate) fn of(
    program: &Program,
    line: &str,
    [input, answer, output]: [&Data; 3],
) -> Result<Convention> {
    let as_kattis = |output| Checker::answers_as_kattis(program, input, answer, output);
    let as_testlib = |output| Checker::answers_as_testlib(program, input, answer, output);
    // A validator may have crashed on the first trial, as on an empty output.
    let zeros = &Data::of("0\n".repeat(1000))?;
    let is_kattis = as_kattis(output)?
        || names_kattis_statuses(line)
            && (as_kattis(zeros)? || !(as_testlib(output)? || as_testlib(zeros)?));
    Ok(if is_kattis { Convention::Kattis } else { Convention::Testlib })
}

/// Whether a source in `line` has both 42 and 43 outside its comments.
fn names_kattis_statuses(line: &str) -> bool {
    let words = shlex::split(line).unwrap_or_default().into_iter().chain([line.to_owned()]);
    words.filter_map(|word| fs::read_to_string(word).ok()).any(|source| {
        let has = |number: &str| {
            let mut code =
                source.lines().flat_map(|line| line.split("//").next()?.split("# ").next());
            code.any(|line| text::words(line).any(|word| word == number))
        };
        has("42") && has("43") && !source.contains("testlib")
    })
}
