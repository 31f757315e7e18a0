//! Seeded property tests for a problem that has a generator.

use crate::{
    Problem, answer,
    generate::{Choices, Generator},
    validate,
};

const ROUNDS: u64 = 60;

/// Checks that every shape writes valid input, and that no damage to such an input makes reading,
/// validating or solving panic.
///
/// # Panics
/// If either fails.
pub fn assert_sound<P: Problem>(problem: &P, generator: &Generator<P>) {
    for (input, mut choices) in samples(problem, generator) {
        assert_eq!(validate(problem, input.as_bytes()).err(), None, "generated:\n{input}");
        let mut bytes = input.into_bytes();
        // Damage adds up, so the last rounds are close to arbitrary bytes.
        for round in 0..40 {
            for _ in 0..=round / 8 {
                damage(&mut bytes, &mut choices);
            }
            let forgiving = answer(problem, &bytes);
            let strict = validate(problem, &bytes);
            assert!(
                forgiving.is_ok() || strict.is_err(),
                "valid, but unreadable: {}",
                bytes.escape_ascii()
            );
            let _ = forgiving.map_err(|error| error.to_string());
        }
    }
}

/// Checks that the answers stay the same in any mix of the ways that people save files.
///
/// `restyle` first rewrites the clean text in the problem's own alternative forms. The test then
/// varies the line ends and the encoding, and adds empty lines, indentation, trailing and no-break
/// spaces and a title. So an input must start with a number, and spaces around a line must not matter.
///
/// # Panics
/// If an answer changes.
pub fn assert_forgiving<P: Problem>(
    problem: &P,
    generator: &Generator<P>,
    restyle: impl Fn(&str, &mut Choices) -> String,
) {
    for (input, mut choices) in samples(problem, generator) {
        let expected = answer(problem, input.as_bytes());
        assert!(expected.is_ok(), "generated:\n{input}");
        for _ in 0..8 {
            let saved = save(&restyle(&input, &mut choices), &mut choices);
            assert_eq!(answer(problem, &saved), expected, "saved as: {}", saved.escape_ascii());
        }
    }
}

fn samples<'a, P: Problem>(
    problem: &'a P,
    generator: &Generator<P>,
) -> impl Iterator<Item = (String, Choices)> + use<'a, P> {
    generator.shapes().iter().flat_map(move |shape| {
        (0..ROUNDS).map(move |seed| {
            let count = problem.layout().count();
            let size = 1 + seed as usize / 3;
            let cases = (1 + seed as usize % 3).max(count.min()).min(count.max());
            (shape.input(problem, Choices::new(seed, size), Some(cases)), Choices::new(!seed, size))
        })
    })
}

fn damage(bytes: &mut Vec<u8>, choices: &mut Choices) {
    const TRAPS: [&[u8]; 12] = [
        b"\n",
        b"\r",
        b" ",
        b"0",
        b"-",
        b"\0",
        b"\x1a",
        b"\xc2\xa0",
        b"\xff\xfe",
        b"\xef\xbb\xbf",
        b"4294967296",
        b"18446744073709551615",
    ];
    let start = choices.pick(0..=bytes.len());
    let end = choices.pick(start..=bytes.len().min(start + 3));
    let from = choices.pick(0..=start);
    let patch = match choices.pick(0..=3) {
        0 => Vec::new(),
        1 => vec![choices.pick(0..=255) as u8],
        2 => bytes[from..start.min(from + 12)].to_vec(),
        _ => choices.one_of(&TRAPS).to_vec(),
    };
    bytes.splice(start..end, patch);
}

fn save(input: &str, choices: &mut Choices) -> Vec<u8> {
    let indent = choices.one_of(&["", "", " ", "    ", "\t"]);
    let ends = choices.one_of(&[&["\n"][..], &["\r\n"], &["\r"], &["\n", "\r\n", "\r"]]);
    let gaps = choices.one_of(&[0, 30]);
    let padding = choices.one_of(&[0, 30]);
    let mut text = choices.one_of(&["", "", "Sample Input 1\n", "입력\n\n"]).to_owned();
    for line in input.lines() {
        if choices.chance(gaps) {
            text.extend([choices.one_of(&["", " ", "      "]), choices.one_of(ends)]);
        }
        text.extend([
            indent,
            line,
            if choices.chance(padding) { "  " } else { "" },
            choices.one_of(ends),
        ]);
    }
    if choices.chance(30) {
        text.truncate(text.trim_end_matches(['\r', '\n']).len());
    }
    text += choices.one_of(&["", "", "\x1a"]);
    let text = text.replace(' ', choices.one_of(&[" ", " ", "\u{a0}"]));
    let marked = format!("\u{feff}{text}");
    match choices.pick(0..=5) {
        0 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        1 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        2 => marked.into_bytes(),
        _ => text.into_bytes(),
    }
}
