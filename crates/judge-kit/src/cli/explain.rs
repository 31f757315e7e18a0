use std::{
    io::{self, Write},
    num::NonZeroUsize,
};

use anstream::AutoStream;

use super::{
    Cli, Failure, Source,
    args::{Explain, Format},
};
use crate::{Problem, Scanner, reader::Reader, render::Ink};

/// The width of text that does not go to a terminal.
const PAGE_WIDTH: usize = 100;

/// Writes the case with a number in one format.
type Render<'a, C> = Box<dyn Fn(usize, &C) -> String + 'a>;

impl<P: Problem> Cli<P> {
    pub(super) fn explain(&self, problem: &P, args: &Explain) -> Result<(), Failure> {
        let render = self.renderer(problem, args)?;
        let source = Source::open(args.file.as_deref())?.decoded();
        let scanner = Scanner::new(source.bytes());
        let mut reader = Reader::new(problem, scanner).map_err(|error| source.blame(&error))?;
        let cases = reader.by_ref().map(|case| case.map_err(|error| source.blame(&error)));
        let done = show(cases, args, &render);
        source.warn(&reader.input.warnings);
        done
    }

    fn renderer<'a>(&self, problem: &'a P, args: &Explain) -> Result<Render<'a, P::Case>, Failure> {
        let every_case = args.case.is_none();
        match (args.format, self.text, self.json, self.svg) {
            (Format::Text, Some(write), ..) => {
                let terminal = terminal_size::terminal_size_of(io::stdout());
                let width = terminal.map_or(PAGE_WIDTH, |(width, _)| width.0.into());
                Ok(Box::new(move |number, case| {
                    let gap = if every_case && number > 1 { "\n" } else { "" };
                    let heading = Ink::Strong.paint(format!("Case {number}"));
                    format!("{gap}{heading}\n{}\n", write(problem, case, width).trim_end())
                }))
            }
            (Format::Json, _, Some(write), _) => {
                Ok(Box::new(move |number, case| write(problem, case).line(number)))
            }
            (Format::Svg, .., Some(draw)) => {
                Ok(Box::new(move |_, case| draw(problem, case).to_string()))
            }
            (_, None, None, None) => Err(Failure::usage("this problem has no explanation")),
            _ => Err(Failure::usage("this problem has no explanation in that format")),
        }
    }
}

fn show<C>(
    cases: impl Iterator<Item = Result<C, Failure>>,
    args: &Explain,
    render: &Render<'_, C>,
) -> Result<(), Failure> {
    let mut stdout = AutoStream::auto(io::stdout().lock());
    let (chosen, mut cases) = (args.case.map(NonZeroUsize::get), cases.peekable());
    let mut number = 0;
    while let Some(case) = cases.next().transpose()? {
        number += 1;
        if args.format == Format::Svg && chosen.is_none() && matches!(cases.peek(), Some(Ok(_))) {
            return Err(Failure::usage("a picture shows one case; choose it with --case N"));
        }
        if chosen.is_none_or(|chosen| chosen == number) {
            let written = stdout.write_all(render(number, &case).as_bytes());
            written.and_then(|()| stdout.flush()).map_err(Failure::Output)?;
        }
        if chosen == Some(number) {
            return Ok(());
        }
    }
    match chosen.or((args.format == Format::Svg).then_some(1)) {
        Some(chosen) if chosen > number => {
            Err(Failure::usage(format!("there is no case {chosen}; the input has {number}")))
        }
        _ => Ok(()),
    }
}
