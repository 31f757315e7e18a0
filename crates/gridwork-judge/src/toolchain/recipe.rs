//! Fills in a language's command templates for one program, and compiles it.

use std::{
    env,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Result};
use encoding_rs::Encoding;
use itertools::Itertools;

use super::{
    Build, Built, built,
    cache::Entry,
    depends, entry, java,
    language::{Language, Template},
    stack,
};
use crate::{
    Data, End, Fingerprint, Limits, Program, Run, disk, files, process,
    sandbox::{self, Sandbox},
    scratch::{self, Scratch},
    show,
};

const COMPILING: Limits = Limits::of_time(Duration::from_secs(60));

/// What a JVM or node needs besides its heap, in megabytes.
const RUNTIME_MB: u64 = 56;

/// A source with one of these may need POSIX semaphores. A private `/dev/shm` is too slow to give
/// to every run.
const SEMAPHORE_WORDS: [&str; 5] =
    ["multiprocessing", "ProcessPool", "joblib", "sem_open", "shm_open"];

pub(super) struct Recipe<'a> {
    language: &'a Language,
    /// The source file or folder.
    path: &'a Path,
    /// Where the compiler runs. The paths below start from here.
    folder: &'a Path,
    files: Vec<PathBuf>,
    sources: Vec<PathBuf>,
    entry: Option<&'a str>,
    limits: Limits,
    sandbox: Option<Sandbox>,
}

impl<'a> Recipe<'a> {
    /// `files` are `path` itself, or all that is in it.
    pub(super) fn new(
        language: &'a Language,
        path: &'a Path,
        files: &[PathBuf],
        entry: Option<&'a str>,
        limits: Limits,
        sandbox: Option<Sandbox>,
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
        Self { language, path, folder, files, sources, entry, limits, sandbox }
    }

    /// `copy` is the folder that holds the sources, if they are a private copy.
    pub(super) fn build(&self, cache: &Path, copy: Option<Scratch>) -> Result<Build> {
        let sources = self.sources.iter().map(|source| self.folder.join(source)).collect_vec();
        let mut copies = Vec::from_iter(copy);
        let mut needed = if self.language.is_script() { sources.clone() } else { Vec::new() };
        let attempts = self.language.attempts();
        let mut build = PathBuf::new();
        if !attempts.is_empty() {
            let stamp = |tool| {
                which::which(self.language.real(tool)).ok()?.metadata().ok()?.modified().ok()
            };
            let tools = self.language.tools().map(stamp).collect_vec();
            let commands = attempts.iter().map(|line| &line.0).collect_vec();
            let recipe = (tools, commands, self.entry, self.compilers_sandbox().is_some());
            let originals = Fingerprint::of(&sources);
            match Entry::new(cache, self.folder, recipe, &self.files)?.get(|to| self.compile(to))? {
                Ok(place) => build = place,
                Err(message) => {
                    return originals.ensure_unchanged().and_then(|()| self.failure(message));
                }
            }
            if let Some(copy) = private_build(&build, self.sandbox.as_ref())? {
                copy.path().clone_into(&mut build);
                copies.push(copy);
            }
            needed.extend(files::under(&build)?);
        }

        let mut program = match self.program(&build) {
            Ok(program) => program,
            Err(error) => return Ok(Build::Failed(format!("{error:#}"))),
        };
        program.built = Some(Arc::new(Built {
            source: self.path.to_owned(),
            files: Fingerprint::of(needed),
            confinement: self.sandbox.clone().map(|sandbox| (self.language.clone(), sandbox)),
            needs_tmp: self.sandbox.is_some()
                && sandbox::protects_files()
                // The binary shows that the use is not in a comment or a disabled `#if`.
                && ["tmpfile", "tmpnam", "/tmp/"].into_iter().any(|word| {
                    sources.iter().any(|source| files::mentions(source, &[word])) && files::mentions(&binary(&build), &[word])
                }),
            copies,
        }));
        Ok(Build::Ready(program))
    }

