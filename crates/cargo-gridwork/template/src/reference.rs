//! A plain solver, which `cargo xtask stress` tests the fast one against.

/// Adds up every run.
pub fn answer(terms: &[i64]) -> i64 {
    let runs = (1..=terms.len()).flat_map(|length| terms.windows(length));
    runs.map(|run| run.iter().sum()).max().unwrap_or(0)
}
