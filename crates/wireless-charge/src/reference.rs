//! The textbook solver, which the fast one is tested against.

use grid_core::Point;
use itertools::Itertools;

use crate::{Scenario, User};

/// The most power that the two users can gain together, by trying every pair of chargers.
///
/// # Complexity
/// O(moves × chargers²) time.
pub fn most_power(scenario: &Scenario) -> u128 {
    let offers = |point: Point| {
        let chargers = scenario.chargers().iter();
        chargers
            .map(move |charger| if charger.serves(point) { charger.power() } else { 0 })
            .enumerate()
    };
    let best = |(a, b): (Point, Point)| {
        let pairs = offers(a).cartesian_product(offers(b));
        pairs.map(|((i, to_a), (j, to_b))| if i == j { to_a.max(to_b) } else { to_a + to_b }).max()
    };
    scenario
        .positions(User::A)
        .zip(scenario.positions(User::B))
        .filter_map(best)
        .map(u128::from)
        .sum()
}