    /// Compiles into `build` and runs the result. Gives the message of the step that fails.
    pub(super) fn try_out(&self, build: &Path) -> Result<Option<String>> {
        if let Some(message) = self.compile(build)? {
            return Ok(Some(message));
        }
        let run = self.program(build)?.run(&Data::of("")?, self.limits)?;
        (run.end != End::Exit(0)).then(|| message(&run, build)).transpose()
    }

    /// The command that runs `build`. It fails if a Java program has no class to start from.
    fn program(&self, build: &Path) -> Result<Program> {
        let mut class = String::new();
        if self.is_java() {
            let stem = self.sources[0].file_stem().unwrap_or_default().to_string_lossy();
            class = java::main_class(build, self.entry.unwrap_or(&stem))?;
        }
        let sources = self.sources.iter().map(|source| self.folder.join(source)).collect_vec();
        let run = if self.path.is_dir() {
            &self.language.run
        } else {
            self.language.run_beside(self.folder)
        };
        let mut words = self.fill(run, &sources, build, &class, false);
        let options = self.language.options.iter().flat_map(|options| fitted(options, self.limits));
        let mut program = Program::new(words.remove(0)).with(options).with(words).apart();
        program.sandbox = self.sandbox.clone().map(|mut sandbox| {
            sandbox.uses_semaphores =
                sources.iter().any(|source| files::mentions(source, &SEMAPHORE_WORDS));
            if self.language.is_native() {
                sandbox.trim_for_native_program();
            }
            Arc::new(sandbox)
        });
        Ok(program.reading([self.folder, build]))
    }

    /// A compiler runs none of a source's code, so it is confined only to keep it from reading.
    fn compilers_sandbox(&self) -> Option<&Sandbox> {
        self.sandbox.as_ref().filter(|sandbox| sandbox.is_isolated)
    }

    fn failure(&self, message: String) -> Result<Build> {
        let sandbox = self.compilers_sandbox();
        if let Some(reason) = sandbox.and_then(|sandbox| built::obstacle(self.language, sandbox)) {
            return Ok(Build::Unavailable(reason.to_owned()));
        }
        // A compiler sees only stray bytes in UTF-16, and says nothing that helps.
        for source in &self.sources {
            // Of the byte-order marks, only those of UTF-16 fit in two bytes.
            if Encoding::for_bom(&Data::at(&self.folder.join(source))?.part(0, 2)?).is_some() {
                let name = files::name(source);
                return Ok(Build::Failed(format!("{name} is saved as UTF-16; save it as UTF-8")));
            }
        }
        Ok(Build::Failed(message))
    }

