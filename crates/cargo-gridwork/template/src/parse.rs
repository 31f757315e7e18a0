use judge_kit::{Bound, InputError, Scanner};

pub(crate) const LENGTH: Bound<usize> = Bound::new("the number of terms", 1, 100);
pub(crate) const TERM: Bound<i64> = Bound::new("a term", -1000, 1000);

pub(crate) fn case(input: &mut Scanner<'_>) -> Result<Vec<i64>, InputError> {
    let length = input.number(&LENGTH)?;
    input.end_line()?;
    input.numbers(length, &TERM)
}
