//! Paints each cell's two strongest chargers into a table, then reads it twice a second.

use std::cmp::Reverse;

use grid_core::Grid;

use crate::{
    Charger, Scenario, User,
    cell::{self, MAP, STRIDE},
};

/// The rank of no charger.
const NONE: u8 = u8::MAX;

/// The most power that the two users can gain together.
///
/// # Complexity
/// O(moves + chargers × log chargers) time.
pub fn most_power(scenario: &Scenario) -> u128 {
    let mut table = Table { best: [NONE; 256], runner_up: [NONE; 256], power: [0; 256] };
    for (rank, charger) in (0..NONE).zip(contenders(&scenario.chargers)) {
        table.paint(charger, rank);
    }
    let [a, b] = &scenario.walks;
    let at_start = table.gain(cell::at(User::A.start()), cell::at(User::B.start()));
    a.iter().zip(b).fold(at_start.into(), |total, (&a, &b)| total + u128::from(table.gain(a, b)))
}

/// The chargers from the strongest down, few enough for a rank to fit in a byte.
fn contenders(chargers: &[Charger]) -> Vec<Charger> {
    let mut contenders = chargers.to_vec();
    contenders.sort_unstable_by_key(|charger| Reverse(charger.power));
    if contenders.len() > NONE.into() {
        // At most 200 are first or second on one of the 100 cells.
        let mut places_left = Grid::filled(MAP, 2u8);
        contenders.retain(|charger| {
            let served = MAP.points().filter(|&point| charger.serves(point));
            served.fold(false, |placed, point| {
                let left = places_left[point];
                places_left[point] = left.saturating_sub(1);
                placed || left > 0
            })
        });
    }
    contenders
}

/// Ranks by cell and powers by rank. The strongest charger has rank 0.
struct Table {
    best: [u8; 256],
    runner_up: [u8; 256],
    power: [u64; 256],
}

/// The distances from each line of the map to the others.
static GAPS: [[u8; STRIDE]; STRIDE] = {
    let (mut gaps, mut pair) = ([[0; STRIDE]; STRIDE], 0);
    while pair < STRIDE * STRIDE {
        gaps[pair / STRIDE][pair % STRIDE] = (pair / STRIDE).abs_diff(pair % STRIDE) as u8;
        pair += 1;
    }
    gaps
};

impl Table {
    /// Offers `charger` to every cell in its range. The inner loop is a few vector operations.
    fn paint(&mut self, charger: Charger, rank: u8) {
        self.power[usize::from(rank)] = charger.power;
        let range = charger.range.min(u8::MAX.into()) as u8;
        let (across, down) =
            (GAPS[usize::from(charger.cell & 15)], GAPS[usize::from(charger.cell >> 4)]);
        for (y, down) in (1..).zip(&down[1..=MAP.rows()]) {
            let row = y * STRIDE..(y + 1) * STRIDE;
            for ((best, runner_up), across) in
                self.best[row.clone()].iter_mut().zip(&mut self.runner_up[row]).zip(across)
            {
                let offer = if across + down <= range { rank } else { NONE };
                *runner_up = offer.max(*best).min(*runner_up);
                *best = offer.min(*best);
            }
        }
    }

    #[inline]
    fn gain(&self, a: u8, b: u8) -> u64 {
        let (a, b) = (usize::from(a), usize::from(b));
        let fallback = self.runner_up[a].min(self.runner_up[b]);
        let other = if self.best[a] == self.best[b] { fallback } else { self.best[b] };
        self.power[usize::from(self.best[a])] + self.power[usize::from(other)]
    }
}