    /// The compiler's message, unless any attempt succeeds.
    fn compile(&self, build: &Path) -> Result<Option<String>> {
        let mut sources =
            self.sources.iter().map(|source| Path::new(".").join(source)).collect_vec();
        if self.is_java() && sources.iter().all(|source| files::has_extension(source, "java")) {
            sources = java::copies(self.folder, &self.sources, build)?;
        }
        let mut messages = Vec::new();
        // A message that names no source means that the compiler lacks a standard, or static libraries.
        let is_of_source = |message: &String| {
            let mut names = sources.iter().filter_map(|source| source.file_name());
            names.any(|name| message.contains(&*name.to_string_lossy()))
        };
        for line in self.language.attempts() {
            let may_be_static =
                !cfg!(target_vendor = "apple") && line.0.iter().any(|word| word == "{static}");
            for is_static in [true, false].into_iter().skip(usize::from(!may_be_static)) {
                let mut words = self.fill(line, &sources, build, "", is_static);
                let mut compiler = Program::new(words.remove(0)).with(words).inside(self.folder);
                let mut sandbox = self.compilers_sandbox().cloned();
                if let (Some(sandbox), "go") = (&mut sandbox, &*line.0[0]) {
                    // Without its cache, Go compiles its standard library for every program.
                    let cache = go_cache().context("cannot make Go's cache")?;
                    compiler = compiler.env("GOCACHE", &cache);
                    sandbox.writes.push(cache);
                }
                let Some(message) = run_compiler(compiler, build, sandbox.as_ref())? else {
                    if cfg!(windows) {
                        stack::enlarge(&binary(build))
                            .context("cannot set the size of the stack")?;
                    }
                    return Ok(None);
                };
                messages.push(message);
                if messages.last().is_some_and(is_of_source) {
                    break;
                }
            }
        }
        // Java's last attempt can use more files, so its message is the most accurate.
        if self.is_java() {
            return Ok(messages.pop());
        }
        Ok(messages.into_iter().find_or_first(is_of_source))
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

/// The user's cache of Go builds.
fn go_cache() -> Option<PathBuf> {
    let chosen = env::var_os("GOCACHE").map(PathBuf::from).filter(|path| path.is_absolute());
    let cache = chosen.or_else(|| Some(dirs::cache_dir()?.join("go-build")))?;
    fs::create_dir_all(&cache).ok().map(|()| cache)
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

/// Runs a `compiler` that fills the folder `build`, and gives its message if it fails.
pub(super) fn run_compiler(
    mut compiler: Program,
    build: &Path,
    sandbox: Option<&Sandbox>,
) -> Result<Option<String>> {
    let mut limits = COMPILING;
    if let Some(sandbox) = sandbox {
        let folder = compiler.folder().map(Path::to_owned);
        compiler.sandbox = Some(Arc::new(Sandbox { is_compiler: true, ..sandbox.clone() }));
        // ccache could not write its cache, and Go would start more threads than are allowed.
        compiler = compiler.env("CCACHE_DISABLE", "1").env("GOMAXPROCS", "4");
        compiler = compiler.writing([build]).writing(folder);
        limits = limits.with_memory(4 << 30).with_output(512 << 20);
    }
    let run = compiler.run(&Data::of("")?, limits)?;
    if run.end == End::Exit(0) {
        if sandbox.is_some() {
            make_executable(build)?;
        }
        return Ok(None);
    }
    // A compiler that finds the disk full removes its files, so more than a little must be free.
    for folder in [build, &env::temp_dir()] {
        scratch::ensure_room(folder, 16 << 20)?;
    }
    run.ensure_nothing_was_denied()?;
    message(&run, build).map(Some)
}

/// Makes every file in `build` executable, since `chmod` does nothing in the sandbox.
#[cfg_attr(not(unix), allow(unused_variables))]
pub(super) fn make_executable(build: &Path) -> Result<()> {
    #[cfg(unix)]
    for entry in walkdir::WalkDir::new(build) {
        use std::os::unix::fs::PermissionsExt;

        let entry = entry?;
        if entry.file_type().is_file() {
            let mode = entry.metadata()?.permissions().mode();
            fs::set_permissions(entry.path(), fs::Permissions::from_mode(mode | 0o111))?;
        }
    }
    Ok(())
}

/// What a `run` that failed has printed, with paths relative to `build`.
fn message(run: &Run, build: &Path) -> Result<String> {
    let said = [run.stdout.part(0, 64 << 10)?, run.stderr.part(0, 64 << 10)?].concat();
    let said = String::from_utf8_lossy(&said).replace(&*build.join("").to_string_lossy(), "");
    if said.trim().is_empty() {
        return Ok(format!("the compiler ended with {}", run.end));
    }
    Ok(show::excerpt(said.trim_end(), 25))
}

/// A copy of `build` for an isolated program, on a system that cannot protect the cache from it.
pub(super) fn private_build(build: &Path, sandbox: Option<&Sandbox>) -> Result<Option<Scratch>> {
    if !sandbox.is_some_and(|sandbox| sandbox.is_isolated) || sandbox::protects_files() {
        return Ok(None);
    }
    let copy = Scratch::with_own_parent()?;
    disk::copy_into(build, copy.path())?;
    Ok(Some(copy))
}

pub(super) fn relative(files: &[PathBuf], folder: &Path) -> Vec<PathBuf> {
    files.iter().map(|file| file.strip_prefix(folder).unwrap_or(file).to_owned()).collect()
}
