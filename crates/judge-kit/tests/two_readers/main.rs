//! Sets a slim bundle's reader against the binary's: where both read an input, they read the same.
//!
//! This crate is judge-kit's own source, put together as `cfg(slim)` puts it together.
#![allow(clippy::duplicate_mod)]

#[allow(dead_code, unreachable_pub, unused_imports)]
#[path = "../../src/input"]
mod input {
    pub mod bound;
    pub mod core;
    pub mod errors {
        pub mod brief;
        pub mod kind;
        pub mod place;

        /// Only `cfg(slim)` removes the scanner's field of this type.
        #[derive(Clone, Default)]
        pub struct Mode;
    }
    pub mod files;
    pub mod layout;
    pub mod slim;
    pub mod text;
    pub mod window;
}

#[allow(dead_code, unreachable_pub, unused_imports)]
#[path = "../../src/output/mod.rs"]
mod output;

#[path = "."]
mod slim {
    use crate as kit;
    pub(crate) mod calls;
}

#[path = "."]
mod full {
    use judge_kit as kit;
    pub(crate) mod calls;
}

use input::{
    bound::{Bound, Integer},
    core::{Bytes, Directions, Row, Scanner, Text, Usize1},
    errors::{brief::InputError, kind::ErrorKind, place::Place},
    layout::Layout,
    slim::each_case,
};
use judge_kit::generate::Choices;
use output::{
    print::{Print, Style},
    printer::Printer,
};

type Parsed<T> = Result<T, InputError>;

const CALLS: usize = slim::calls::CALLS.len();

/// What people's files have, and what is easily taken for something else.
const ODDITIES: [&[u8]; 26] = [
    b" ",
    b"  ",
    b"\t",
    b"\n",
    b"\n\n",
    b"\r\n",
    b"\r",
    b" \n",
    b"\x0c",
    b",",
    b";",
    b" ,",
    b",\n",
    b"\n,\n",
    b"\xc2\xa0",
    b"\xa0",
    b"\xc3\xa0",
    b"\xef\xbb\xbf",
    b"\x1a",
    b"\0",
    b"0",
    b"-",
    b"X",
    b"\n;;\n",
    b"\xe2\x88\x92",
    b"",
];

fn script(choices: &mut Choices) -> Vec<usize> {
    (0..choices.pick(1..=3)).map(|_| choices.pick(0..=CALLS - 1)).collect()
}

/// Text that suits the calls, more or less.
fn text_for(script: &[usize], choices: &mut Choices) -> String {
    let mut sample = |&call: &usize| {
        let samples: Vec<&str> = slim::calls::CALLS[call].0.split('|').collect();
        format!("{}{}", choices.one_of(&samples), choices.one_of(&["\n", "\n", " ", "\n\n"]))
    };
    script.iter().map(&mut sample).collect()
}

fn untidy(text: &str, choices: &mut Choices) -> Vec<u8> {
    let mut bytes = text.replace('\n', choices.one_of(&["\n", "\n", "\r\n"])).into_bytes();
    for _ in 0..choices.pick(0..=3) {
        let start = choices.pick(0..=bytes.len());
        let end = bytes.len().min(start + choices.pick(0..=1));
        bytes.splice(start..end, choices.one_of(&ODDITIES).iter().copied());
    }
    bytes
}

#[test]
fn each_call_gives_the_same_value_and_stops_at_the_same_place() {
    let mut agreements = [0; CALLS];
    for seed in 0..100_000 {
        let choices = &mut Choices::new(seed, 0);
        let script = script(choices);
        let bytes = untidy(&text_for(&script, choices), choices);
        let (mut slim, mut full) = (Scanner::new(&bytes), judge_kit::Scanner::new(&bytes));
        for &call in &script {
            let slim = slim::calls::run(&[call], &mut slim);
            let (Ok(slim), Ok(full)) = (slim, full::calls::run(&[call], &mut full)) else { break };
            assert_eq!(slim, full, "call {call} of {script:?} on {}", bytes.escape_ascii());
            agreements[call] += 1;
        }
    }
    assert!(agreements.iter().all(|&count| count > 1000), "{agreements:?}");
}

