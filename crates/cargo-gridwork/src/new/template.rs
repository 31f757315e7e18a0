//! Fills in the files of a new problem. A task's text goes into source, the manifest and the README
//! only as escaped data.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use gridwork_judge::{Data, files};
use proc_macro2::{TokenStream, TokenTree};
use toml_edit::{DocumentMut, Item, KeyMut, value, visit_mut::VisitMut};

use super::task::{self, Task};
use crate::{
    show,
    workspace::{self, Workspace},
};

pub(crate) const SHORT_MAIN: &str = include_str!("../../template/short/main.rs");

/// Files by their path inside one folder.
pub type Files = Vec<(String, Vec<u8>)>;

const LIBRARY: [(&str, &str); 7] = [
    ("src/generate.rs", include_str!("../../template/src/generate.rs")),
    ("src/lib.rs", include_str!("../../template/src/lib.rs")),
    ("src/main.rs", include_str!("../../template/src/main.rs")),
    ("src/parse.rs", include_str!("../../template/src/parse.rs")),
    ("src/reference.rs", include_str!("../../template/src/reference.rs")),
    ("src/solve.rs", include_str!("../../template/src/solve.rs")),
    ("tests/generate.rs", include_str!("../../template/tests/generate.rs")),
];

/// The template's layout, which a single-case task replaces.
const COUNTED: &str = "Layout::counted(1, 100)";
const DESCRIPTION: &str = "Solves a problem from an online judge";

/// The two shapes of a new crate.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Short,
    Library,
}

/// What new crates start from: this tool's own files, unless the user has others.
#[derive(Default)]
pub(super) struct Template {
    /// The manifest of a personal repository's template.
    manifest: Option<DocumentMut>,
    main: Option<String>,
    /// Whether `main` comes from `--template`, in which case it is used even for an interactive
    /// task.
    is_chosen: bool,
    /// The template's files other than `main.rs` and the manifest, such as its modules.
    others: Files,
}

impl Template {
    /// `chosen` is the file that `--template` names.
    pub(super) fn load(workspace: &Workspace, chosen: Option<&Path>) -> Result<Self> {
        let read = |path: &Path| {
            ensure!(path.exists(), workspace::missing_template(path));
            task::text_of(&Data::at(path)?)
                .with_context(|| format!("cannot read {}", show::path(path)))
        };
        if let Some(path) = chosen {
            ensure!(path.exists(), "the template {} is missing", show::path(path));
        }
        let main = chosen.map(read).transpose()?;
        let mut template = Self { main, is_chosen: chosen.is_some(), ..Self::default() };
        let Some(folder) = workspace.template() else { return Ok(template) };
        template.manifest = Some(moved_to_crates(read(&folder.join("Cargo.toml"))?.parse()?));
        if chosen.is_none() {
            template.main = Some(read(&folder.join("main.rs"))?);
            for path in files::under(&folder)? {
                let name = files::name(path.strip_prefix(&folder)?);
                if name != "Cargo.toml" && name != "main.rs" {
                    let failure = || format!("cannot read {}", show::path(&path));
                    let bytes = fs::read(&path).with_context(failure)?;
                    template.others.push((format!("src/{name}"), bytes));
                }
            }
        }
        Ok(template)
    }

    pub(super) fn crate_files(&self, name: &str, form: Form, task: Option<&Task>) -> Result<Files> {
        let description =
            task.map_or(DESCRIPTION.to_owned(), |task| format!("Solves {}", task.name));
        let manifest = self.manifest(name, &description, form, task)?;
        let mut files = vec![("Cargo.toml".to_owned(), manifest.to_string().into())];
        if form == Form::Short {
            files.push(("src/main.rs".to_owned(), self.short_main(name, task).into()));
            files.extend(self.others.iter().cloned());
            return Ok(files);
        }
        let layout = if task.is_none_or(Task::is_counted) { COUNTED } else { "Layout::single()" };
        files.extend(LIBRARY.map(|(path, text)| {
            (path.to_owned(), named(text, name).replace(COUNTED, layout).into())
        }));
        if self.manifest.is_none() {
            files.extend(published_files(name, &description));
        }
        Ok(files)
    }

    fn manifest(
        &self,
        name: &str,
        description: &str,
        form: Form,
        task: Option<&Task>,
    ) -> Result<DocumentMut> {
        let ours = match form {
            Form::Short => include_str!("../../template/short/Cargo.toml.in"),
            Form::Library => include_str!("../../template/Cargo.toml.in"),
        };
        let mut manifest = self.manifest.clone().map_or_else(|| named(ours, name).parse(), Ok)?;
        let problem = manifest.get("package").and_then(|all| all.get("metadata")?.get("problem"));
        ensure!(
            problem.is_some_and(Item::is_table_like),
            "the template's Cargo.toml has no [package.metadata.problem]"
        );
        manifest["package"]["name"] = value(name);
        manifest["package"]["description"] = value(description);
        if let Some(task) = task {
            let problem = &mut manifest["package"]["metadata"]["problem"];
            problem["url"] = value(task.url.as_deref().unwrap_or_default());
            for limit in task.limits() {
                if let Some(given) = limit.value {
                    problem[limit.key] = value(given.ceil() as i64);
                }
            }
            if let Some(contest) = task.contest() {
                problem["contest"] = value(contest);
            }
        }
        Ok(manifest)
    }

