use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::duel::Finding;
use crate::{process, show};

/// Where a finding will be saved as a fixture. It is checked before the hunt, not after.
pub(super) struct Target {
    input: PathBuf,
}

impl Target {
    pub(super) fn new(input: &Path) -> Result<Self> {
        let siblings = ["ans", "out", "args"].map(|extension| input.with_extension(extension));
        ensure!(
            !siblings.iter().any(|path| path == input),
            "--save names the input, so end it in .in"
        );
        for path in siblings.iter().map(PathBuf::as_path).chain([input]) {
            ensure!(!path.exists(), "{} exists, and is never overwritten", path.display());
        }
        Ok(Self { input: input.to_owned() })
    }

    pub(super) fn write(&self, finding: &Finding, flags: &[String]) -> Result<()> {
        let args = format!("{}\n", flags.iter().map(|flag| process::quote(flag)).join(" "));
        let mut files = vec![
            (self.input.clone(), finding.input.as_bytes()),
            (self.input.with_extension("ans"), &finding.answer),
        ];
        if !flags.is_empty() {
            files.push((self.input.with_extension("args"), args.as_bytes()));
        }
        for (path, bytes) in &files {
            let created =
                fs::create_dir_all(path.with_file_name("")).and_then(|()| File::create_new(path));
            created
                .and_then(|mut file| file.write_all(bytes))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        show::say(format!("saved {}", files.iter().map(|(path, _)| path.display()).join(" and ")));
        Ok(())
    }
}
