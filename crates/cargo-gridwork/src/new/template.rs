//! Fills in the files of `template/`. A task's text goes into source, the manifest and the README only as data.

use anyhow::Result;
use toml_edit::{DocumentMut, value};

use super::task::Task;

/// Files by their path inside one folder.
pub type Files = Vec<(String, String)>;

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

pub(super) fn crate_files(name: &str, form: Form, task: Option<&Task>) -> Result<Files> {
    let template = match form {
        Form::Short => include_str!("../../template/short/Cargo.toml.in"),
        Form::Library => include_str!("../../template/Cargo.toml.in"),
    };
    let description = task.map_or(DESCRIPTION.to_owned(), |task| format!("Solves {}", task.name));
    let mut manifest: DocumentMut = named(template, name).parse()?;
    manifest["package"]["description"] = value(&description);
    if let Some(task) = task {
        let problem = &mut manifest["package"]["metadata"]["problem"];
        problem["url"] = value(task.url.as_deref().unwrap_or_default());
        for limit in task.limits() {
            if let Some(given) = limit.value {
                problem[limit.key] = value(given.ceil() as i64);
            }
        }
    }

    let mut files = vec![("Cargo.toml".to_owned(), manifest.to_string())];
    if form == Form::Short {
        files.push(("src/main.rs".to_owned(), short_main(task)));
        return Ok(files);
    }
    let layout = if task.is_none_or(Task::is_counted) { COUNTED } else { "Layout::single()" };
    files.extend(
        LIBRARY.map(|(path, text)| (path.to_owned(), named(text, name).replace(COUNTED, layout))),
    );
    files.extend(published_files(name, &description));
    Ok(files)
}

/// What a published crate holds besides its code.
pub fn published_files(name: &str, description: &str) -> Files {
    let readme = named(include_str!("../../template/README.md"), name);
    let description = markdown_text(description.trim_end_matches('.'));
    vec![
        ("README.md".to_owned(), readme.replace(DESCRIPTION, &description)),
        ("LICENSE-APACHE".to_owned(), include_str!("../../LICENSE-APACHE").to_owned()),
        ("LICENSE-MIT".to_owned(), include_str!("../../LICENSE-MIT").to_owned()),
    ]
}

pub(super) fn fixtures(form: Form, task: Option<&Task>) -> Files {
    let mut files = Files::new();
    let mut add = |name: &str, input: &str, answer: &str| {
        files.push((format!("{name}.in"), input.to_owned()));
        files.push((format!("{name}.ans"), answer.to_owned()));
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

fn short_main(task: Option<&Task>) -> String {
    if task.is_some_and(Task::is_interactive) {
        return include_str!("../../template/short/interactive.rs").to_owned();
    }
    let mut calls = String::new();
    if task.is_some_and(Task::is_counted) {
        calls += ".layout(Layout::counted(1, usize::MAX))";
    }
    if let Some([input, output]) = task.and_then(Task::files) {
        calls += &format!(".files({input:?}, {output:?})");
    }
    include_str!("../../template/short/main.rs").replace(".run()", &format!("{calls}.run()"))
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
