//! Whole values, read and printed in one call.

use std::{io::BufReader, num::NonZeroU8};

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
fn integers_read_to_the_ends_of_their_types() {
    let text = format!("{} {} {} -0 +7 {}7", u128::MAX, i128::MIN, u64::MAX, "0".repeat(50));
    assert_eq!(scan(&text).read(), Ok((u128::MAX, i128::MIN, u64::MAX, 0u64, 7u8, 7u8)));
    let text = format!("{0},{0}", u128::MAX);
    assert_eq!(scan(&text).read(), Ok([u128::MAX; 2]));
    assert_eq!(scan(&text).read::<[u128; 3]>().unwrap_err().kind(), ErrorKind::UnexpectedEnd);
    for text in ["18446744073709551616", "-1"] {
        assert_eq!(scan(text).read::<u64>().unwrap_err().kind(), ErrorKind::OutOfRange);
    }
}

#[test]
fn points_sizes_and_directions_are_read() {
    let geometry = (Point::new(0, 2), Size::new(3, 4).unwrap(), Xy { x: -5, y: 6 });
    assert_eq!(scan("0 2 3 4 -5 6").read(), Ok(geometry));
    assert_eq!(scan("1 3 2").one_based(), Ok((Point::new(0, 2), 1)));
    assert_eq!(scan("1 0").one_based::<Point>().unwrap_err().column(), 3);
    assert_eq!(scan("^ east DOWN l").read(), Ok(Direction::ALL));
    assert_eq!(scan("upward").read::<Direction>().unwrap_err().found(), "`upward`");
}

#[test]
fn lines_may_be_partial_or_empty() {
    let mut input = scan("3 hello world\n2\r\n\r\n a \n1,\n,\n");
    assert_eq!((input.read(), input.line("a name").unwrap().text()), (Ok(3), Ok("hello world")));
    let count = input.read().unwrap();
    assert_eq!(input.list_with(count, Scanner::line_or_empty), Ok(vec!["", " a "]));
    assert_eq!((input.read(), input.line_or_empty()), (Ok(1), Ok(",")));
    assert!(input.at_end() && input.line_or_empty().is_err() && input.rest_of_line().is_err());
}

#[test]
fn integers_are_found_in_text() {
    assert_eq!(scan("X+94, Y-34: 2-4 --5 a").integers(), Ok(vec![94, -34, 2, 4, -5]));
    assert_eq!(scan("none").integers::<u8>(), Ok(vec![]));
    assert_eq!(scan("v=3,-3").integers::<u32>().unwrap_err().column(), 5);
    assert_eq!(scan("1|2|3").integer_array::<u8, 2>().unwrap_err().found(), "3");
}

#[test]
fn grids_need_no_stated_size() {
    let mut input = scan("#.\n.#\n\n\n0 9\r\n1 2\r\n\r\n10, -2\n3, 4\n\nrest");
    assert_eq!(input.letters_section().unwrap().to_text(), "#.\n.#\n");
    assert_eq!(input.digits_section(), Ok(Grid::from_rows([[0u32, 9], [1, 2]]).unwrap()));
    assert_eq!(input.table_section(), Ok(Grid::from_rows([[10, -2], [3, 4]]).unwrap()));
    assert_eq!(input.until_end(Scanner::rest_of_line), Ok(vec!["rest"]));
    assert_eq!(input.letters_section().unwrap_err().kind(), ErrorKind::UnexpectedEnd);
    assert_eq!(scan("##\n#\n##").letters_section().unwrap_err().line(), 2);
    assert_eq!(scan("1 2\n3\n4 5").table_section::<u8>().unwrap_err().line(), 2);
    assert!(scan("1").until_end(|_| Ok(())).is_err());
}

#[test]
fn a_dash_is_never_dropped_from_a_number() {
    for text in ["v=3,−3".as_bytes(), "–3".as_bytes(), "a —3".as_bytes(), b"v=\x963"] {
        let error = Scanner::new(text).integers::<i32>().unwrap_err();
        assert_eq!(error.expected(), "`-` as the minus sign", "{}", text.escape_ascii());
    }
    assert_eq!(scan("2–4 — 5 é6 Ж7").integers(), Ok(vec![2, 4, 5, 6, 7]));
    assert_eq!(scan("−5").read::<i32>().unwrap_err().hint(), Some("write the minus sign as `-`"));
}

#[test]
fn a_grid_with_no_stated_size_is_refused_if_its_spaces_may_be_cells() {
    for text in ["# ##\n## #", "# #\n# #", " ##\n## ", "##\n ##"] {
        assert_eq!(scan(text).letters_section().unwrap_err().kind(), ErrorKind::Format, "{text}");
    }
    assert_eq!(scan("  #. \n  .#").letters_section().unwrap().to_text(), "#.\n.#\n");
    for text in ["10 11", "1 10", "10,11\n12,13", "1 0\n11", "1,,3\n4,5,", ",2,3\n4,5,"] {
        let error = scan(text).digits_section::<u8>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Format, "{text}");
    }
}

