use std::cmp::Reverse;

use grid_core::{Grid, Point};
use itertools::Itertools;
use smallvec::SmallVec;

use crate::{Charger, MAP, Scenario, User};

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

impl Second {
    fn new(positions: [Point; 2], taken: [Option<usize>; 2], chargers: &[Charger]) -> Self {
        let turns = [0, 1].map(|user| {
            let power = taken[user].map_or(0, |index| chargers[index].power());
            let halves = if taken[0] == taken[1] { power } else { 2 * power };
            Turn { position: positions[user], charger: taken[user], halves }
        });
        Self { turns, power: (turns[0].halves + turns[1].halves) / 2 }
    }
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
        let mut seconds = Vec::new();
        for (a, b) in scenario.positions(User::A).zip(scenario.positions(User::B)) {
            let choices = options(&strongest[a]).cartesian_product(options(&strongest[b]));
            let tries = choices.map(|taken| Second::new([a, b], taken.into(), chargers));
            seconds.extend(tries.min_by_key(|second| Reverse(second.power)));
        }
        Self { seconds }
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

/// Each of the chargers `in_range`, or no charger if there is none.
fn options(in_range: &[usize]) -> impl Iterator<Item = Option<usize>> + Clone + '_ {
    in_range.iter().copied().map(Some).pad_using(1, |_| None)
}
