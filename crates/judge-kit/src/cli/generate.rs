use std::num::NonZeroUsize;

use super::{Cli, Failure, Source, args::Generate, failure::tell, print};
use crate::{
    MAX_INPUT_BYTES, Problem,
    generate::{Choices, Shape},
};

impl<P: Problem> Cli<P> {
    pub(super) fn generate(&self, problem: &P, args: &Generate) -> Result<(), Failure> {
        let (shape, cases) = (self.shape(args)?, args.cases.map(NonZeroUsize::get));
        let input = shape.input(problem, Choices::new(args.seed, args.size), cases);
        if input.len() > MAX_INPUT_BYTES {
            let most = MAX_INPUT_BYTES >> 20;
            return Err(Failure::usage(format!(
                "so many cases pass the input limit of {most} MiB"
            )));
        }
        let layout = problem.layout();
        if cases.is_some_and(|cases| !layout.count.allows(cases, true)) {
            tell(&format!("warning: --cases is outside {}", layout.count.describe(true)));
        } else if input.len() > layout.max_bytes {
            tell(&format!("warning: the statement allows only {} bytes", layout.max_bytes));
        }
        print(&input)
    }

    /// Serves the shrinker, which edits the choices that this prints and sends them back.
    pub(super) fn trace(&self, problem: &P, args: &Generate, replay: bool) -> Result<(), Failure> {
        let mut choices = Choices::new(args.seed, args.size);
        choices.trace = Some(Default::default());
        if replay {
            let replay = serde_json::from_slice(Source::open(None)?.bytes());
            choices.replay =
                Some(replay.map_err(|e| Failure::Input(format!("error: bad choices: {e}")))?);
        }
        let input =
            self.shape(args)?.write(problem, &mut choices, args.cases.map(NonZeroUsize::get));
        let trace = serde_json::to_string(&choices.trace).expect("numbers always serialize");
        print(&format!("{{\"input\":{},\"trace\":{trace}}}\n", serde_json::Value::from(input)))
    }

    fn shape(&self, args: &Generate) -> Result<&'static Shape<P>, Failure> {
        let generator = self.generator.as_ref();
        let shapes =
            generator.ok_or_else(|| Failure::usage("this problem has no generator"))?.shapes();
        let Some(name) = &args.shape else { return Ok(&shapes[0]) };
        shapes.iter().find(|shape| shape.name() == name).ok_or_else(|| {
            let names: Vec<&str> = shapes.iter().map(Shape::name).collect();
            Failure::usage(format!("no shape is called {name:?}; there are {}", names.join(", ")))
        })
    }
}
