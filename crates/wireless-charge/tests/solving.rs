//! The fast solver against the reference, and schedules against a checker of their own.

use judge_kit::{generate::Choices, testing};
use proptest::{prelude::*, test_runner::RngSeed};
use wireless_charge::{
    Charger, Direction, GENERATOR, MAP, Point, Scenario, ScenarioError, User, WirelessCharge,
    most_power,
};

#[test]
fn a_scenario_is_checked() {
    let east = Some(Direction::East);
    let stay = None;
    let off_at = |user, second| Err(ScenarioError::LeavesMap { user, second });
    assert_eq!(Scenario::new([&[east; 300], &[stay; 300]], vec![]), off_at(User::A, 10));
    assert_eq!(Scenario::new([&[stay; 2], &[stay, east]], vec![]), off_at(User::B, 2));
    assert_eq!(Scenario::new([&[stay], &[]], vec![]), Err(ScenarioError::UnequalWalks));
    assert_eq!(
        Charger::new(Point::new(0, 10), 1, 1),
        Err(ScenarioError::ChargerOffMap(Point::new(0, 10)))
    );
    assert_eq!(Charger::new(Point::new(0, 0), 1, u64::MAX), Err(ScenarioError::TooPowerful));
}

#[test]
fn the_weakest_of_many_chargers_still_counts_where_it_is_alone() {
    let mut chargers = vec![Charger::new(Point::new(0, 0), 3, 500).unwrap(); 1000];
    chargers.push(Charger::new(Point::new(9, 9), 0, 1).unwrap());
    assert_eq!(most_power(&Scenario::new([&[], &[]], chargers).unwrap()), 501);
}

#[test]
fn damaged_input_never_panics() {
    testing::assert_sound(&WirelessCharge, &GENERATOR);
}

#[test]
fn saved_forms_keep_the_answer() {
    testing::assert_forgiving(&WirelessCharge, &GENERATOR, |text, choices| {
        let gap = choices.one_of(&[" ", "\t", ", ", ";"]);
        let wraps = choices.one_of(&[0, 20]);
        let mut saved = String::new();
        for line in text.lines() {
            let is_moves = line.len() > 30;
            for (index, word) in line.split(' ').enumerate() {
                let before = if is_moves && choices.chance(wraps) { "\n" } else { gap };
                saved.extend([if index == 0 { "" } else { before }, word]);
            }
            saved.push('\n');
        }
        saved
    });
}

/// A scenario, and the moves that it was made from.
#[derive(Clone, Debug)]
struct Sample {
    moves: [Vec<Option<Direction>>; 2],
    scenario: Scenario,
}

/// Scenarios with many ties, odd powers, shared cells, and at times more chargers than ranks.
fn samples() -> impl Strategy<Value = Sample> {
    let charger = (
        0..10usize,
        0..10usize,
        prop_oneof![9 => 0..6u32, 1 => any::<u32>()],
        prop_oneof![0..4u64, 0..=Charger::MAX_POWER],
    );
    let charger = charger.prop_map(|(row, column, range, power)| {
        Charger::new(Point::new(row, column), range, power).unwrap()
    });
    let chargers = prop_oneof![20 => prop::collection::vec(charger.clone(), 0..10), 1 => prop::collection::vec(charger, 250..300)];
    (chargers, 0..80usize, any::<u64>()).prop_map(|(chargers, seconds, seed)| {
        let mut choices = Choices::new(seed, 0);
        let [a, b] = User::BOTH.map(|user| {
            let mut at = user.start();
            let mut step = || {
                let direction = choices.one_of(&Direction::ALL);
                at = MAP.step(at, direction.offset())?;
                Some(direction)
            };
            (0..seconds).map(|_| step()).collect::<Vec<_>>()
        });
        Sample { scenario: Scenario::new([&a, &b], chargers).unwrap(), moves: [a, b] }
    })
}

/// The places from second 0, for as long as they are on the map.
fn follow(start: Point, moves: &[Option<Direction>]) -> Vec<Point> {
    let mut places = vec![start];
    for step in moves {
        let here = places[places.len() - 1];
        let Some(next) = step.map_or(Some(here), |way| MAP.step(here, way.offset())) else { break };
        places.push(next);
    }
    places
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 600, ..Default::default() })]

    #[test]
    #[cfg(feature = "reference")]
    fn the_table_agrees_with_trying_every_pair(Sample { scenario, .. } in samples()) {
        prop_assert_eq!(most_power(&scenario), wireless_charge::reference::most_power(&scenario));
    }

    #[test]
    fn the_order_of_chargers_is_of_no_account(Sample { moves, scenario } in samples()) {
        let reversed = scenario.chargers().iter().rev().copied().collect();
        let backward = Scenario::new([&moves[0], &moves[1]], reversed).unwrap();
        prop_assert_eq!(most_power(&scenario), most_power(&backward));
    }

    #[test]
    fn positions_follow_the_moves(Sample { moves, scenario } in samples()) {
        for (user, moves) in User::BOTH.into_iter().zip(moves) {
            let expected = follow(user.start(), &moves);
            prop_assert_eq!(scenario.positions(user).collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn the_first_step_off_the_map_is_the_one_named(Sample { moves, .. } in samples(), seed in any::<u64>()) {
        let mut choices = Choices::new(seed, 0);
        let [mut a, b] = moves;
        let tail = choices.pick(0..=a.len());
        a[tail..].fill(Some(choices.one_of(&Direction::ALL)));
        let second = follow(User::A.start(), &a).len();
        let expected = (second <= a.len()).then_some(ScenarioError::LeavesMap { user: User::A, second });
        prop_assert_eq!(Scenario::new([&a, &b], vec![]).err(), expected);
    }

    #[test]
    #[cfg(feature = "explain")]
    fn each_charger_taken_is_in_range_and_the_gains_add_up(Sample { scenario, .. } in samples()) {
        let schedule = wireless_charge::Schedule::of(&scenario);
        let mut halves = 0;
        for user in User::BOTH {
            let turns = schedule.seconds().iter().map(|second| (second.turns[user as usize], second));
            prop_assert!(turns.clone().map(|(turn, _)| turn.position).eq(scenario.positions(user)));
            for (turn, second) in turns {
                let power = turn.charger.map_or(0, |index| {
                    let charger = scenario.chargers()[index];
                    let here = turn.position;
                    let distance = charger.position().row.abs_diff(here.row) + charger.position().column.abs_diff(here.column);
                    assert!(distance <= charger.range() as usize);
                    charger.power()
                });
                let takers = second.turns.iter().filter(|other| other.charger == turn.charger).count();
                prop_assert_eq!(turn.halves, 2 * power / takers as u64);
                halves += u128::from(turn.halves);
            }
        }
        prop_assert_eq!((halves / 2, schedule.total()), (most_power(&scenario), most_power(&scenario)));
    }
}
