//! Paints each cell's two strongest chargers into a table, then reads it twice a second.

use std::{array, cmp::Reverse};

use crate::{
    Charger, Scenario, User,
    cell::{self, MAP, STRIDE},
};

/// The rank of no charger. A charger gets a rank only by being first or second on one of the 100
/// cells, so at most 200 do.
const NONE: u8 = u8::MAX;

/// The most power that the two users can gain together.
///
/// # Complexity
/// O(moves + chargers × log chargers) time.
pub fn most_power(scenario: &Scenario) -> u128 {
    let mut table = Table { best: [NONE; 256], runner_up: [NONE; 256], power: [0; 256] };
    let mut chargers = scenario.chargers.clone();
    chargers.sort_unstable_by_key(|charger| Reverse(charger.power));
    let mut rank = 0;
    for charger in &chargers {
        rank += u8::from(table.paint(charger, rank));
    }
    let [a, b] = &scenario.walks;
    let at_start = table.gain(cell::at(User::A.start()), cell::at(User::B.start()));
    a.iter().zip(b).fold(at_start.into(), |total, (&a, &b)| total + u128::from(table.gain(a, b)))
}

/// Ranks by cell and powers by rank. The strongest charger has rank 0.
struct Table {
    best: [u8; 256],
    runner_up: [u8; 256],
    power: [u64; 256],
}

impl Table {
    /// Offers `charger` to every cell in its range, and says whether any cell kept it.
    fn paint(&mut self, charger: &Charger, rank: u8) -> bool {
        self.power[usize::from(rank)] = charger.power;
        let range = charger.range.min(u8::MAX.into()) as u8;
        let across: [u8; STRIDE] = array::from_fn(|x| (x as u8).abs_diff(charger.cell & 15));
        let mut kept = [false; STRIDE];
        for y in 1..=MAP.rows() {
            let down = (y as u8).abs_diff(charger.cell >> 4);
            for x in 0..STRIDE {
                let (best, runner_up) =
                    (&mut self.best[y * STRIDE + x], &mut self.runner_up[y * STRIDE + x]);
                let offer = if across[x] + down <= range { rank } else { NONE };
                kept[x] |= offer < *runner_up;
                *runner_up = offer.max(*best).min(*runner_up);
                *best = offer.min(*best);
            }
        }
        kept[1..=MAP.columns()] != [false; MAP.columns()]
    }

    #[inline]
    fn gain(&self, a: u8, b: u8) -> u64 {
        let (a, b) = (usize::from(a), usize::from(b));
        let fallback = self.runner_up[a].min(self.runner_up[b]);
        let other = if self.best[a] == self.best[b] { fallback } else { self.best[b] };
        self.power[usize::from(self.best[a])] + self.power[usize::from(other)]
    }
}
