//! From a source file or a command to a program.

mod built;
mod cache;
mod depends;
mod entry;
mod java;
mod language;
mod recipe;
mod scripted;
mod stack;

use std::{
    env, fs,
    path::{self, Path, PathBuf},
};

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

pub(crate) use self::built::Built;
use self::{language::Language, recipe::Recipe};
use crate::{Data, Limits, Program, disk, files, sandbox::Sandbox, scratch::Scratch, shell, show};

/// The languages, and a place to keep builds.
#[derive(Debug)]
pub struct Toolchain {
    languages: Vec<Language>,
    cache: PathBuf,
    is_sandboxed: bool,
}

/// A program's source: one file, or a folder of them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Source {
    /// The file or folder.
    pub path: PathBuf,
    /// The language's name in the table, which overrides the file's extension.
    pub language: Option<String>,
    /// The file or class to start from, if there could be several.
    pub entry: Option<String>,
    /// Whether it is built and run from a copy, away from the files around it. In the sandbox it then
    /// cannot read the user's files either. Use this for a student's work or a part of a package.
    pub is_isolated: bool,
}

/// The result of building a source.
#[derive(Clone, Debug)]
pub enum Build {
    /// It can be run.
    Ready(Program),
    /// It does not compile, as this message says.
    Failed(String),
    /// Its language is unknown or not installed, as this message says.
    Unavailable(String),
}

impl Source {
    /// The source at `path`.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), language: None, entry: None, is_isolated: false }
    }

    /// The source at `path`, [without the files around it](Self::is_isolated).
    pub fn isolated(path: impl Into<PathBuf>) -> Self {
        Self { is_isolated: true, ..Self::at(path) }
    }
}

impl Build {
    pub(crate) fn map(self, change: impl FnOnce(Program) -> Program) -> Self {
        match self {
            Self::Ready(program) => Self::Ready(change(program)),
            other => other,
        }
    }

    /// The program, for a caller that cannot continue without it.
    ///
    /// # Errors
    /// If there is none. The message calls it `name`.
    pub fn ready(self, name: &str) -> Result<Program> {
        match self {
            Self::Ready(program) => Ok(program),
            Self::Failed(complaint) => bail!("{name} does not compile\n{complaint}"),
            Self::Unavailable(reason) => bail!("{name} cannot be run: {reason}"),
        }
    }
}

impl Toolchain {
    /// The built-in languages and those in the TOML file `languages`, with builds kept in `cache`.
    ///
    /// By default the file is `$GRIDWORK_LANGUAGES`, or `gridwork/languages.toml` in the user's
    /// folder of settings, and the cache is `$GRIDWORK_CACHE`, or `gridwork` in the user's cache.
    ///
    /// # Errors
    /// If the file cannot be read or is no table of languages.
    pub fn new(languages: Option<&Path>, cache: Option<&Path>) -> Result<Self> {
        let chosen = |given: Option<&Path>, variable: &str| {
            let set = env::var_os(variable).filter(|value| !value.is_empty());
            given.map(Path::to_owned).or(set.map(PathBuf::from))
        };
        let usual = dirs::config_dir().map(|folder| folder.join("gridwork/languages.toml"));
        let languages =
            chosen(languages, "GRIDWORK_LANGUAGES").or(usual.filter(|path| path.exists()));
        let cache = chosen(cache, "GRIDWORK_CACHE")
            .unwrap_or_else(|| dirs::cache_dir().unwrap_or_else(env::temp_dir).join("gridwork"));
        Ok(Self {
            languages: language::table(languages.as_deref())?,
            cache: path::absolute(cache)?,
            is_sandboxed: false,
        })
    }

    /// The same, but every source that it builds runs in the sandbox. There it writes only in its
    /// working folder and opens no connection, and an [isolated](Source::is_isolated) one reads
    /// only its own files, the system and its toolchain. Commands are not confined.
    ///
    /// A note on standard error says what this system cannot enforce.
    pub fn sandboxed(self) -> Self {
        Self { is_sandboxed: true, ..self }
    }