#[test]
fn each_call_reads_its_samples_in_both() {
    for (call, (samples, _)) in slim::calls::CALLS.iter().enumerate() {
        for text in samples
            .split('|')
            .flat_map(|text| [text.to_owned(), text.replace('\n', "\r\n") + "\r\n"])
        {
            let slim = slim::calls::run(&[call], &mut Scanner::new(text.as_bytes())).expect(&text);
            assert_eq!(
                full::calls::run(&[call], &mut judge_kit::Scanner::new(text.as_bytes())),
                Ok(slim)
            );
        }
    }
}

struct Scripted<'a>(judge_kit::Layout, &'a [usize]);

impl judge_kit::Problem for Scripted<'_> {
    type Case = String;
    type Answer = String;

    fn layout(&self) -> judge_kit::Layout {
        self.0
    }

    fn parse(&self, input: &mut judge_kit::Scanner<'_>) -> judge_kit::Parsed<String> {
        full::calls::run(self.1, input)
    }

    fn solve(&self, case: &String) -> String {
        case.clone()
    }
}

#[test]
fn each_layout_finds_the_same_cases() {
    let mut agreements = [0; 4];
    for seed in 0..40_000 {
        let choices = &mut Choices::new(seed, 0);
        let script = script(choices);
        let (layout, count) = (choices.pick(0..=3), choices.pick(0..=2));
        let cases: String = (0..count).map(|_| text_for(&script, choices)).collect();
        let text = [&cases, &format!("{count}\n{cases}"), &cases, &format!("{cases}0 0\n")][layout]
            .clone();
        let bytes = untidy(&text, choices);
        let mut slim = Vec::new();
        let ended =
            each_case(slim::calls::LAYOUTS[layout], &mut Scanner::new(&bytes), |_, input| {
                slim::calls::run(&script, input).map(|case| slim.push(case))
            });
        let full = judge_kit::read(&Scripted(full::calls::LAYOUTS[layout], &script), &bytes);
        if let (Ok(()), Ok(full)) = (ended, full) {
            assert_eq!(slim, full.cases, "layout {layout}, {script:?} on {}", bytes.escape_ascii());
            agreements[layout] += 1;
        }
    }
    assert!(agreements.iter().all(|&count| count > 1000), "{agreements:?}");
}

#[test]
fn a_window_of_any_size_finds_the_cases_of_the_whole_input() {
    let mut readable = 0;
    for seed in 0..10_000 {
        let choices = &mut Choices::new(seed, 0);
        let script = script(choices);
        let cases: String = (0..3).map(|_| text_for(&script, choices)).collect();
        let bytes = untidy(&format!("3\n{cases}"), choices);
        let parse = |input: &mut Scanner<'_>| -> Parsed<Vec<String>> {
            script.iter().map(|&call| slim::calls::CALLS[call].1(input)).collect()
        };
        let (mut whole, mut parts) = (Vec::new(), Vec::new());
        let ended = each_case(Layout::with_count(), &mut Scanner::new(&bytes), |_, input| {
            parse(input).map(|case| whole.push(case))
        });
        let mut window = input::window::Window::new(&bytes[..], choices.pick(4..=40));
        let is_read = window.each_case(parse, |_, case| parts.push(case)).is_ok();
        assert_eq!(
            (is_read, parts),
            (ended.is_ok(), whole),
            "{script:?} on {}",
            bytes.escape_ascii()
        );
        readable += usize::from(is_read);
    }
    assert!(readable > 1000, "{readable}");
}

#[test]
fn a_case_that_takes_no_text_is_an_error_and_no_endless_loop() {
    let ended = each_case(Layout::until_end(), &mut Scanner::new(b"1"), |_, _| Ok(()));
    assert!(ended.is_err());
    assert!(judge_kit::read(&Scripted(judge_kit::Layout::until_end(), &[]), b"1").is_err());
}

#[test]
fn neither_moves_a_value_into_an_empty_cell() {
    let text = b"a\t\tc\nd\te\t\n";
    assert!(Scanner::new(text).table_section::<char>().is_err());
    assert!(judge_kit::Scanner::new(text).table_section::<char>().is_err());
}

#[test]
fn a_slim_bundle_refuses_what_only_the_binary_decodes() {
    let status = |text: &[u8]| {
        let output = Printer::new(Box::new(std::io::sink()), Style::default());
        input::slim::run(text, output, |input, _| input.line("").map(drop))
    };
    assert_eq!((status(b"a\0"), status(b"\xff\xfea\0")), (0, 1));
}
