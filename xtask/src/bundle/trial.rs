//! Tries a compiled bundle beside the crate that it came from.

use anyhow::{Result, bail, ensure};

use crate::{
    binary::{Binary, Description, PATIENCE},
    fixture::Fixture,
    problem::Problem,
    process::Program,
    verdict::Fault,
    workspace::Workspace,
};

/// Runs the fixtures of this variant, and an input of each shape beside the binary, and counts them.
pub(super) fn test(
    workspace: &Workspace,
    problem: &Problem,
    flags: &[String],
    bundle: &std::path::Path,
    binary: &Binary,
    description: &Description,
) -> Result<usize> {
    let bundle = &Program::new(bundle);
    let mut inputs = 0;
    for fixture in Fixture::all([workspace.fixtures().join(&problem.name)])? {
        if fixture.has_answer() && fixture.args()? == flags {
            fixture.demand_answer(problem, bundle)?;
            inputs += 1;
        }
    }
    for shape in description.generator.iter().flat_map(|generator| &generator.shapes) {
        let input = binary.generate(&[format!("--shape={shape}")])?;
        let (answer, run) =
            (binary.program.run(&input, PATIENCE)?.stdout_bytes()?, bundle.run(&input, PATIENCE)?);
        if let Some(fault) = Fault::of_answer(problem, &input, &run, PATIENCE, &answer)? {
            bail!("shape {shape}: {fault}");
        }
        inputs += 1;
    }
    ensure!(
        inputs > 0,
        "there is no fixture with an answer file, and no generator, to test it with"
    );
    Ok(inputs)
}

pub(super) use self::test as test_slim;
