use std::cmp::Reverse;

use grid_core::{Grid, Point};
use itertools::Itertools;
use smallvec::SmallVec;

use crate::{MAP, Scenario, User};

/// Which charger each user takes in each second, to gain the most together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schedule {
    seconds: Vec<Second>,
}

/// One second of a [`Schedule`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Second {
    /// What A and B do.
    pub turns: [Turn; 2],
    /// What they gain together.
    pub power: u64,
}

/// What one user does in one second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Turn {
    /// Where the user stands.
    pub position: Point,
    /// The index in [`Scenario::chargers`] of the charger taken, or `None` out of range.
    pub charger: Option<usize>,
    /// Twice the user's gain, since half of an odd power is not whole.
    pub halves: u64,
}

impl Schedule {
    /// Finds a best schedule in O(moves + chargers × log chargers) time.
    ///
    /// ```
    /// use wireless_charge::{Charger, Point, Scenario, Schedule};
    ///
    /// // Nobody moves, and one charger reaches both corners.
    /// let scenario = Scenario::new([&[], &[]], vec![Charger::new(Point::new(4, 4), 10, 60)?])?;
    /// let second = Schedule::of(&scenario).seconds()[0];
    /// assert_eq!((second.turns.map(|turn| turn.charger), second.power), ([Some(0); 2], 60));
    /// # Ok::<(), wireless_charge::ScenarioError>(())
    /// ```
    pub fn of(scenario: &Scenario) -> Self {
        let chargers = scenario.chargers();
        let mut strongest = Grid::filled(MAP, SmallVec::<[usize; 2]>::new());
        for index in (0..chargers.len()).sorted_by_key(|&index| Reverse(chargers[index].power())) {
            for point in MAP.points().filter(|&point| chargers[index].serves(point)) {
                if strongest[point].len() < 2 {
                    strongest[point].push(index);
                }
            }
        }
        let options = |point: Point| {
            let in_range = &strongest[point];
            (0..in_range.len().max(1)).map(move |rank| (point, in_range.get(rank).copied()))
        };
        let second = |(a, b): ((Point, Option<usize>), (Point, Option<usize>))| {
            let turns = [a, b].map(|(position, charger)| {
                let power = charger.map_or(0, |index| chargers[index].power());
                Turn { position, charger, halves: if a.1 == b.1 { power } else { 2 * power } }
            });
            Second { turns, power: (turns[0].halves + turns[1].halves) / 2 }
        };
        let best = |(a, b): (Point, Point)| {
            options(a).cartesian_product(options(b)).map(second).min_by_key(|s| Reverse(s.power))
        };
        let positions = scenario.positions(User::A).zip(scenario.positions(User::B));
        Self { seconds: positions.filter_map(best).collect() }
    }

    /// The seconds, from second 0.
    pub fn seconds(&self) -> &[Second] {
        &self.seconds
    }

    /// What the two gain in all: the answer.
    pub fn total(&self) -> u128 {
        self.seconds.iter().map(|second| u128::from(second.power)).sum()
    }
}
