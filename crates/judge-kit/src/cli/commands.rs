//! Dispatches the commands, and implements `describe` and `validate`.

use std::{env, path::Path, process};

use clap::ArgMatches;
use gridwork_protocol::{Description, EXITED, MARK, SerJson, Shapes};

use super::{
    args, exit,
    failure::{Failure, print, tell},
    form::{Form, Format, Solver},
    generate, judging,
    solve::{self, Options},
    source::Source,
    threads,
};
use crate::{
    Printer, Style,
    input::{
        checked::{Reader, count_valid},
        errors::wording::counted,
    },
};

/// Does what the process's arguments ask, with a deep stack, and ends the process.
pub(crate) fn run_and_exit(form: &(dyn Form + Sync)) {
    process::exit(threads::with_deep_stack(&|| run(form)).into());
}

/// Does what the process's arguments ask, and gives the exit status.
pub(crate) fn run(form: &dyn Form) -> u8 {
    let run = || {
        // A judge passes no arguments, so skip building the parser: it is a tenth of a short run.
        if env::args_os().len() == 1 {
            return solve::solve(form, &Options::default());
        }
        let matches = args::parse(form)?;
        let configured = form.with_flags(&matches).transpose()?;
        dispatch(configured.as_deref().unwrap_or(form), &matches)
    };
    run().map_or_else(|failure| failure.report(&mut args::command(form)), |()| 0)
}

fn dispatch(form: &dyn Form, matches: &ArgMatches) -> Result<(), Failure> {
    let options = Options {
        file: args::path(matches, "file"),
        reference: matches.get_flag("reference"),
        threads: matches.get_one("threads").copied(),
    };
    let Some((command, matches)) = matches.subcommand() else {
        return solve::solve(form, &options);
    };
    let path = |name| args::path(matches, name);
    match command {
        _ if options != Options::default() => Err(Failure::usage(
            "FILE goes after the subcommand, and --reference and --threads are only for solving",
        )),
        "describe" => print(&(describe(form).serialize_json() + "\n")),
        _ if form.is_interactive() && form.judge().is_none() => {
            Err(Failure::usage("this interactive problem has no interactor"))
        }
        "validate" => validate(form, path("file"), matches.get_one("group")),
        "generate" => generate::generate(form, matches),
        "trace" => generate::trace(form, matches),
        "check" => judging::check(form, path("input"), path("output"), path("answer")),
        "interact" => judging::interact(form, path("input")),
        #[cfg(feature = "explain")]
        "explain" => super::explain::explain(form, matches),
        _ => Err(Failure::usage("this problem has no explanation")),
    }
}

fn describe(form: &dyn Form) -> Description {
    let interactive = form.is_interactive();
    let count = form.layout().count();
    let generator = form.generator().map(|generator| Shapes {
        shapes: generator.shapes.iter().map(|shape| shape.name.to_owned()).collect(),
        max_size: generator.max_size as u64,
    });
    Description {
        mark: MARK.to_owned(),
        expression: form.expression().to_owned(),
        reference: form.reference().is_some(),
        explanation: form.explainer(Format::Text).is_some(),
        checker: form.judge().is_some() && !interactive,
        interactive,
        interactor: form.judge().is_some() && interactive,
        one_thread: !matches!(form.solver(), Solver::Parallel(_)),
        generator,
        groups: form.groups().iter().map(|group| group.name.to_owned()).collect(),
        cases: (count.min() as u64, count.max() as u64),
    }
}

fn validate(form: &dyn Form, file: Option<&Path>, group: Option<&String>) -> Result<(), Failure> {
    let source = Source::open(file)?;
    // A program that reads while it solves has to be run, and its output is dropped.
    let mut dropped = Printer::new(Box::new(std::io::sink()), Style::default());
    let (mut parser, mut solver) = (form.parser(), form.solver());
    if let Some(group) =
        form.groups().into_iter().find(|own| group.is_some_and(|name| name == own.name))
    {
        parser = Some(Box::new(move |input| group.validate(input)));
    }
    let mut read_case = |reader: &mut Reader<'_>| {
        let case = reader.next_with(&|_| false, |number, input| match (&parser, &mut solver) {
            (None, Solver::InOrder(answer)) => answer(number, input, &mut dropped),
            (parser, _) => parser.as_ref().map_or(Ok(()), |parse| parse(input)),
        });
        Ok(case?.is_some())
    };
    let fail = || {
        tell(EXITED);
        process::abort();
    };
    let cases =
        exit::with_hook(fail, || count_valid(form.layout(), source.bytes(), &mut read_case));
    let cases = cases.map_err(|error| source.blame(&error))?;
    print(&format!("valid: {}\n", counted(cases, "case")))
}
