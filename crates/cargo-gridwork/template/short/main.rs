use judge_kit::prelude::*;

fn read(input: &mut Scanner) -> Parsed<(i64, i64)> {
    input.read()
}

fn solve(&(a, b): &(i64, i64)) -> i64 {
    a + b
}

fn main() {
    solution!(read, solve).run()
}
