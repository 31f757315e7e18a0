//! One program's commands, filled in and carried out.

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result};
use encoding_rs::Encoding;
use itertools::Itertools;

use super::{
    Build,
    cache::Entry,
    depends, entry, java,
    language::{Language, Template},
    stack,
};
use crate::{Data, End, Limits, Program, disk, files, process, show};

const COMPILING: Limits = Limits::of_time(Duration::from_secs(60));

/// What a JVM or node needs besides its heap, in megabytes.
const RUNTIME_MB: u64 = 56;

pub(super) struct Recipe<'a> {
    language: &'a Language,
    /// Where the compiler runs. The paths below start from here.
    folder: &'a Path,
    files: Vec<PathBuf>,
    sources: Vec<PathBuf>,
    entry: Option<&'a str>,
    is_folder: bool,
    limits: Limits,
}

impl<'a> Recipe<'a> {
    /// `files` are `path` itself, or all that is in it.
    pub(super) fn new(
        language: &'a Language,
        path: &'a Path,
        files: &[PathBuf],
        entry: Option<&'a str>,
        limits: Limits,
    ) -> Self {
        let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        let files = relative(files, folder);
        let is_source = |file: &&PathBuf| {
            let extension = file.extension().unwrap_or_default().to_string_lossy();
            language.has(&extension) || language.has(&extension.to_lowercase())
        };
        let mut sources = files.iter().filter(is_source).cloned().collect_vec();
        if sources.is_empty() {
            sources.clone_from(&files);
        }
        let sources = entry::arrange(folder, sources, entry);
        Self { language, folder, files, sources, entry, is_folder: path.is_dir(), limits }
    }

    pub(super) fn build(mut self, cache: &Path) -> Result<Build> {
        let attempts = self.language.attempts();
        let mut build = PathBuf::new();
        if !attempts.is_empty() {
            let stamp = |tool| {
                which::which(self.language.real(tool)).ok()?.metadata().ok()?.modified().ok()
            };
            let tools = self.language.tools().map(stamp).collect_vec();
            let commands = attempts.iter().map(|line| &line.0).collect_vec();
            let entry = Entry::new(cache, self.folder, (tools, commands, self.entry), &self.files)?;
            match entry.get(|build| self.compile(build))? {
                Ok(place) => build = place,
                Err(complaint) => return self.failure(complaint),
            }
        }

        let mut class = String::new();
        if self.is_java() {
            let stem = self.sources[0].file_stem().unwrap_or_default().to_string_lossy();
            match java::main_class(&build, self.entry.unwrap_or(&stem)) {
                Ok(found) => class = found,
                Err(error) => return Ok(Build::Failed(format!("{error:#}"))),
            }
        }
        self.sources = self.sources.iter().map(|source| self.folder.join(source)).collect();
        let run =
            if self.is_folder { &self.language.run } else { self.language.run_beside(self.folder) };
        let mut words = self.fill(run, &self.sources, &build, &class, false);
        let options = self.language.options.iter().flat_map(|options| fitted(options, self.limits));
        Ok(Build::Ready(Program::new(words.remove(0)).with(options).with(words).apart()))
    }

    /// A compiler sees only stray bytes in UTF-16, and says nothing that helps.
    fn failure(&self, complaint: String) -> Result<Build> {
        for source in &self.sources {
            // Of the byte-order marks, only those of UTF-16 fit in two bytes.
            if Encoding::for_bom(&Data::at(&self.folder.join(source))?.part(0, 2)?).is_some() {
                let name = files::name(source);
                return Ok(Build::Failed(format!("{name} is saved as UTF-16; save it as UTF-8")));
            }
        }
        Ok(Build::Failed(complaint))
    }

    /// A complaint, unless any attempt succeeds.
    fn compile(&self, build: &Path) -> Result<Option<String>> {
        let mut sources =
            self.sources.iter().map(|source| Path::new(".").join(source)).collect_vec();
        if self.is_java() && sources.iter().all(|source| files::has_extension(source, "java")) {
            sources = java::copies(self.folder, &self.sources, build)?;
        }
        let mut complaints = Vec::new();
        // One that names no source is of the compiler itself: it lacks a version, or static libraries.
        let is_of_source = |complaint: &String| {
            let mut names = sources.iter().filter_map(|source| source.file_name());
            names.any(|name| complaint.contains(&*name.to_string_lossy()))
        };
        for line in self.language.attempts() {
            let may_be_static =
                !cfg!(target_vendor = "apple") && line.0.iter().any(|word| word == "{static}");
            for is_static in [true, false].into_iter().skip(usize::from(!may_be_static)) {
                let mut words = self.fill(line, &sources, build, "", is_static);
                let compiler = Program::new(words.remove(0)).with(words).inside(self.folder);
                let Some(complaint) = complaint(&compiler, build)? else {
                    if cfg!(windows) {
                        stack::deepen(&binary(build))
                            .context("cannot set the size of the stack")?;
                    }
                    return Ok(None);
                };
                complaints.push(complaint);
                if complaints.last().is_some_and(is_of_source) {
                    break;
                }
            }
        }
        // Java's later attempt sees more, where others only try an older or newer version.
        if self.is_java() {
            return Ok(complaints.pop());
        }
        Ok(complaints.into_iter().find_or_first(is_of_source))
    }