#[test]
fn a_separator_with_two_meanings_is_refused() {
    for text in [
        "1,5;2,5",
        "1,5 2,5",
        "7 2,5",
        "1,000\t2,000",
        "1,234\t5,678",
        "1,000\n2,000",
        "1 000;2 000",
        "1 234\t5 678",
        "1\u{a0}000",
        "1,,3\n4,5,",
        "1; ;3\n4;5;",
        ",2,3\n4,5,",
        "1\t\t3\n4\t5\t",
        "1,234\n5,678",
        "1\u{a0}234",
    ] {
        let errors =
            [scan(text).table_section::<i64>().err(), scan(text).table_section::<f64>().err()];
        assert_eq!(
            errors.map(|error| error.map(|e| e.kind())),
            [Some(ErrorKind::Format); 2],
            "{text}"
        );
    }
    for text in ["3,14", "-0,5", "1,234.5", "1,5e3"] {
        assert_eq!(scan(text).read::<f64>().unwrap_err().found(), format!("`{text}`"));
    }
    assert_eq!(scan("1,,3").list::<u8>(2).unwrap_err().found(), "an empty cell");
}

#[test]
fn where_no_count_decides_a_comma_may_separate_thousands() {
    let numbers = |text| scan(text).until_end(Scanner::read::<i64>).map_err(|error| error.kind());
    assert_eq!(numbers("1,234\n2,345\n"), Err(ErrorKind::Format));
    assert_eq!(numbers("1,234\n2,34\n"), Ok(vec![1, 234, 2, 34]));
    assert_eq!(numbers("1, 234"), Ok(vec![1, 234]));
    assert_eq!(scan("1,234\n").until_end(Scanner::read), Ok(vec![(1, 234)]));
}

#[test]
fn a_line_that_lacks_its_first_cell_is_refused() {
    for text in ["1;\n;2\n3;4", "1,2\n ,4\n5,6"] {
        assert_eq!(scan(text).list::<i64>(4).unwrap_err().found(), "an empty cell", "{text}");
    }
}

#[test]
fn a_separator_with_one_meaning_is_read() {
    let table = Grid::from_rows([[1, 2], [30, 4]]).unwrap();
    for text in ["1,2\n30,4", "1, 2,,\n30, 4,,", ";1;2\n;30;4", "1\t\t2\n30\t4", "1 ; 2\n30 ; 4"] {
        assert_eq!(scan(text).table_section(), Ok(table.clone()), "{text}");
    }
    assert_eq!(
        scan("1.5,2 3, 14\n1,2,3\n4;5").list(9),
        Ok(vec![1.5, 2., 3., 14., 1., 2., 3., 4., 5.])
    );
    assert_eq!(scan("3 1,2,3").read(), Ok([3, 1, 2, 3]));
    assert_eq!(scan("0.5,100\n0.7,200").table_section::<f64>().unwrap().row(1), [0.7, 200.]);
    assert_eq!(scan("a\t5\nя\t7").table_section::<char>().unwrap().row(1), ['я', '7']);
}

#[test]
fn a_spreadsheets_empty_row_parts_sections() {
    for text in ["1,2\n,\n3,4\n,\n", "1;2;\r\n;;\r\n;;\r\n3;4;", "1 2\n, \n\n3 4"] {
        let sections = Ok(vec![vec![1, 2], vec![3, 4]]);
        assert_eq!(scan(text).until_end(|input| input.section(Scanner::read)), sections, "{text}");
        assert_eq!(scan(text).until_end(Scanner::table_section::<u8>).unwrap().len(), 2);
        assert_eq!(scan(text).until_end(Scanner::digits_section::<u8>).unwrap().len(), 2);
        assert_eq!(scan(text).section(Scanner::integers), Ok(vec![vec![1, 2]]));
    }
    assert!(scan(";;\n12").digits_section::<u8>().is_err());
    assert_eq!(scan("a1\n,,\nb2").letters_section().unwrap().height(), 3);
}

#[test]
fn a_real_number_too_large_for_its_type_is_refused() {
    for text in ["1e400", "-1e400", &"9".repeat(400)] {
        assert_eq!(scan(text).read::<f64>().unwrap_err().kind(), ErrorKind::OutOfRange);
    }
    assert_eq!(scan("1e39").read::<f32>().unwrap_err().kind(), ErrorKind::OutOfRange);
    assert_eq!(scan("inf 1e308").read(), Ok((f64::INFINITY, 1e308)));
}

#[test]
fn a_list_reads_from_what_it_prints_as() {
    let ways = vec![Direction::East, Direction::East, Direction::South];
    for text in [&printed(&ways), "R R D", "right >v"] {
        assert_eq!(scan(text).list(3), Ok(ways.clone()));
    }
    assert_eq!(scan("ab\ncd").table(2, 2), Ok(Grid::from_rows([['a', 'b'], ['c', 'd']]).unwrap()));
    assert_eq!(scan(&printed(&[true, false])).read(), Ok([true, false]));
    assert_eq!(scan("abc").list::<char>(2).unwrap_err().kind(), ErrorKind::RowLength);
}

