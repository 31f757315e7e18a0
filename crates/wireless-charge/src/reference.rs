//! The textbook solver, which the fast one is tested against.

use itertools::{Itertools, iproduct};

use crate::{Charger, Scenario, User};

/// The most power that the two users can gain together, by trying every pair of chargers.
///
/// # Complexity
/// O(moves × chargers²) time.
pub fn most_power(scenario: &Scenario) -> u128 {
    let mut total = 0;
    for (a, b) in scenario.positions(User::A).zip(scenario.positions(User::B)) {
        let [at_a, at_b] = [a, b].map(|point| {
            let offer = |charger: &Charger| if charger.serves(point) { charger.power() } else { 0 };
            scenario.chargers().iter().map(offer).enumerate().collect_vec()
        });
        let mut best = 0;
        for (&(i, to_a), &(j, to_b)) in iproduct!(&at_a, &at_b) {
            best = best.max(if i == j { to_a.max(to_b) } else { to_a + to_b });
        }
        total += u128::from(best);
    }
    total
}
