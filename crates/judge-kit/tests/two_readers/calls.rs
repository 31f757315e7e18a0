//! Every reading call. This file is compiled once for each reader.

use grid_core::{Direction, Point, Size, Xy};

use super::kit::{Bound, Bytes, Directions, Layout, Parsed, Scanner, Text, Usize1};

pub(crate) const LAYOUTS: [Layout; 4] =
    [Layout::single(), Layout::counted(0, 2), Layout::until_end(), Layout::until_line("0 0")];

const SMALL: Bound<i32> = Bound::new("a small number", -99, 99);

type Call = fn(&mut Scanner<'_>) -> Parsed<String>;

macro_rules! calls {
    ($input:ident: $($samples:literal => $value:expr,)*) => {
        &[$(($samples, |$input| Ok(format!("{:?}", $value)))),*]
    };
}

/// Each call, after texts that it can read, with bars between them.
pub(crate) const CALLS: &[(&str, Call)] = calls! { input:
    "0|+5|18446744073709551615" => input.read::<u64>()?,
    "-128|007|-0" => input.read::<i8>()?,
    "170141183460469231731687303715884105728|12345678" => input.read::<u128>()?,
    "1.5|-2e3|.5|inf" => input.read::<f64>()?,
    "word|a,b|é|;" => input.read::<String>()?,
    ",|-|0|à" => input.read::<char>()?,
    "U|west" => input.read::<Direction>()?,
    "RRD|^ up v" => input.list::<Direction>(3)?,
    "a,c|a b\nc" => input.list::<char>(3)?,
    "1 à# >>v 1.5" => input.read::<(Usize1, Bytes, Directions, Text<f32>)>()?,
    "Yes|false" => input.read::<bool>()?,
    "0 0 1 2 -3 4" => input.read::<(Point, Size, Xy)>()?,
    "1 2 3|1\n1\n1" => input.one_based::<(Point, [usize; 1])>()?,
    "1 2|0\n0" => input.list::<u32>(2)?,
    "7|-99" => input.number(&SMALL)?,
    "1 2 3|10 -20\n30" => input.numbers(3, &SMALL)?,
    "10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39"
        => input.numbers(30, &SMALL)?,
    "0.25|1" => input.float(&Bound::new("a share", 0.0, 1.0))?,
    "word|1,2" => input.word("a word")?,
    "ab" => input.take_if(|&two: &[u8; 2]| Some(two)),
    "" => input.end_line()?,
    "|,|a" => input.at_line_end(),
    "|,|a" => input.at_end(),
    "two words|,|; 1| a" => input.line("a line")?.bytes(),
    "a é" => Vec::from_iter(input.line("a line")?.characters().map(|found| found.1)),
    "\n|a b|," => input.line_or_empty()?,
    "\n| a b |," => input.rest_of_line()?,
    "p=0,4 v=3,-3|none" => input.integers::<i32>()?,
    "47-53" => input.integer_array::<u8, 2>()?,
    "a,\n;0|a b\nc d" => input.letters(2, 2)?,
    "x.\n.x" => input.letters_of(2, 2, b"x.")?,
    "x \n  |  \n x" => input.letters_of(2, 2, b"x ")?,
    "" => (input.letters(2, 0)?, input.table::<u8>(0, 2)?),
    "09\n12" => input.digits::<u8>(2, 2)?,
    "1 2\n3 4" => input.table::<u8>(2, 2)?,
    "a ,\n; d" => input.table::<char>(2, 2)?,
    "1 2\n-3 4" => input.table_of(2, 2, &SMALL)?,
    "1\n2 3\n" => input.section(Scanner::read::<u8>)?,
    "a\n,\n" => input.section(Scanner::rest_of_line)?,
    "a\n\n, b" => input.until_end(Scanner::read::<char>)?,
    "#.\n,#\n" => input.letters_section()?,
    "09\n12\n" => input.digits_section::<u8>()?,
    "1 2\n3 4\n" => input.table_section::<u8>()?,
};

/// What the calls give, and where each stops.
pub(crate) fn run(script: &[usize], input: &mut Scanner<'_>) -> Parsed<String> {
    script
        .iter()
        .map(|&call| Ok(format!("{} {:?}; ", CALLS[call].1(input)?, input.here())))
        .collect()
}
