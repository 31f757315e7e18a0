//! What the command line adds to an [`Interactive`] program.

use std::process;

use super::{short::Short, task::Typed};
use crate::{Interactive, Layout, Parsed, Scanner, Talk, generate::Choices};

/// The judge's side.
#[derive(Default)]
pub(crate) struct Host {
    short: Short,
    read: Option<Box<ReadGame>>,
}

/// An interactor, with the secret that it has read from a fixture.
type Game = Box<dyn Fn(&mut Talk<'_>) -> Result<(), String>>;
type ReadGame = dyn Fn(&mut Scanner<'_>) -> Parsed<Game> + Sync;

impl Interactive {
    #[doc(hidden)]
    pub fn named(mut self, name: &'static str, version: &'static str, about: &'static str) -> Self {
        self.host.short.name(name, version, about);
        self
    }

    /// Adds the judge's side. `read` takes from a fixture what only the judge knows, and `host`
    /// then talks with a solver. Its error says what the solver did wrong.
    pub fn interactor<C: 'static>(
        mut self,
        read: fn(&mut Scanner<'_>) -> Parsed<C>,
        host: fn(&C, &mut Talk<'_>) -> Result<(), String>,
    ) -> Self {
        self.host.short.program.interactor = true;
        self.host.read = Some(Box::new(move |input| {
            let secret = read(input)?;
            Ok(Box::new(move |solver| host(&secret, solver)))
        }));
        self
    }

    /// Adds `--reference`: a second solver, which works differently.
    pub fn reference(mut self, play: fn(&mut Talk<'_>) -> Result<(), String>) -> Self {
        self.host.short.program.reference = true;
        self.host.short.program.reference_play = Some(play);
        self
    }

    /// Adds `generate`, for fixtures, as [`Solution::generator`](crate::Solution::generator) does.
    pub fn generator(mut self, max_size: usize, case: fn(&mut Choices) -> String) -> Self {
        self.host.short.generator(max_size, case);
        self
    }

    /// Adds another shape to the [`generator`](Self::generator).
    pub fn shape(mut self, name: &'static str, case: fn(&mut Choices) -> String) -> Self {
        self.host.short.shape(name, case);
        self
    }

    /// Plays, or does what else the process's arguments ask, and ends the process.
    pub fn run(mut self) {
        self.host.short.program.play = Some(self.play);
        process::exit(self.host.short.program.run(&|_| Ok(Box::new(&self.host))).into());
    }
}

impl Typed for &Host {
    type Case = Game;

    fn layout(&self) -> Layout {
        Layout::single()
    }

    fn write_case(&self, shape: usize, choices: &mut Choices) -> Option<String> {
        self.short.write_case(shape, choices)
    }

    fn parse(&self, input: &mut Scanner<'_>) -> Parsed<Game> {
        self.read.as_ref().expect("only a problem with an interactor reads fixtures")(input)
    }

    fn judge(
        &self,
        game: &Game,
        solver: &mut Talk<'_>,
        _: &mut Talk<'_>,
    ) -> Option<Result<(), String>> {
        Some(game(solver))
    }
}
