/// The best run that ends at a term either starts there or extends the best run before it.
pub(crate) fn answer(terms: &[i64]) -> i64 {
    let mut ending_here = 0;
    let mut best = i64::MIN;
    for term in terms {
        ending_here = term + ending_here.max(0);
        best = best.max(ending_here);
    }
    best
}