    fn short_main(&self, name: &str, task: Option<&Task>) -> String {
        if task.is_some_and(Task::is_interactive) && !self.is_chosen {
            return include_str!("../../template/short/interactive.rs").to_owned();
        }
        let mut main = self.main.as_deref().unwrap_or(SHORT_MAIN).to_owned();
        let solution = main.parse().ok().and_then(from_solution).unwrap_or_default();
        let call = |method| solution.get(find(&solution, [".", method])?);
        let mut calls = String::new();
        if task.is_some_and(Task::is_counted) && call("layout").is_none() {
            calls += ".layout(Layout::counted(1, usize::MAX))";
        }
        if let Some([input, output]) = task.and_then(Task::files) {
            calls += &format!(".files({input:?}, {output:?})");
        }
        match call("run") {
            Some(dot) => main.insert_str(dot.span().byte_range().start, &calls),
            None if calls.is_empty() => {}
            None => show::note(format!(
                "note: {name}: the task needs `{calls}`, and the template has no `solution!(…).run()` to add that to"
            )),
        }
        main
    }
}

/// The tokens from the last `solution!` to the end of its block. Templates often keep a variant of
/// that line in a comment, which has no tokens.
fn from_solution(code: TokenStream) -> Option<Vec<TokenTree>> {
    let mut tokens = Vec::from_iter(code);
    if let Some(start) = find(&tokens, ["solution", "!"]) {
        return Some(tokens.split_off(start));
    }
    tokens.iter().rev().find_map(|token| match token {
        TokenTree::Group(group) => from_solution(group.stream()),
        _ => None,
    })
}

/// The index at which the last occurrence of `pair` starts.
fn find(tokens: &[TokenTree], pair: [&str; 2]) -> Option<usize> {
    tokens.windows(2).rposition(|two| two.iter().map(TokenTree::to_string).eq(pair))
}

/// The manifest of `template/`, as it must be in `crates/NAME/` with its code in `src/`.
fn moved_to_crates(mut manifest: DocumentMut) -> DocumentMut {
    struct OneDeeper;

    impl VisitMut for OneDeeper {
        fn visit_table_like_kv_mut(&mut self, key: KeyMut<'_>, item: &mut Item) {
            match item.as_str() {
                Some(path) if key == "path" && Path::new(path).is_relative() => {
                    let is_outside = path.starts_with("..");
                    *item = value(format!("{}/{path}", if is_outside { ".." } else { "src" }));
                }
                _ => self.visit_item_mut(item),
            }
        }
    }

    manifest.remove("bin");
    OneDeeper.visit_document_mut(&mut manifest);
    manifest
}

/// What a published crate holds besides its code.
pub fn published_files(name: &str, description: &str) -> Files {
    let readme = named(include_str!("../../template/README.md"), name);
    let description = markdown_text(description.trim_end_matches('.'));
    vec![
        ("README.md".to_owned(), readme.replace(DESCRIPTION, &description).into()),
        ("LICENSE-APACHE".to_owned(), include_str!("../../LICENSE-APACHE").into()),
        ("LICENSE-MIT".to_owned(), include_str!("../../LICENSE-MIT").into()),
    ]
}

pub(super) fn fixtures(form: Form, task: Option<&Task>) -> Files {
    let mut files = Files::new();
    let mut add = |name: &str, input: &str, answer: &str| {
        files.push((format!("{name}.in"), input.into()));
        files.push((format!("{name}.ans"), answer.into()));
    };
    match (task, form) {
        (Some(task), _) => {
            for (index, sample) in task.samples().iter().enumerate() {
                add(&format!("sample-{}", index + 1), &sample.input, &sample.output);
            }
        }
        (None, Form::Short) => add("example", "2 3\n", "5\n"),
        (None, Form::Library) => add(
            "example",
            include_str!("../../template/fixtures/example.in"),
            include_str!("../../template/fixtures/example.ans"),
        ),
    }
    files
}

fn named(text: &str, name: &str) -> String {
    text.replace("PROBLEM_NAME", &name.replace('-', "_")).replace("PROBLEM-NAME", name)
}

fn markdown_text(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if "\\`*_[]<>&~|$".contains(character) {
            escaped.push('\\');
        }
        escaped.push(if character.is_control() { ' ' } else { character });
    }
    escaped
}
