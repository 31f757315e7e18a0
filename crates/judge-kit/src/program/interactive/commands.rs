//! `interactive!(play)` on the command line, where it can have the judge's side too.

use super::Interactive;
use crate::{
    Layout, Parsed, Scanner, Talk,
    cli::{
        self,
        form::{Form, Generator, Group, Judge, Package, Parser, Solver},
    },
    generate::Choices,
    program::attachments::Attachments,
};

#[derive(Default)]
pub(super) struct Tools {
    attachments: Attachments,
    reference: Option<Play>,
    interactor: Option<Box<Interactor>>,
    groups: Vec<(&'static str, Box<Rule>)>,
}

type Play = fn(&mut Talk<'_>) -> Result<(), String>;
type Rule = dyn Fn(&mut Scanner<'_>) -> Parsed<bool> + Sync;
type Interactor = dyn Fn(&mut Scanner<'_>) -> Parsed<Judge<'static>> + Sync;

impl<F: Fn(&mut Talk<'_>) -> Result<(), String> + Sync> Interactive<F> {
    #[doc(hidden)]
    pub fn named(mut self, name: &'static str, version: &'static str, about: &'static str) -> Self {
        self.tools.attachments.name(name, version, about);
        self
    }

    /// Adds the judge's side. `read` parses the judge's secret data from a fixture, and `host` then
    /// talks with a solver. An error from `host` says what the solver did wrong.
    pub fn interactor<C: 'static>(
        mut self,
        read: fn(&mut Scanner<'_>) -> Parsed<C>,
        host: fn(&C, &mut Talk<'_>) -> Result<(), String>,
    ) -> Self {
        self.tools.interactor = Some(Box::new(move |input| {
            let secret = read(input)?;
            Ok(Box::new(move |solver, _| host(&secret, solver)))
        }));
        self
    }

    /// Gives a group of tests a `rule`, as [`Solution::group`](crate::Solution::group) does. Call it
    /// after [`interactor`](Self::interactor), with the same `read`.
    pub fn group<C: 'static>(
        mut self,
        name: &'static str,
        read: fn(&mut Scanner<'_>) -> Parsed<C>,
        rule: fn(&C) -> bool,
    ) -> Self {
        self.tools.groups.push((name, Box::new(move |input| Ok(rule(&read(input)?)))));
        self
    }

    /// Adds `--reference`: a second solver, which works differently.
    pub fn reference(mut self, play: fn(&mut Talk<'_>) -> Result<(), String>) -> Self {
        self.tools.reference = Some(play);
        self
    }

    /// Adds `generate`, for fixtures, as [`Solution::generator`](crate::Solution::generator) does.
    pub fn generator(mut self, max_size: usize, case: fn(&mut Choices) -> String) -> Self {
        self.tools.attachments.max_size = max_size;
        self.shape("random", case)
    }

    /// Adds another shape to the [`generator`](Self::generator).
    pub fn shape(mut self, name: &'static str, case: fn(&mut Choices) -> String) -> Self {
        self.tools.attachments.shapes.push((name, case));
        self
    }

    /// Runs `play`, or the command in the process's arguments, and ends the process.
    pub fn run(self) {
        cli::run_and_exit(&self);
    }
}

impl<F: Fn(&mut Talk<'_>) -> Result<(), String>> Form for Interactive<F> {
    fn package(&self) -> Package {
        self.tools.attachments.package
    }

    fn layout(&self) -> Layout {
        Layout::single()
    }

    fn solver(&self) -> Solver<'_> {
        Solver::Interactive(&self.play)
    }

    fn reference(&self) -> Option<Solver<'_>> {
        Some(Solver::Interactive(self.tools.reference.as_ref()?))
    }

    fn parser(&self) -> Option<Parser<'_, ()>> {
        let read = self.tools.interactor.as_ref()?;
        Some(Box::new(move |input| read(input).map(drop)))
    }

    fn generator(&self) -> Option<Generator<'_>> {
        self.tools.attachments.generator()
    }

    fn groups(&self) -> Vec<Group<'_>> {
        self.tools.groups.iter().map(|(name, rule)| Group { name, rule: Box::new(rule) }).collect()
    }

    fn judge(&self) -> Option<Parser<'_, Judge<'_>>> {
        let read = self.tools.interactor.as_ref()?;
        Some(Box::new(move |input| read(input)))
    }
}