    /// The same, but Python is PyPy where that is installed, as it is on Kattis. A user's own table
    /// of languages still decides.
    pub fn preferring_pypy(mut self) -> Self {
        for language in &mut self.languages {
            match language.name.as_str() {
                "python2" => language.prefer("pypy"),
                "python3" => language.prefer("pypy3"),
                _ => {}
            }
        }
        self
    }

    /// The same, but the built-in languages do not define `ONLINE_JUDGE`.
    pub fn without_online_judge(mut self) -> Self {
        self.languages.iter_mut().for_each(|language| language.undefine("ONLINE_JUDGE"));
        self
    }

    /// What runs the `language` of this name, such as "PyPy 3.9.16", if it is installed and reports that.
    pub fn runtime(&self, language: &str) -> Option<&str> {
        self.languages.iter().find(|other| other.name == language)?.runtime()?.title.as_deref()
    }

    /// The name of the language that the file or folder at `path` is in.
    pub fn language(&self, path: &Path) -> Option<&str> {
        let files = files::under(path).ok()?;
        let names = files.iter().filter_map(|file| language::of(&self.languages, file));
        names.map(|language| language.name.as_str()).all_equal_value().ok()
    }

    /// The files in `folder` that have a `main` function.
    ///
    /// # Errors
    /// If the folder cannot be read.
    pub fn mains(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        Ok(entry::mains(folder, self.sources(folder)?))
    }

    /// The source files in `folder`, as paths relative to it.
    fn sources(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let mut found = files::under(folder)?;
        found.retain(|file| language::of(&self.languages, file).is_some());
        Ok(recipe::relative(&found, folder))
    }

    /// Builds `line`, which is a source file with optional arguments, or a command. The heap and stack
    /// of a runtime such as the JVM are set from `limits`. A source's runs are
    /// [apart](Program::apart), unless what follows it names a file or needs a shell.
    ///
    /// # Errors
    /// If it names a source that cannot be read, or is no command.
    pub fn build(&self, line: &str, limits: Limits) -> Result<Build> {
        let is_file = Path::new(line).is_file();
        let words = if is_file { Some(vec![line.to_owned()]) } else { shell::words(line) };
        let Some((first, args)) = words.as_ref().and_then(|words| words.split_first()) else {
            return self.for_shell(line, limits);
        };

        let path = Path::new(first);
        let is_tool = !path.exists() && which::which(path).is_ok();
        if language::of(&self.languages, path).is_some() && !is_tool {
            Data::at(path)?;
            let values = args.iter().filter_map(|word| word.rsplit('=').next());
            let names_file = values.map(Path::new).any(|path| path.is_relative() && path.exists());
            return Ok(self.compile(&Source::at(path), limits)?.map(|program| {
                if names_file { program.in_current_folder() } else { program }.with(args)
            }));
        }
        if is_file && (line.contains(path::is_separator) || which::which(path).is_err()) {
            let path = path::absolute(path)?;
            if which::which(&path).is_err() {
                return Ok(unknown(&[path]));
            }
            return Ok(Build::Ready(Program::new(path)));
        }

        // If the user passes options to the runtime, the judge adds none.
        let is_tuned = args.iter().any(|word| word.starts_with("-X") || word.starts_with("--"));
        let runtime = self.languages.iter().find(|language| language.run.0[0] == *first);
        Ok(Build::Ready(match runtime.and_then(|language| language.options.as_ref()) {
            Some(options) if !is_tuned => {
                Program::new(first).with(recipe::fitted(options, limits)).with(args)
            }
            _ => Program::parse(line)?,
        }))
    }

    /// A line that needs a shell. A source at its start is built, unless it can run by itself.
    fn for_shell(&self, line: &str, limits: Limits) -> Result<Build> {
        let (first, rest) = line.trim_start().split_once(' ').unwrap_or_default();
        let path = Path::new(first.trim_matches(['"', '\'']));
        if path.is_file()
            && language::of(&self.languages, path).is_some()
            && which::which(path).is_err()
        {
            return Ok(self
                .compile(&Source::at(path), limits)?
                .map(|program| program.before(rest)));
        }
        Program::parse(line).map(Build::Ready)
    }