    fn fill(
        &self,
        line: &Template,
        sources: &[PathBuf],
        build: &Path,
        class: &str,
        is_static: bool,
    ) -> Vec<OsString> {
        let values: [(&str, PathBuf); 5] = [
            ("{source}", sources[0].clone()),
            ("{build}", build.to_owned()),
            ("{binary}", binary(build)),
            ("{depends}", build.join(depends::LIST)),
            ("{class}", class.into()),
        ];
        let mut words = Vec::new();
        for word in fitted(line, self.limits) {
            if word == "{sources}" {
                words.extend(sources.iter().map(OsString::from));
                continue;
            }
            if word == "{static}" {
                words.extend(is_static.then(|| "-static".into()));
                continue;
            }
            let mut filled = OsString::new();
            for piece in word.split_inclusive('}') {
                let found = values
                    .iter()
                    .find_map(|(name, value)| Some((piece.strip_suffix(name)?, value)));
                match found {
                    Some((before, value)) => filled.extend([before.as_ref(), value.as_os_str()]),
                    None => filled.push(piece),
                }
            }
            words.push(filled);
        }
        words[0] =
            words[0].to_str().map_or(words[0].clone(), |tool| self.language.real(tool).into());
        words
    }

    fn is_java(&self) -> bool {
        self.language.run.0.iter().any(|word| word.contains("{class}"))
    }
}

fn binary(build: &Path) -> PathBuf {
    build.join("main").with_extension(env::consts::EXE_EXTENSION)
}

/// `line` with the sizes that fit `limits` filled in.
pub(super) fn fitted(line: &Template, limits: Limits) -> Vec<String> {
    let memory = if limits.memory == u64::MAX { 2048 } else { limits.memory >> 20 };
    let heap = memory.saturating_sub(RUNTIME_MB).max(memory / 3).max(8);
    // A runtime must notice an overflow before the system does, and a JVM takes at most 1 GB.
    let stack = (process::stack(limits).min(1 << 30) >> 10) * 15 / 16;
    let sizes = [
        ("{memory_mb}", memory),
        ("{heap_mb}", heap),
        ("{young_mb}", (heap / 16).clamp(1, 16)),
        ("{stack_kb}", stack),
    ];
    let mut words = line.0.clone();
    for word in &mut words {
        for (name, size) in sizes {
            *word = word.replace(name, &size.to_string());
        }
    }
    words
}

pub(super) fn scripted(folder: &Path, cache: &Path) -> Result<Build> {
    let files = relative(&files::under(folder)?, folder);
    let built = Entry::new(cache, folder, "scripts", &files)?.get(|build| {
        disk::copy_into(folder, build)?;
        if build.join("build").is_file() {
            if let Some(complaint) = complaint(&script(&build.join("build"))?.inside(build), build)?
            {
                return Ok(Some(complaint));
            }
        }
        Ok((!build.join("run").is_file()).then(|| "its build script made no `run`".to_owned()))
    })?;
    Ok(match built {
        Ok(build) => Build::Ready(script(&build.join("run"))?.inside(&build)),
        Err(complaint) => Build::Failed(complaint),
    })
}

/// Goes by a script's `#!` line, since an archive may have lost its permission to run.
fn script(path: &Path) -> Result<Program> {
    let start = Data::at(path)?.part(0, 200)?;
    if start.contains(&0) {
        return Ok(Program::new(path));
    }
    let start = String::from_utf8_lossy(&start);
    let line = start.lines().next().and_then(|line| line.strip_prefix("#!")).unwrap_or("sh");
    let mut words = line.split_whitespace();
    Ok(Program::new(words.next().context("a script's #! line is empty")?).with(words).with([path]))
}

/// What `compiler` says, if it fails.
fn complaint(compiler: &Program, build: &Path) -> Result<Option<String>> {
    let run = compiler.run(&Data::of("")?, COMPILING)?;
    if run.end == End::Exit(0) {
        return Ok(None);
    }
    let said = [run.stdout.part(0, 64 << 10)?, run.stderr.part(0, 64 << 10)?].concat();
    let said = String::from_utf8_lossy(&said).replace(&*build.join("").to_string_lossy(), "");
    if said.trim().is_empty() {
        return Ok(Some(format!("the compiler ended with {}", run.end)));
    }
    Ok(Some(show::excerpt(said.trim_end(), 25)))
}

pub(super) fn relative(files: &[PathBuf], folder: &Path) -> Vec<PathBuf> {
    files.iter().map(|file| file.strip_prefix(folder).unwrap_or(file).to_owned()).collect()
}
