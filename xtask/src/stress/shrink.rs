//! Shrinks a failing input by editing the random choices that generated it.
//!
//! Deleting text would break the input's format. Any run of choices gives a legal input, though, and
//! fewer or lower choices give a plainer one. The generator also tells which choices make up each
//! item of a list, so a whole case, row, column or move can be taken out and the rest kept.

use std::{
    collections::HashSet,
    ops::Range,
    time::{Duration, Instant},
};

use anyhow::Result;
use indicatif::ProgressBar;
use itertools::Itertools;
use serde::Deserialize;

use super::duel::{Duel, Finding, Trial};
use crate::{binary::Binary, process, show, verdict::Verdict};

/// The time for taking items out, and the further time for making what is left plainer.
const REMOVING: Duration = Duration::from_secs(15);
const POLISHING: Duration = Duration::from_secs(6);

#[derive(Deserialize)]
struct Generated {
    input: String,
    trace: Trace,
}

/// What judge-kit's `Choices` records.
#[derive(Deserialize)]
struct Trace {
    choices: Vec<u64>,
    /// For each list item: the choice of the list's length, its index, and its range of choices.
    items: Vec<[usize; 4]>,
    /// For each choice that points at an item: the choice of the list's length, then its own.
    pointers: Vec<[usize; 2]>,
}

impl Trace {
    /// Each choice that sets the length of lists, with that length.
    fn lists(&self) -> Vec<(usize, usize)> {
        let lengths = self.items.iter().map(|&[list, index, ..]| (list, index + 1));
        lengths.into_grouping_map().max().into_iter().sorted().collect()
    }

    /// The choices without these `items` of every list whose length is choice `list`.
    fn without(&self, list: usize, items: Range<usize>) -> Option<Vec<u64>> {
        let mut choices: Vec<Option<u64>> = self.choices.iter().copied().map(Some).collect();
        choices[list] = Some(self.choices[list].checked_sub(items.len() as u64)?);
        for &[_, pointer] in self.pointers.iter().filter(|pointer| pointer[0] == list) {
            let index = self.choices[pointer] as usize;
            choices[pointer] =
                Some((index - (index.clamp(items.start, items.end) - items.start)) as u64);
        }
        for &[.., first, end] in
            self.items.iter().filter(|item| item[0] == list && items.contains(&item[1]))
        {
            choices[first..end].fill(None);
        }
        Some(choices.into_iter().flatten().collect())
    }
}

/// The plainest input found that fails in the same way as `finding`, which `recipe` generated.
pub(super) fn shrink(
    binary: &Binary,
    recipe: &[String],
    duel: &mut Duel<'_>,
    finding: Finding,
) -> Result<Finding> {
    let trace = [&["trace".to_owned()], recipe].concat();
    let mut shrinker = Shrinker {
        best: binary.json::<Generated>(&trace, b"")?.trace,
        replay: [trace, vec!["--replay".to_owned()]].concat(),
        // Waiting out every hang in full would use up the budget in a few steps.
        hurry: (finding.fault.verdict == Verdict::TimeLimit)
            .then(|| (5 * duel.slowest).max(Duration::from_millis(200))),
        passing: HashSet::new(),
        deadline: Instant::now() + REMOVING,
        bar: ProgressBar::new_spinner(),
        binary,
        duel,
        finding: finding.clone(),
    };
    shrinker.remove_items()?;
    if shrinker.is_late() {
        show::note("note: shrinking ran out of time, so a smaller input may fail too");
    }
    shrinker.deadline = Instant::now() + POLISHING;
    let mut before = Vec::new();
    while shrinker.best.choices != before {
        before = shrinker.best.choices.clone();
        shrinker.zero_runs()?;
        shrinker.lower_each()?;
        shrinker.remove_items()?;
    }
    shrinker.bar.finish_and_clear();
    if shrinker.hurry.is_none() {
        return Ok(shrinker.finding);
    }
    // A hurried run proves nothing, so the result must also fail with all its time.
    match shrinker.duel.fight(&process::file_of(shrinker.finding.input.as_bytes())?, None)? {
        Trial::Failed(confirmed) => Ok(confirmed),
        Trial::Agreed | Trial::NoAnswer(_) => Ok(finding),
    }
}

