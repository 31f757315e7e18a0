//! Whole values, read and printed in one call.

use judge_kit::{ErrorKind, Problem, prelude::*, validate};

fn scan(text: &str) -> Scanner<'_> {
    Scanner::new(text.as_bytes())
}

#[test]
fn each_type_reads_its_own_words() {
    let text = "-7 2.5 R north\r\n1, 2\n3";
    assert_eq!(scan(text).read(), Ok((-7i8, 2.5, 'R', "north".to_owned(), [1u64, 2, 3])));
    assert_eq!(scan("1 a\n2 b\n").list(2), Ok(vec![(1, 'a'), (2, 'b')]));
    assert_eq!(scan("1 256").read::<[u8; 2]>().unwrap_err().kind(), ErrorKind::OutOfRange);
    assert_eq!(scan("ab").read::<char>().unwrap_err().kind(), ErrorKind::Format);
}

#[test]
fn grids_are_read_by_the_row() {
    assert_eq!(scan("a,\r\n\r\n# ;").letters(2, 2).unwrap().to_text(), "a,\n#;\n");
    assert_eq!(scan("X.\n").letters_of(1, 2, b"x.").unwrap().to_text(), "x.\n");
    let digits = Bound::new("a digit", 1, 9);
    let table = Grid::from_rows([[1, 2], [3, 4]]).unwrap();
    assert_eq!(scan("1 2\n3 4").table(2, 2), Ok(table.clone()));
    assert_eq!(scan("1 2\n3 4\n").table_of(2, 2, &digits), Ok(table));
    assert_eq!(scan("1 0\n").table_of(1, 2, &digits).unwrap_err().kind(), ErrorKind::OutOfRange);
    // A short row would shift every later one.
    insta::assert_snapshot!(scan("1\n2 3\n4 5\n").table::<u8>(2, 2).unwrap_err(), @r"
    1:1: error: expected 2 values in row 1, found 1
        1
        ^
    ");
    insta::assert_snapshot!(scan("aé\n").letters(1, 2).unwrap_err(), @r"
    1:2: error: expected a visible ASCII character in row 1 of 1, found `é`
        aé
         ^
    ");
}

#[test]
fn a_header_alone_costs_nothing() {
    assert_eq!(scan("1").list::<u64>(usize::MAX).unwrap_err().kind(), ErrorKind::UnexpectedEnd);
    assert_eq!(scan("").table::<u64>(40_000, 40_000).unwrap_err().kind(), ErrorKind::UnexpectedEnd);
    assert_eq!(scan("").letters(usize::MAX, 2).unwrap_err().kind(), ErrorKind::Rule);
    assert_eq!(scan("").letters(2_000_000_000, 0).unwrap().size().rows(), 2_000_000_000);
}

#[test]
fn validation_lets_unbounded_values_break_lines_and_nothing_more() {
    struct Terms;
    impl Problem for Terms {
        type Case = Vec<i32>;
        type Answer = usize;

        fn parse(&self, input: &mut Scanner<'_>) -> Parsed<Vec<i32>> {
            let count = input.read()?;
            input.list(count)
        }

        fn solve(&self, terms: &Vec<i32>) -> usize {
            terms.len()
        }
    }
    let is_valid = |case: &str| validate(&Terms, format!("1\n{case}").as_bytes()).is_ok();
    assert!(["2\n1 2\n", "2 1 2\n", "2\n1\n2\n"].into_iter().all(is_valid));
    assert!(
        !["2\n\n1 2\n", "2\n1  2\n", "2 \n1 2\n", "2\n1 2", "2\r\n1 2\n"].into_iter().any(is_valid)
    );
}

#[test]
fn answers_print_as_judges_write_them() {
    assert_eq!(printed(&-0.0), "0.0000000000");
    let letters: Grid<u8> = "#.\n.#".parse().unwrap();
    let all = [
        printed(&vec![1u8, 2]),
        printed(&vec!['a', 'b']),
        printed(&vec!["one", "two"]),
        printed(&vec![true, false]),
        printed(&vec![Some(0.5), None]),
        printed(&vec![vec![1, 2], vec![3]]),
        printed(&(1, "of", 2)),
        printed(&(true, 2, vec!['L', 'U'])),
        printed(&letters),
        printed(&letters.map(|&cell| u32::from(cell))),
    ];
    insta::assert_snapshot!(all.join("\n~\n"), @r"
    1 2
    ~
    ab
    ~
    one
    two
    ~
    YES
    NO
    ~
    0.5000000000 -1
    ~
    1 2
    3
    ~
    1 of 2
    ~
    YES
    2
    LU
    ~
    #.
    .#
    ~
    35 46
    46 35
    ");
}
