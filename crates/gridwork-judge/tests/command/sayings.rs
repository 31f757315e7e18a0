//! Problems that any system can run: each solution prints one word, whatever its input.

use std::io::{Cursor, Write};

use serde_json::Value;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::folder::Folder;

/// Holds `files`, and `yes.say` and `no.say`.
pub(crate) fn folder(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&[&[("yes.say", "yes\n"), ("no.say", "no\n")], files].concat());
    let print = if cfg!(windows) { "cmd /c type" } else { "cat" };
    let say = format!("[say]\nextensions = ['say']\nrun = '{print} {{source}}'\n");
    folder.write(".languages.toml", folder.read(".languages.toml") + &say);
    folder
}

/// Writes a test under `root` for each `NAME=ANSWER` in `tests`.
pub(crate) fn write_tests(folder: &Folder, root: &str, tests: &str) {
    for (name, answer) in tests.split_whitespace().map(|test| test.split_once('=').unwrap()) {
        folder.write(format!("{root}/{name}.in"), format!("about {name}\n"));
        folder.write(format!("{root}/{name}.ans"), format!("{answer}\n"));
    }
}

/// A zip of `files`. A text that starts with `->` is a link's target.
pub(crate) fn zipped(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        if let Some(target) = text.as_ref().strip_prefix(b"->") {
            let target = str::from_utf8(target).unwrap();
            zip.add_symlink(*name, target, SimpleFileOptions::default()).unwrap();
        } else {
            zip.start_file(*name, SimpleFileOptions::default()).unwrap();
            zip.write_all(text.as_ref()).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

/// The value of `key` in each of `list`, parted by spaces.
pub(crate) fn column(list: &Value, key: &str) -> String {
    let cell = |row: &Value| match &row[key] {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.as_f64().unwrap().to_string(),
        other => other.to_string(),
    };
    list.as_array().unwrap().iter().map(cell).collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub(crate) fn assert_says(said: &str, words: &str) {
    assert!(said.replace('\\', "/").contains(words), "{words:?} is not in:\n{said}");
}
