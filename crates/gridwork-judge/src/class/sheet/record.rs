//! What this program last wrote in a row, so that it can tell its own cells from a person's.
//!
//! The record is itself a cell of the row, so it survives sorting, renaming and copying the file.
//! It is a list of words, each a checksum of a key and then one of its value. They are all letters,
//! which no spreadsheet changes. Stored sheets depend on this format.

use std::{collections::BTreeMap, fmt};

use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_64;

const KEY_LETTERS: usize = 4;
const VALUE_LETTERS: usize = 6;

#[derive(Default)]
pub(super) struct Record {
    facts: BTreeMap<String, String>,
    /// Any other words in the cell, which a person may have typed.
    others: Vec<String>,
}

/// A key and its value.
pub(super) struct Fact {
    key: String,
    value: String,
}

impl Fact {
    pub(super) fn new(key: &str, value: &str) -> Self {
        Self { key: checksum(key, KEY_LETTERS), value: checksum(value, VALUE_LETTERS) }
    }
}

impl Record {
    /// A damaged word is no fact, so its cell counts as edited by a person.
    pub(super) fn parse(cell: &str) -> Self {
        let mut record = Self::default();
        for word in cell.split_whitespace() {
            match word.split_at_checked(KEY_LETTERS) {
                Some((key, value)) if value.len() == VALUE_LETTERS => {
                    record.facts.insert(key.to_owned(), value.to_owned());
                }
                _ => record.others.push(word.to_owned()),
            }
        }
        record
    }

    /// Whether it has the value of `fact`, if it has its key at all.
    pub(super) fn agrees(&self, fact: &Fact) -> Option<bool> {
        self.facts.get(&fact.key).map(|value| *value == fact.value)
    }

    /// Whether it has the value of `fact` under any key.
    pub(super) fn mentions(&self, fact: &Fact) -> bool {
        self.facts.values().contains(&fact.value)
    }

    pub(super) fn set(&mut self, fact: Fact) {
        self.facts.insert(fact.key, fact.value);
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let facts = self.facts.iter().map(|(key, value)| format!("{key}{value}"));
        write!(f, "{}", facts.chain(self.others.iter().cloned()).format(" "))
    }
}

/// The same on every system.
pub(in crate::class) fn checksum(text: &str, length: usize) -> String {
    const LETTERS: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    let digits = std::iter::successors(Some(xxh3_64(text.as_bytes())), |rest| Some(rest / 52));
    digits.take(length).map(|rest| char::from(LETTERS[(rest % 52) as usize])).collect()
}
