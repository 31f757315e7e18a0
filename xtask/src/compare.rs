//! How output is matched with an answer.

use std::{fs, fs::File, path::Path, time::Duration};

use anyhow::{Result, bail};
use itertools::{EitherOrBoth, Itertools};
use serde::Deserialize;

use crate::{
    process::{self, End, Limits, Program},
    show,
};

/// The manifest's `compare`.
#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Compare {
    /// Equal but for line-end style, spaces that end a line, and empty lines at the end.
    #[default]
    Lines,
    /// The same words, however they are spaced.
    Tokens,
    /// The same, with numbers allowed this absolute or relative error.
    Float(f64),
    /// A command that is given the input, the output and the answer as files.
    Checker(String),
}

impl Compare {
    /// What is wrong with `output`, if anything. A checker runs in `folder`.
    pub(crate) fn fault(
        &self,
        folder: &Path,
        input: &File,
        output: &[u8],
        answer: &[u8],
    ) -> Result<Option<String>> {
        let agrees = match self {
            Self::Lines => output == answer || lines(output) == lines(answer),
            Self::Tokens => tokens(output).eq(tokens(answer)),
            Self::Float(tolerance) => tokens(output).zip_longest(tokens(answer)).all(|pair| {
                matches!(pair, EitherOrBoth::Both(ours, theirs) if is_close(ours, theirs, *tolerance))
            }),
            Self::Checker(command) => return check(command, folder, [&process::contents(input)?, output, answer]),
        };
        let text = |bytes: &[u8]| {
            lines(bytes).iter().map(|line| String::from_utf8_lossy(line) + "\n").join("")
        };
        Ok((!agrees).then(|| show::diff(&text(answer), &text(output))))
    }
}

fn lines(text: &[u8]) -> Vec<&[u8]> {
    let pieces =
        text.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line));
    let trimmed = pieces.flat_map(|piece| piece.split(|&byte| byte == b'\r')).map(|line| {
        &line[..line.iter().rposition(|&byte| byte != b' ').map_or(0, |last| last + 1)]
    });
    let mut lines: Vec<&[u8]> = trimmed.collect();
    while lines.pop_if(|line| line.is_empty()).is_some() {}
    lines
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

fn is_close(output: &[u8], answer: &[u8], tolerance: f64) -> bool {
    let number =
        |token: &[u8]| str::from_utf8(token).ok()?.parse::<f64>().ok().filter(|x| x.is_finite());
    let near =
        |(output, answer): (f64, f64)| (output - answer).abs() <= tolerance * answer.abs().max(1.0);
    output == answer || number(output).zip(number(answer)).is_some_and(near)
}

/// Follows testlib: `CHECKER INPUT OUTPUT ANSWER` exits with 0 to accept, and 1 or 2 to reject.
fn check(command: &str, folder: &Path, texts: [&[u8]; 3]) -> Result<Option<String>> {
    let scratch = tempfile::tempdir()?;
    let mut line = command.to_owned();
    for (name, text) in ["input", "output", "answer"].into_iter().zip(texts) {
        let path = scratch.path().join(name);
        fs::write(&path, text)?;
        line = format!("{line} {}", process::quote(&path.to_string_lossy()));
    }
    let checker = Program::parse(&line)?.inside(folder);
    let run = checker.run(&process::file_of(b"")?, Limits::of_time(Duration::from_secs(30)))?;
    let said = format!("{}{}", String::from_utf8_lossy(&run.stdout_bytes()?), run.stderr_text()?);
    match run.end {
        End::Exit(0) => Ok(None),
        End::Exit(1 | 2) => {
            Ok(Some(format!("the checker rejects it\n{}", show::excerpt(&said, 8))))
        }
        end => bail!("the checker `{command}` ended with {end}\n{}", show::excerpt(&said, 8)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn accepts(compare: &Compare, output: &str, answer: &str) -> bool {
        let input = process::file_of(b"7\n").unwrap();
        compare
            .fault(Path::new("."), &input, output.as_bytes(), answer.as_bytes())
            .unwrap()
            .is_none()
    }

    #[test]
    fn lines_forgive_only_line_ends_and_trailing_space() {
        for output in ["1 2\r\n3\r\n", "1 2\r3", "1 2  \n3\n\n \n"] {
            assert!(accepts(&Compare::Lines, output, "1 2\n3\n"), "{output:?}");
        }
        for output in
            ["1  2\n3\n", " 1 2\n3\n", "1 2\n\n3\n", "\n1 2\n3\n", "1 2\t\n3\n", "1 2\n", ""]
        {
            assert!(!accepts(&Compare::Lines, output, "1 2\n3\n"), "{output:?}");
        }
    }

    #[test]
    fn tokens_ignore_spacing_but_not_spelling() {
        assert!(accepts(&Compare::Tokens, " 1\n2\t3", "1 2 3\n"));
        assert!(!accepts(&Compare::Tokens, "1 2 03", "1 2 3\n"));
    }

    #[test]
    fn floats_may_be_off_absolutely_or_relatively() {
        let float = Compare::Float(1e-3);
        assert!(accepts(&float, "area 0.0009 10005", "area 0 1e4"));
        for output in
            ["area 0.002 1e4", "area 0 10011", "area NaN 1e4", "area 0 inf", "Area 0 1e4", "area 0"]
        {
            assert!(!accepts(&float, output, "area 0 1e4"), "{output:?}");
        }
    }

    #[test]
    #[cfg(unix)]
    fn a_checker_decides_and_its_own_failure_is_an_error() {
        let echoes_input = Compare::Checker(r#"sh -c 'cmp -s "$0" "$1"'"#.into());
        assert!(
            accepts(&echoes_input, "7\n", "other") && !accepts(&echoes_input, "other", "other")
        );
        let broken = Compare::Checker("sh -c 'exit 3'".into());
        assert!(broken.fault(Path::new("."), &process::file_of(b"").unwrap(), b"", b"").is_err());
    }
}
