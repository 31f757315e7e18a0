//! Why a fixture failed. A second run, with overflow checks or a smaller stack, often shows what
//! the verdict does not.

use std::process::Stdio;

use anyhow::Result;
use gridwork_judge::{Program, Run, Verdict, grade::TestResult, parallel};
use itertools::Itertools;

use super::{check::Check, said};
use crate::{binary::Binary, fixture::Fixture, show, subject::Subject};

const RECURSION: &str = "runaway recursion, or one that is too deep";

impl Check<'_> {
    /// Adds the likely cause of each failure to `results`, which are the results of `fixtures`.
    pub(super) fn find_causes(
        &self,
        fixtures: &[Fixture],
        results: &mut [TestResult],
    ) -> Result<()> {
        let is_wrong = |result: &TestResult| result.verdict == Some(Verdict::WrongAnswer);
        let mut checked = None;
        if !self.is_checked && results.iter().any(is_wrong) {
            // The compiler's warnings have been shown once already.
            let built = self.workspace.build_checked(&[self.subject.problem], Stdio::null())?;
            checked = built.into_iter().flatten().next();
        }
        let failed = fixtures.iter().zip(&*results).collect_vec();
        let causes = parallel::map(&failed, |(fixture, result)| match (result.verdict, &checked) {
            (Some(Verdict::WrongAnswer), Some(checked)) => self.panic(fixture, checked),
            (Some(Verdict::WrongAnswer), None) if !self.is_checked => Ok(Some(
                "it was not tried with overflow checks; `verify --checked` says why".into(),
            )),
            (Some(Verdict::MemoryLimit | Verdict::Crash), _) => self.recursion(fixture, result),
            _ => Ok(None),
        });
        for (result, cause) in results.iter_mut().zip(causes) {
            let cause =
                cause.unwrap_or_else(|error| Some(format!("a second run failed: {error:#}")));
            if let (Some(detail), Some(cause)) = (&mut result.detail, cause) {
                *detail = format!("{}\n{cause}", detail.trim_end());
            }
        }
        Ok(())
    }

    fn panic(&self, fixture: &Fixture, checked: &Binary) -> Result<Option<String>> {
        let run = self.again(fixture, |subject| {
            checked.with(&subject.binary.flags).program.env("RUST_BACKTRACE", "0")
        })?;
        Ok(said::panic(&run)?.map(|panic| {
            let panic = show::indented(&panic);
            format!("with overflow checks and debug assertions, it panics:\n{panic}")
        }))
    }

    /// A judge's stack is as large as the memory limit, so infinite recursion exceeds that limit
    /// before it overflows the stack.
    fn recursion(&self, fixture: &Fixture, result: &TestResult) -> Result<Option<String>> {
        if result.detail.as_ref().is_some_and(|detail| detail.contains(said::STACK_OVERFLOW)) {
            return Ok(Some(format!("this is {RECURSION}")));
        }
        if result.verdict != Some(Verdict::MemoryLimit) || !self.subject.binary.has_kit {
            return Ok(None);
        }
        let half = self.subject.problem.limits().memory / 2;
        let run = self.again(fixture, |subject| subject.binary.with_stack(half))?;
        let cause = format!("over half of that is stack, so this is {RECURSION}");
        Ok(said::has_overflowed(&run)?.then_some(cause))
    }

    fn again(&self, fixture: &Fixture, program: impl Fn(&Subject<'_>) -> Program) -> Result<Run> {
        let subject = self.subject_for(fixture)?;
        let (program, input) = (program(&subject), fixture.input(&subject)?);
        if subject.description.interactive {
            let answer = fixture.answer(&subject)?;
            return Ok(subject.judge()?.test_once(&program, &input, answer.as_ref())?.run);
        }
        program.run(&input, subject.problem.limits())
    }
}

/// Moves the near miss of `result` into its detail, with the settings that would fix it.
pub(super) fn explain_near_miss(result: &mut TestResult) {
    let (Some(miss), Some(detail)) = (result.near_miss.take(), &mut result.detail) else { return };
    *detail = format!("{}\nnear miss: the output is {miss}", detail.trim_end());
    let settings = [
        (miss.spacing, "if the judge allows any spacing, set `compare = \"tokens\"` in Cargo.toml"),
        (
            miss.letter_case,
            "for a `bool`, `.yes_no(\"Yes\", \"No\")` before `.run()` sets the words",
        ),
        (
            miss.last_digits,
            "if the judge allows an error, set `compare = { float = 1e-6 }` in Cargo.toml; \
             for a fixed number of digits, put `.decimals(6)` before `.run()`",
        ),
    ];
    for (_, setting) in settings.iter().filter(|(applies, _)| *applies) {
        *detail += &format!("\n{setting}");
    }
}