#[test]
fn wrappers_say_how_a_word_is_meant() {
    let words = (Bytes(b"a#".to_vec()), Chars(vec!['é', 'b']), Directions(Direction::ALL.to_vec()));
    assert_eq!(scan("a# éb ^>v<").read(), Ok(words));
    assert_eq!(scan("1 2 10").list(1), Ok(vec![(Usize1(0), Usize1(1), 10)]));
    assert_eq!(scan("7").read(), Ok(Text(NonZeroU8::new(7).unwrap())));
    assert_eq!(scan("0").read::<Text<NonZeroU8>>().unwrap_err().found(), "`0`");
    assert_eq!(printed(&[Text(NonZeroU8::MIN); 2]), "1 1");
}

#[test]
fn talk_reads_any_value_and_repairs_nothing() {
    // A buffer of one byte delivers the lines one at a time, as a pipe may.
    let text = b"1 2\n\n3\n4 \r\n\nlast\n1,2\n0 1\n5";
    for capacity in [1, 100] {
        let mut talk = Talk::new("it", BufReader::with_capacity(capacity, &text[..]));
        assert_eq!(talk.read(), Ok((Point::new(1, 2), [3, 4])));
        assert_eq!(talk.line(), Ok(""));
        assert_eq!(talk.line(), Ok("last"));
        let error = talk.read::<Point>().unwrap_err();
        assert_eq!(error, "it has \"1,2\" where a value of type Point belongs");
        assert!(talk.read::<Usize1>().unwrap_err().starts_with("it has \"0\""));
        assert_eq!(talk.read::<[u8; 3]>().unwrap_err(), "it ends too soon");
    }
    assert!(Talk::new("it", &b"Answer\n5\n"[..]).read::<u8>().is_err());
}

#[test]
fn bytes_are_letters_in_a_grid_a_list_and_an_option() {
    let map = scan("#.#").letters(1, 3).unwrap();
    let all = (&map, map.row(0), map.map(|&cell| Some(cell)), map.get((0, 0)));
    assert_eq!(printed(&all), "#.#\n#.#\n#.#\n#");
    assert_eq!(printed(&Numbers(all)), "35 46 35\n35 46 35\n35 46 35\n35");
    assert_eq!(printed(&(35u8, &35u8)), "35 35");
    assert_eq!(printed(&Separated(Numbers(scan("09").digits::<u8>(1, 2).unwrap()), "")), "09");
}

#[test]
#[should_panic = "to print numbers, write `Numbers(value)`"]
fn control_bytes_are_never_printed() {
    printed(&scan("09").digits::<u8>(1, 2).unwrap());
}

#[test]
fn an_option_or_a_reference_prints_as_its_value() {
    assert_eq!(printed(&(1, Some(vec![2, 3]))), "1\n2 3");
    assert_eq!(printed(&Separated([Some([1, 2]), None, Some([3, 4])], ",")), "1,2\n-1\n3,4");
    assert_eq!(printed(&(&&1, &mut [2, 3], Box::new("a"), vec![&4, &5])), "1\n2 3\na\n4 5");
}

#[test]
fn what_rounds_to_zero_has_no_sign() {
    let all = printed(&[-1e-12, -1e-10, f64::NEG_INFINITY]);
    assert_eq!(all, "0.0000000000 -0.0000000001 -inf");
}

#[test]
fn a_separator_is_for_the_innermost_list() {
    assert_eq!(printed(&Separated(vec![vec![1, 2], vec![3]], ",")), "1,2\n3");
    assert_eq!(printed(&Separated(vec![(1, 2), (3, 4)], "; ")), "1 2; 3 4");
    assert_eq!(printed(&(2, Separated(['a', 'b'], " "))), "2\na b");
    assert_eq!(printed(&Parts(7, vec![Point::new(0, 1), Point::new(2, 3)])), "7\n0 1\n2 3");
    assert_eq!(printed(&(Xy { x: -1, y: 2 }, Direction::ALL)), "-1 2\nURDL");
}

/// The test is that these compile.
fn _solve_takes_its_case_in_any_form() {
    fn terms(input: &mut Scanner) -> Parsed<Vec<u32>> {
        input.list(2)
    }
    fn greatest<T: Ord + Copy>(terms: &[T]) -> Option<T> {
        terms.iter().max().copied()
    }
    fn total(terms: impl AsRef<[u32]>) -> u32 {
        terms.as_ref().iter().sum()
    }
    let _ = solution!(terms, |terms: Vec<u32>| terms);
    let _ = solution!(terms, |terms: &mut [u32]| terms.len());
    let _ = solution!(terms, Vec::len);
    let _ = solution!(terms, greatest);
    let _ = solution!(terms, total);
    let _ = solution!(terms, |_| 0);
    let _ = solution!(|input| input.read(), |&(a, b): &(i64, i64)| a + b);
    let _ = solution!(|input| input.read(), |(a, b): (i64, i64)| a + b);
    let _ = solution!(|input| input.read::<String>(), str::len);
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
        printed(&Numbers(vec![1u8, 2])),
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
