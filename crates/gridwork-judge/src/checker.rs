//! Programs that decide whether an output is right.

use std::{ffi::OsString, fs, path::PathBuf, time::Duration};

use anyhow::{Result, bail};

use crate::{Data, End, Limits, Program, Run, disk::Scratch, show};

const KATTIS_RIGHT: i32 = 42;
const KATTIS_WRONG: i32 = 43;

/// Errors of Python and JavaScript that no output can be blamed for, as it can for a `ValueError`.
const OWN_ERRORS: [&str; 6] = [
    "NameError",
    "UnboundLocalError",
    "AttributeError",
    "ImportError",
    "ModuleNotFoundError",
    "ReferenceError",
];

/// How a checker or an interactor is called, and how it answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    /// `INPUT OUTPUT ANSWER`. It exits with 0 for right, and 1 or 2 for wrong.
    Testlib,
    /// `INPUT ANSWER FEEDBACK_DIR`, with the output on standard input. It exits with 42 for right,
    /// and 43 for wrong.
    Kattis,
}

/// A checker or an interactor.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checker {
    /// What to run.
    pub program: Program,
    /// How to call it.
    pub convention: Convention,
    /// Arguments that follow the files.
    pub flags: Vec<String>,
    /// Its own limits: 60 s, unless they are changed.
    pub limits: Limits,
}

/// What was decided about an output.
#[derive(Default)]
pub(crate) struct Ruling {
    pub(crate) objection: Option<String>,
    /// What a checker had to say, for or against.
    pub(crate) message: String,
}

/// One call of a checker.
pub(crate) struct Call {
    pub(crate) program: Program,
    /// Where Kattis's convention leaves messages.
    feedback: Option<Scratch>,
}

impl Checker {
    /// A checker that is called in this way.
    pub fn new(program: Program, convention: Convention) -> Self {
        let limits = Limits::of_time(Duration::from_secs(60)).with_idle(Duration::from_secs(30));
        Self { program, convention, flags: Vec::new(), limits }
    }

    /// Whether `program` answers as a Kattis validator does, when it is called as one with `output`.
    ///
    /// # Errors
    /// If it cannot be started.
    pub fn answers_as_kattis(
        program: &Program,
        input: &Data,
        answer: &Data,
        output: &Data,
    ) -> Result<bool> {
        // A testlib interactor would overwrite the answer, so it gets a copy.
        let answer = Data::of(answer.read()?)?;
        let call = Self::new(program.clone(), Convention::Kattis).call(input, output, &answer)?;
        let patience = Duration::from_secs(5);
        let run = call.program.run(output, Limits::of_time(patience).with_idle(patience))?;
        Ok(matches!(run.end, End::Exit(KATTIS_RIGHT | KATTIS_WRONG)))
    }

    pub(crate) fn check(&self, input: &Data, output: &Data, answer: &Data) -> Result<Ruling> {
        let ruling = self.ask(input, output, answer)?;
        // Python also exits with 1 or 2 when the script is broken or missing. Kattis's statuses
        // leave no such doubt, and its answer files need not be right outputs.
        if ruling.objection.is_some() && self.convention == Convention::Testlib {
            let mut errors = ruling.message.lines().filter_map(|line| line.split_once(':'));
            if errors.any(|(error, _)| OWN_ERRORS.contains(&error)) {
                bail!("the checker `{}` crashed\n{}", self.program, ruling.message);
            }
            let control = self.ask(input, answer, answer)?;
            if control.objection.is_some() {
                bail!(
                    "the checker `{}` fails even on the answer itself\n{}",
                    self.program,
                    show::excerpt(&control.message, 20)
                );
            }
        }
        Ok(ruling)
    }

    fn ask(&self, input: &Data, output: &Data, answer: &Data) -> Result<Ruling> {
        let call = self.call(input, output, answer)?;
        let stdin = match self.convention {
            Convention::Testlib => &Data::of("")?,
            Convention::Kattis => output,
        };
        let run = call.program.run(stdin, self.limits)?;
        self.ruling("checker", &call, &run)
    }

    pub(crate) fn call(&self, input: &Data, output: &Data, answer: &Data) -> Result<Call> {
        let mut feedback = None;
        let files: [PathBuf; 3] = match self.convention {
            Convention::Testlib => [input, output, answer].map(|data| data.path().to_owned()),
            Convention::Kattis => {
                let folder = feedback.insert(Scratch::new()?).path().join("");
                [input.path().to_owned(), answer.path().to_owned(), folder]
            }
        };
        Ok(Call {
            program: self.program.with(files.map(OsString::from)).with(&self.flags),
            feedback,
        })
    }

    /// What the ended `run` means. Its own failure is an error.
    pub(crate) fn ruling(&self, role: &str, call: &Call, run: &Run) -> Result<Ruling> {
        let mut said = Vec::new();
        if let Some(feedback) = &call.feedback {
            for name in ["judgemessage.txt", "teammessage.txt", "judgeerror.txt"] {
                let text = fs::read(feedback.path().join(name)).unwrap_or_default();
                said.push(String::from_utf8_lossy(&text).trim_end().to_owned());
            }
        }
        said.extend([show::ends(&run.stdout, 4)?, show::ends(&run.stderr, 4)?]);
        said.retain(|text| !text.is_empty());
        let message = said.join("\n");
        let shown = || show::excerpt(&message, 12);

        let objection = match (self.convention, run.end) {
            (Convention::Testlib, End::Exit(0)) | (Convention::Kattis, End::Exit(KATTIS_RIGHT)) => {
                None
            }
            (Convention::Testlib, End::Exit(1 | 2))
            | (Convention::Kattis, End::Exit(KATTIS_WRONG)) => {
                Some(format!("the {role} rejects it\n{}", shown()))
            }
            (Convention::Testlib, End::Exit(7)) => {
                bail!("the {role} gives points, and scores are not checked\n{}", shown())
            }
            (_, end) => bail!("the {role} `{}` ended with {end}\n{}", self.program, shown()),
        };
        Ok(Ruling { objection, message })
    }
}
