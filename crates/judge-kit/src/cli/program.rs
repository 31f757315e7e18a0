//! What a binary offers, and which command does what.

use std::{env, path::Path};

use clap::{ArgMatches, Command, FromArgMatches};

use super::{
    args::{Action, Args, Format, Solve},
    failure::{Failure, print},
    judging, solve,
    source::Source,
    task::Task,
    threads,
};
use crate::{
    checked::count_valid,
    interactive::{Play, converse},
    protocol::{self, Description, Shapes},
    wording::counted,
};

/// All that the command line must know before it has read the flags that set up the problem.
#[derive(Default)]
pub(super) struct Program {
    pub(super) name: &'static str,
    pub(super) version: &'static str,
    pub(super) about: &'static str,
    pub(super) flags: Vec<fn(Command) -> Command>,
    pub(super) reference: bool,
    pub(super) checker: bool,
    pub(super) interactor: bool,
    pub(super) formats: Vec<Format>,
    pub(super) menu: Menu,
    /// The solver of an interactive problem, and its reference.
    pub(super) play: Option<Play>,
    pub(super) reference_play: Option<Play>,
}

/// What `generate` can make.
#[derive(Default)]
pub(super) struct Menu {
    pub(super) max_size: usize,
    pub(super) unit: &'static str,
    /// Each shape's name and description.
    pub(super) shapes: Vec<(&'static str, &'static str)>,
}

/// Sets up the problem from the flags, if there are any.
type SetUp<'a> = dyn Fn(Option<&ArgMatches>) -> Result<Box<dyn Task + 'a>, clap::Error> + Sync + 'a;

impl Program {
    /// Does what the process's arguments ask, and gives its exit status.
    pub(super) fn run(&self, set_up: &SetUp<'_>) -> u8 {
        threads::deeply(&|| match self.dispatch(set_up) {
            Ok(()) => 0,
            Err(failure) => failure.report(&mut self.full_command()),
        })
    }

    fn dispatch(&self, set_up: &SetUp<'_>) -> Result<(), Failure> {
        // A judge passes no arguments, and building their parser would be a tenth of a short run.
        if env::args_os().len() == 1 {
            return self.solve(&*set_up(None).map_err(Failure::Clap)?, &Solve::default());
        }
        let matches = &self.matches().map_err(Failure::Clap)?;
        let task = &*set_up(Some(matches)).map_err(Failure::Clap)?;
        let Args { action, solve } = Args::from_arg_matches(matches).map_err(Failure::Clap)?;
        match action {
            None => self.solve(task, &solve),
            Some(_) if solve != Solve::default() => Err(Failure::usage(
                "FILE goes after the subcommand, and --reference and --threads are only for solving",
            )),
            Some(Action::Describe) => self.describe(task),
            Some(_) if self.play.is_some() && !self.interactor => {
                Err(Failure::usage("this interactive problem has no interactor"))
            }
            Some(Action::Validate { file }) => validate(task, file.as_deref()),
            Some(Action::Generate(args)) => self.generate(task, &args),
            Some(Action::Trace { generate, replay }) => self.trace(task, &generate, replay),
            Some(Action::Explain(args)) => self.explain(task, &args),
            Some(Action::Check { input, output, answer }) if self.checker => {
                judging::check(task, &input, &output, &answer)
            }
            Some(Action::Interact { input, .. }) if self.interactor => {
                judging::interact(task, &input)
            }
            Some(Action::Check { .. } | Action::Interact { .. }) => {
                Err(Failure::Judging("error: this problem is not judged that way".to_owned()))
            }
        }
    }

    fn solve(&self, task: &dyn Task, args: &Solve) -> Result<(), Failure> {
        if args.reference && !self.reference {
            return Err(Failure::usage("this problem has no reference solver"));
        }
        threads::allow(args.threads);
        let play = if args.reference { self.reference_play } else { self.play };
        match play {
            None => solve::solve(task, args),
            Some(_) if args.file.is_some() => {
                Err(Failure::usage("this problem is interactive, so it talks and reads no FILE"))
            }
            Some(play) => {
                converse(play).map_err(|reason| Failure::Input(format!("error: {reason}")))
            }
        }
    }

    fn describe(&self, task: &dyn Task) -> Result<(), Failure> {
        let shapes: Vec<String> =
            self.menu.shapes.iter().map(|&(name, _)| name.to_owned()).collect();
        let max_size = self.menu.max_size as u64;
        let count = task.layout().count;
        let description = Description {
            mark: protocol::MARK.to_owned(),
            expression: task.expression().to_owned(),
            reference: self.reference,
            explanation: self.formats.contains(&Format::Text),
            checker: self.checker,
            interactive: self.play.is_some(),
            interactor: self.interactor,
            generator: (!shapes.is_empty()).then_some(Shapes { shapes, max_size }),
            cases: [count.min() as u64, count.max() as u64],
        };
        print_json(&description)
    }
}

fn validate(task: &dyn Task, file: Option<&Path>) -> Result<(), Failure> {
    let source = Source::open(file)?;
    let mut batch = task.batch();
    let cases = count_valid(task.layout(), source.bytes(), &mut |reader| {
        batch.clear();
        batch.read(reader)
    });
    let cases = cases.map_err(|error| source.blame(&error))?;
    print(&format!("valid: {}\n", counted(cases, "case")))
}

pub(super) fn print_json(value: &impl serde::Serialize) -> Result<(), Failure> {
    let json = serde_json::to_string(value).map_err(|error| Failure::Output(error.into()))?;
    print(&(json + "\n"))
}
