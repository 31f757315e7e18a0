//! `generate`, and `trace`, which the shrinker calls.

use std::{
    io::{self, BufWriter, Write},
    iter,
    num::NonZeroUsize,
};

use clap::ArgMatches;
use gridwork_protocol::{DeJson, Generated, SerJson, Trace};

use super::{
    args::USUAL_SIZE,
    failure::{Failure, print, tell},
    form::{Form, Generator, Shape},
    source::Source,
};
use crate::{
    Layout, MAX_INPUT_BYTES,
    generate::{Choices, input},
    input::layout::Framing,
};

pub(super) fn generate(form: &dyn Form, matches: &ArgMatches) -> Result<(), Failure> {
    let Request { shape, mut choices, cases } = Request::new(form, matches)?;
    let layout = form.layout();
    let bytes = match cases {
        Some(cases) if layout.framing != Framing::Single => {
            stream(layout, &mut choices, cases, &shape.write_case)?
        }
        _ => {
            let input = input::write(layout, &mut choices, None, &shape.write_case);
            print(&input)?;
            input.len()
        }
    };
    if cases.is_some_and(|cases| !layout.count().allows(cases, true)) {
        tell(&format!("warning: --cases is outside {}", layout.count().describe(true)));
    } else if bytes > layout.max_bytes {
        tell(&format!("warning: the statement allows only {} bytes", layout.max_bytes));
    }
    Ok(())
}

/// The shrinker edits the choices that this prints, and sends them back.
pub(super) fn trace(form: &dyn Form, matches: &ArgMatches) -> Result<(), Failure> {
    let Request { shape, mut choices, cases } = Request::new(form, matches)?;
    choices.trace = Some(Trace::default());
    if matches.get_flag("replay") {
        let replay = Vec::deserialize_json(&String::from_utf8_lossy(Source::open(None)?.bytes()));
        choices.replay =
            Some(replay.map_err(|e| Failure::Input(format!("error: bad choices: {e}")))?);
    }
    let input = input::write(form.layout(), &mut choices, cases, &shape.write_case);
    print(&(Generated { input, trace: choices.trace.unwrap_or_default() }.serialize_json() + "\n"))
}

/// What the arguments ask for.
struct Request<'a> {
    shape: Shape<'a>,
    choices: Choices,
    cases: Option<usize>,
}

impl<'a> Request<'a> {
    fn new(form: &'a dyn Form, matches: &ArgMatches) -> Result<Self, Failure> {
        let Generator { max_size, shapes, .. } =
            form.generator().ok_or_else(|| Failure::usage("this problem has no generator"))?;
        let names: Vec<&str> = shapes.iter().map(|shape| shape.name).collect();
        let wanted = matches.get_one("shape").map_or(names[0], String::as_str);
        let shape = shapes.into_iter().find(|shape| shape.name == wanted).ok_or_else(|| {
            Failure::usage(format!(
                "no shape is called {wanted:?}; the shapes are {}",
                names.join(", ")
            ))
        })?;
        let full = matches.get_flag("full");
        let usual_size = if full { max_size } else { USUAL_SIZE };
        let size = matches.get_one("size").copied().unwrap_or(usual_size);
        let mut choices = Choices::new(matches.get_one("seed").copied().unwrap_or(1), size);
        choices.full = full;
        Ok(Self { shape, choices, cases: matches.get_one("cases").copied().map(NonZeroUsize::get) })
    }
}

/// Writes a known number of `cases` as they are made, and counts the bytes.
fn stream(
    layout: Layout,
    choices: &mut Choices,
    cases: usize,
    case: &dyn Fn(&mut Choices) -> String,
) -> Result<usize, Failure> {
    let mut stdout = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    let mut bytes = 0;
    let body = input::each_case(layout, choices, cases, case);
    for part in iter::once(input::head(layout, cases)).chain(body).chain([input::tail(layout)]) {
        bytes += part.len();
        if bytes > MAX_INPUT_BYTES {
            let most = MAX_INPUT_BYTES >> 20;
            return Err(Failure::usage(format!(
                "that many cases would exceed the input limit of {most} MB"
            )));
        }
        stdout.write_all(part.as_bytes()).map_err(Failure::Output)?;
    }
    stdout.flush().map_err(Failure::Output)?;
    Ok(bytes)
}