    /// Compiles `source`, unless the cache has it. A runtime's heap and stack are set from `limits`, and the runs are
    /// [apart](Program::apart).
    ///
    /// # Errors
    /// If the source cannot be read, or the cache cannot be written.
    pub fn compile(&self, source: &Source, limits: Limits) -> Result<Build> {
        let path = path::absolute(&source.path)?;
        let files = files::under(&path)?;
        ensure!(!files.is_empty(), "{} is an empty folder", show::path(&source.path));
        let found = files.iter().filter_map(|file| language::of(&self.languages, file));
        let found = found.unique_by(|language| &language.name).collect_vec();
        let language = match (&source.language, &found[..]) {
            (Some(name), _) => {
                match self.languages.iter().find(|language| language.name == *name) {
                    Some(language) => language,
                    None => return Ok(Build::Unavailable(format!("no language is called {name}"))),
                }
            }
            (None, []) => return Ok(unknown(&files)),
            (None, [language]) => language,
            (None, several) => {
                let names = several.iter().map(|language| &language.name).join(" and ");
                return Ok(Build::Failed(format!("it mixes {names}")));
            }
        };
        if let Some(tool) = language.missing_tool() {
            return Ok(Build::Unavailable(format!("{tool} is not installed")));
        }
        let sandbox = self.sandbox(source.is_isolated, Some(language));
        let entry = source.entry.as_deref();
        if !source.is_isolated {
            return Recipe::new(language, &path, &files, entry, limits, sandbox)
                .build(&self.cache, None);
        }
        let (copy, path) = private_copy(&path)?;
        Recipe::new(language, &path, &files::under(&path)?, entry, limits, sandbox)
            .build(&self.cache, Some(copy))
    }

    /// The sandbox for a program in `language`, or for one that may use any.
    fn sandbox(&self, is_isolated: bool, language: Option<&Language>) -> Option<Sandbox> {
        if !self.is_sandboxed || !is_isolated {
            return self.is_sandboxed.then(Sandbox::new);
        }
        let languages = language.map_or(&self.languages[..], std::slice::from_ref);
        let named = languages.iter().flat_map(Language::tools);
        let located =
            language.iter().flat_map(|own| own.tools().map(|tool| own.real(tool))).collect_vec();
        // Compilers find these on the search path.
        let tools = named.chain(located).chain(["cc", "as", "ld", "sh"]).flat_map(which::which);
        let libraries = languages.iter().flat_map(Language::named_paths).collect_vec();
        // It may not exist yet, and only what exists can be hidden.
        let _ = fs::create_dir_all(&self.cache);
        Some(Sandbox::isolated(&tools.collect_vec(), &libraries, &self.cache))
    }

    /// A program in `folder` that has a `run` script, or a `build` script that makes one. It is
    /// [isolated](Source::is_isolated).
    ///
    /// # Errors
    /// As for [`Self::compile`].
    pub fn scripted(&self, folder: &Path) -> Result<Build> {
        scripted::build(&path::absolute(folder)?, &self.cache, self.sandbox(true, None))
    }
}

/// A folder with a copy of the file or folder at `path`, and the path of that copy.
fn private_copy(path: &Path) -> Result<(Scratch, PathBuf)> {
    let copy = Scratch::with_own_parent()?;
    disk::copy_into(path, copy.path())?;
    let (folder, copied) = match (path.is_dir(), path.parent(), path.file_name()) {
        (false, Some(folder), Some(name)) => (folder, copy.path().join(name)),
        _ => (path, copy.path().to_owned()),
    };
    show::alias(copy.path(), show::path(folder));
    Ok((copy, copied))
}

fn unknown(files: &[PathBuf]) -> Build {
    let mut extensions = files.iter().filter_map(|file| file.extension()).unique();
    Build::Unavailable(match extensions.next() {
        Some(extension) => format!("no language is known for .{} files", extension.display()),
        None => "it is not executable, and has no extension to tell its language by".to_owned(),
    })
}