struct Shrinker<'a, 'b> {
    binary: &'a Binary,
    duel: &'a mut Duel<'b>,
    replay: Vec<String>,
    hurry: Option<Duration>,
    best: Trace,
    finding: Finding,
    /// Many edits give the same text, which need not be solved again.
    passing: HashSet<String>,
    deadline: Instant,
    bar: ProgressBar,
}

impl Shrinker<'_, '_> {
    /// Takes out half of each list, then quarters, down to single items. Lists take turns at each
    /// stage, so that a grid loses rows and columns alike.
    fn remove_items(&mut self) -> Result<()> {
        for stage in 1.. {
            let (mut nth, mut finest) = (0, true);
            while let Some(&(list, length)) = self.best.lists().get(nth).filter(|_| !self.is_late())
            {
                // A list at its least length has a choice of 0.
                let run = (length >> stage).max(1).min(self.best.choices[list] as usize);
                finest &= run <= 1;
                // While halves keep going, stay with them: that is how 100 cases become one.
                if !(run > 0 && self.remove_runs(list, length, run)? && stage == 1) {
                    nth += 1;
                }
            }
            if finest {
                break;
            }
        }
        Ok(())
    }

    /// Tries a list without each `run` of its items, and says whether any could go.
    fn remove_runs(&mut self, list: usize, length: usize, run: usize) -> Result<bool> {
        let mut removed = false;
        for start in (0..length).step_by(run).rev() {
            if let Some(choices) = self.best.without(list, start..length.min(start + run)) {
                removed |= !self.is_late() && self.attempt(&choices)?;
            }
        }
        Ok(removed)
    }

    fn zero_runs(&mut self) -> Result<()> {
        let mut run = self.best.choices.len();
        while run > 1 {
            run = run.div_ceil(2);
            for start in (0..self.best.choices.len()).step_by(run) {
                if !self.is_late()
                    && self.best.choices.iter().skip(start).take(run).any(|&choice| choice > 0)
                {
                    let mut choices = self.best.choices.clone();
                    choices.iter_mut().skip(start).take(run).for_each(|choice| *choice = 0);
                    self.attempt(&choices)?;
                }
            }
        }
        Ok(())
    }

    /// Lowers each choice by bisection.
    fn lower_each(&mut self) -> Result<()> {
        for index in 0..self.best.choices.len() {
            let mut passing = 0;
            while let Some(&failing) = self.best.choices.get(index).filter(|_| !self.is_late()) {
                if failing <= passing + 1 {
                    break;
                }
                let mut choices = self.best.choices.clone();
                choices[index] = passing.midpoint(failing);
                if !self.attempt(&choices)? {
                    passing = choices[index];
                }
            }
        }
        Ok(())
    }

    /// Keeps `choices` if they are plainer than the best and still fail, and says whether it did.
    fn attempt(&mut self, choices: &[u64]) -> Result<bool> {
        let Generated { input, trace } =
            self.binary.json(&self.replay, &serde_json::to_vec(choices)?)?;
        let is_plainer =
            (trace.choices.len(), &trace.choices) < (self.best.choices.len(), &self.best.choices);
        if !is_plainer || self.passing.contains(&input) {
            return Ok(false);
        }
        if input != self.finding.input {
            self.bar.set_message(format!("shrinking: {} bytes", self.finding.input.len()));
            let Some(finding) = self.fails_alike(&input)? else {
                self.passing.insert(input);
                return Ok(false);
            };
            self.finding = finding;
        }
        self.best = trace;
        Ok(true)
    }

    fn fails_alike(&mut self, input: &str) -> Result<Option<Finding>> {
        let file = process::file_of(input.as_bytes())?;
        if self.binary.objection(&file)?.is_some() {
            return Ok(None);
        }
        Ok(match self.duel.fight(&file, self.hurry)? {
            Trial::Failed(finding) if finding.fault.verdict == self.finding.fault.verdict => {
                Some(finding)
            }
            _ => None,
        })
    }

    fn is_late(&self) -> bool {
        Instant::now() > self.deadline
    }
}
