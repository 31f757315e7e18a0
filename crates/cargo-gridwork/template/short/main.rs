use judge_kit::prelude::*;

fn solve(input: &mut Scanner) -> Parsed<i64> {
    let (a, b): (i64, i64) = input.read()?;
    Ok(a + b)
}

fn main() {
    solution!(solve).run()
}
