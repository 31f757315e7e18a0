//! Fills in `xtask/template`. A task's text goes only into the manifest and the README, as data.

use anyhow::Result;
use toml_edit::{DocumentMut, value};

use super::{
    Files,
    task::{Task, TestType},
};

const SOURCES: [(&str, &str); 7] = [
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

pub(super) fn crate_files(name: &str, task: Option<&Task>) -> Result<Files> {
    let is_single = task.is_some_and(|task| task.test_type != Some(TestType::MultiNumber));
    let layout = if is_single { "Layout::single()" } else { COUNTED };
    let named = |text: &str| {
        text.replace("PROBLEM_NAME", &name.replace('-', "_")).replace("PROBLEM-NAME", name)
    };
    let sources = SOURCES.map(|(path, text)| (path, named(text).replace(COUNTED, layout)));

    let mut manifest: DocumentMut = named(include_str!("../../template/Cargo.toml.in")).parse()?;
    let mut readme = named(include_str!("../../template/README.md"));
    if let Some(task) = task {
        manifest["package"]["description"] = value(format!("Solves {}", task.name));
        let problem = &mut manifest["package"]["metadata"]["problem"];
        problem["url"] = value(task.url.as_deref().unwrap_or_default());
        for (key, limit) in
            [("time-limit-ms", task.time_limit), ("memory-limit-mb", task.memory_limit)]
        {
            limit.into_iter().for_each(|limit| problem[key] = value(limit.ceil() as i64));
        }
        readme = readme.replace("a problem from an online judge", &markdown_text(&task.name));
    }
    let others = [
        ("Cargo.toml", manifest.to_string()),
        ("README.md", readme),
        ("LICENSE-APACHE", include_str!("../../../LICENSE-APACHE").to_owned()),
        ("LICENSE-MIT", include_str!("../../../LICENSE-MIT").to_owned()),
    ];
    Ok(sources
        .into_iter()
        .chain(others)
        .map(|(path, text)| (path.to_owned(), text.into_bytes()))
        .collect())
}

pub(super) fn example_fixture() -> Files {
    vec![
        ("example.in".to_owned(), include_bytes!("../../template/fixtures/example.in").to_vec()),
        ("example.ans".to_owned(), include_bytes!("../../template/fixtures/example.ans").to_vec()),
    ]
}

fn markdown_text(text: &str) -> String {
    let escaped = text.chars().map(|character| match character {
        _ if character.is_control() => " ".to_owned(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '~' | '|' | '$' => {
            format!("\\{character}")
        }
        _ => character.to_string(),
    });
    escaped.collect()
}
