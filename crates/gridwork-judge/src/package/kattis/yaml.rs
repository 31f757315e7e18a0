//! A package's files of settings.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, de::DeserializeOwned};
use serde_norway::Value;

use crate::{Data, show, text};

/// What `{{name}}` and `{{name.variant}}` stand for.
#[derive(Default, Deserialize)]
#[serde(from = "Option<BTreeMap<String, Value>>")]
pub(super) struct Constants(Vec<(String, String)>);

/// Arguments, as a list or in one string.
#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Words(pub(super) Vec<String>);

/// The settings at `path`. A missing or empty file sets nothing.
pub(super) fn read<T: DeserializeOwned + Default>(path: &Path, constants: &Constants) -> Result<T> {
    if path.symlink_metadata().is_err() {
        return Ok(T::default());
    }
    let text = constants.fill(&text::read(&Data::at(path)?)?);
    let settings: Option<T> = parse(&text).with_context(|| format!("bad {}", show::path(path)))?;
    Ok(settings.unwrap_or_default())
}

/// The format's tools also read two things from YAML 1.1: the merge key `<<`, and `200_000`.
fn parse<T: DeserializeOwned>(text: &str) -> serde_norway::Result<T> {
    let Ok(plain) = serde_norway::from_str::<Value>(text) else {
        return serde_norway::from_str(text);
    };
    let mut value = plain.clone();
    extend(&mut value, text)?;
    // Parse the text where possible, since only then does an error have a line number.
    if value == plain { serde_norway::from_str(text) } else { serde_norway::from_value(value) }
}

/// Applies merge keys and reads numbers with underscores, recursively. `text` is the whole file.
fn extend(value: &mut Value, text: &str) -> serde_norway::Result<()> {
    match value {
        Value::Mapping(map) => {
            // What is merged may have a merge key of its own.
            map.values_mut().try_for_each(|inner| extend(inner, text))?;
            value.apply_merge()?;
        }
        Value::Sequence(items) => items.iter_mut().try_for_each(|item| extend(item, text))?,
        Value::String(word) if word.contains('_') && !word.starts_with('_') => {
            let is_quoted = || ['"', '\''].iter().any(|q| text.contains(&format!("{q}{word}{q}")));
            if let Some(number) = word.replace('_', "").parse().ok().filter(|_| !is_quoted()) {
                *value = Value::Number(number);
            }
        }
        _ => {}
    }
    Ok(())
}

/// Warns of each of the `keys` in the file at `path` that is not among the words of `known`.
pub(super) fn note_unknown_keys<'a>(
    path: &Path,
    keys: impl Iterator<Item = &'a String>,
    known: &str,
) {
    for key in keys.filter(|key| !known.split(' ').any(|known| known == *key)) {
        show::note(format!("warning: {} has an unknown key, {key:?}", show::path(path)));
    }
}

impl Constants {
    pub(super) fn fill(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for (name, value) in &self.0 {
            text = text.replace(&format!("{{{{{name}}}}}"), value);
        }
        text
    }
}

impl From<Option<BTreeMap<String, Value>>> for Constants {
    fn from(table: Option<BTreeMap<String, Value>>) -> Self {
        let mut constants = Vec::new();
        for (name, value) in table.unwrap_or_default() {
            let plain = scalar(value.get("value").unwrap_or(&value));
            for key in [name.clone(), format!("{name}.value")] {
                constants.extend(plain.clone().map(|plain| (key, plain)));
            }
            for (variant, text) in value.as_mapping().into_iter().flatten() {
                let key = scalar(variant).map(|variant| format!("{name}.{variant}"));
                constants.extend(key.zip(scalar(text)));
            }
        }
        Self(constants)
    }
}

impl Words {
    pub(super) fn line(&self) -> String {
        self.0.join(" ")
    }

    pub(super) fn has(&self, word: &str) -> bool {
        self.0.iter().any(|own| own == word)
    }
}

impl TryFrom<Value> for Words {
    type Error = anyhow::Error;

    fn try_from(value: Value) -> Result<Self> {
        Ok(Self(match &value {
            Value::Null => Vec::new(),
            Value::Sequence(items) => items
                .iter()
                .map(scalar)
                .collect::<Option<_>>()
                .context("expected a list of words")?,
            // The legacy format may name the validator beside its flags.
            Value::Mapping(map) if map.contains_key("flags") => {
                return map["flags"].clone().try_into();
            }
            // Drafts of 2023-07 wrote `validation: { interactive: true }`.
            Value::Mapping(map) if map.values().all(Value::is_bool) => map
                .iter()
                .filter(|(_, on)| **on == true)
                .filter_map(|(key, _)| scalar(key))
                .collect(),
            _ => match scalar(&value) {
                Some(line) => line.split_whitespace().map(str::to_owned).collect(),
                None => bail!("expected words, or a list of them"),
            },
        }))
    }
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        Value::Bool(flag) => Some(flag.to_string()),
        _ => None,
    }
}
