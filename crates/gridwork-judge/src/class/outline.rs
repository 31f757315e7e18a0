//! What a student's source file is for, as far as its name and its words show.

use std::{collections::HashSet, path::Path};

use anyhow::Result;

use crate::{
    Data, files,
    text::{self, words},
};

/// The languages in which a program starts at a function called `main`.
const WITH_MAIN: [&str; 6] = ["c", "cpp", "go", "java", "kotlin", "rust"];
const IMPORTS: [&str; 5] = ["import", "include", "mod", "require", "source"];
const TEST_LIBRARIES: [&str; 6] = ["unittest", "pytest", "junit", "gtest", "catch2", "doctest"];

pub(super) struct Outline<'a> {
    /// Its path in the hand-in.
    pub(super) name: &'a Path,
    /// `None` for a header.
    pub(super) language: Option<&'a str>,
    pub(super) is_blank: bool,
    /// Whether it would do something if it were run.
    pub(super) can_start: bool,
    /// Whether it is a unit test, a build script, or an editor's scratch copy.
    pub(super) is_auxiliary: bool,
    pub(super) uses_test_library: bool,
    /// Whether it is written to be run as well as imported.
    pub(super) has_entry_point: bool,
    words: HashSet<String>,
    /// The words in its imports, and the classes that it uses.
    imports: HashSet<String>,
}

impl<'a> Outline<'a> {
    pub(super) fn read(
        folder: &Path,
        name: &'a Path,
        language: Option<&'a str>,
        has_main: bool,
    ) -> Result<Self> {
        let code = text::read(&Data::at(&folder.join(name))?)?;
        let lines = || code.lines().filter_map(|line| line.split("//").next());
        let mut imports = HashSet::new();
        for line in lines() {
            let is_import = words(line).any(|word| IMPORTS.contains(&word));
            let is_class = |word: &&str| {
                language == Some("java")
                    && word.starts_with(char::is_alphabetic)
                    && (line.contains(&format!("{word}.")) || line.contains(&format!("new {word}")))
            };
            imports
                .extend(words(line).filter(|word| is_import || is_class(word)).map(str::to_owned));
        }
        let is_blank = code.trim().is_empty();
        let needs_main = language.is_none_or(|language| WITH_MAIN.contains(&language));
        let is_python = language.is_some_and(|language| language.starts_with("python"));
        let uses_test_library = TEST_LIBRARIES.iter().any(|&name| imports.contains(name));
        Ok(Self {
            name,
            language,
            is_blank,
            can_start: if needs_main {
                has_main
            } else {
                !is_blank && (!is_python || code.lines().any(is_statement))
            },
            is_auxiliary: is_auxiliary(name, uses_test_library),
            uses_test_library,
            has_entry_point: needs_main
                || code.contains("__main__")
                || code.contains("require.main"),
            words: lines().flat_map(words).map(str::to_owned).collect(),
            imports,
        })
    }

    pub(super) fn is_called_main(&self) -> bool {
        stem(self.name).trim_matches('_').eq_ignore_ascii_case("main")
    }

    /// Whether it needs `other`. If that is a program too, only an import counts, since a name such
    /// as `max` is also a common word.
    pub(super) fn uses(&self, other: &Self) -> bool {
        let known = if other.can_start { &self.imports } else { &self.words };
        let module = match (stem(other.name), other.name.parent()) {
            ("__init__" | "index" | "mod", Some(folder)) => stem(folder),
            (stem, _) => stem,
        };
        let is_linked_twice = other.can_start && matches!(other.language, Some("c" | "cpp" | "go"));
        self.name != other.name
            && !is_linked_twice
            && !module.is_empty()
            && words(module).all(|word| known.contains(word))
    }
}

fn stem(path: &Path) -> &str {
    path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}

/// Whether a `line` of Python is at the top level, and does more than define something.
fn is_statement(line: &str) -> bool {
    let code = line.split('#').next().unwrap_or(line);
    let is_definition =
        ["def", "class", "import", "from"].contains(&words(code).next().unwrap_or_default());
    let opens_block = code.trim_end().ends_with(':');
    code.starts_with(|first: char| first.is_alphabetic() || "_[(*".contains(first))
        && (code.contains(';')
            || !is_definition && (code.contains('(') || opens_block || code.starts_with("print")))
}

/// A file that is just called `test` counts only if it uses a test library, since it is often the program.
fn is_auxiliary(name: &Path, uses_test_library: bool) -> bool {
    let stem = stem(name);
    let is_tests = |word: &str| ["test", "tests", "__tests__"].contains(&&*word.to_lowercase());
    let mut folders = name.parent().into_iter().flatten().filter_map(|folder| folder.to_str());
    if is_tests(stem) && uses_test_library || folders.any(is_tests) {
        return true;
    }
    let endings = ["_test", "_tests", ".test", ".spec", "Test", "Tests"];
    !is_tests(stem) && (stem.starts_with("test_") || endings.iter().any(|end| stem.ends_with(end)))
        || stem.strip_prefix("Test").is_some_and(|rest| rest.starts_with(char::is_uppercase))
        || ["tempCodeRunnerFile", "scratch", "conftest"].contains(&stem)
        || stem.strip_prefix("scratch_").is_some_and(|number| number.parse::<u8>().is_ok())
        || stem == "setup" && files::has_extension(name, "py")
}
