//! The solver against the reference, and both against a search on plain strings.

use std::collections::HashSet;

use judge_kit::{generate::Choices, testing};
use knights_fen::{
    Board, BoardError, GENERATOR, Judge, KnightsFen, MAX_DISTANCE, Solver, reference,
};

const GOAL: &str = "11111/01111/00_11/00001/00000";

static EXACT: Solver = Solver::new(MAX_DISTANCE);

/// `board` after the knight at byte `from` jumps, if it can.
fn jump(board: &str, from: usize) -> Option<String> {
    let mut squares = board.as_bytes().to_vec();
    let to = board.find('_').unwrap();
    let is_jump = from % 6 < 5 && (from / 6).abs_diff(to / 6) * (from % 6).abs_diff(to % 6) == 2;
    squares.swap(from, to);
    is_jump.then(|| String::from_utf8(squares).unwrap())
}

fn boards(problem: &KnightsFen, shape: &str, count: usize) -> Vec<Board> {
    let shape = GENERATOR.shapes().iter().find(|known| known.name() == shape).unwrap();
    let input = shape.input(problem, Choices::new(1, 30), Some(count));
    judge_kit::read(problem, input.as_bytes()).unwrap().cases
}

#[test]
fn every_board_within_eleven_moves() {
    let mut layer = vec![GOAL.to_owned()];
    let mut seen = HashSet::from([GOAL.to_owned()]);
    let uva = Solver::new(10);
    let scoi = Solver::new(15);
    for (moves, size) in
        [1, 8, 14, 38, 148, 368, 1001, 2440, 6468, 14116, 32825, 64782].into_iter().enumerate()
    {
        if moves > 0 {
            let next =
                layer.iter().flat_map(|board| (0..GOAL.len()).filter_map(|from| jump(board, from)));
            layer = next.filter(|board| seen.insert(board.clone())).collect();
        }
        assert_eq!(layer.len(), size);
        let expected = (moves <= 10).then_some(moves);
        for (index, board) in layer.iter().map(|board| board.parse().unwrap()).enumerate() {
            assert_eq!(
                (uva.distance(board), reference::distance(board, 10)),
                (expected, expected),
                "{board}"
            );
            assert_eq!(scoi.distance(board), Some(moves), "{board}");
            // A solver with no rings yet takes another path to the answer.
            if index % 97 == 0 {
                assert_eq!(Solver::new(10).distance(board), expected, "{board}");
            }
        }
    }
}

#[test]
fn scrambles_agree_with_the_reference() {
    for board in boards(&KnightsFen::default(), "scramble", 300) {
        let expected = reference::distance(board, 16);
        assert_eq!(EXACT.distance(board).filter(|&moves| moves <= 16), expected, "{board}");
    }
}

/// The reference searches every board for this, which takes a few seconds.
#[test]
fn deep_boards_agree_with_the_reference() {
    for (limit, count) in [(0, 100), (18, 100), (25, 100), (MAX_DISTANCE, 3_000)] {
        let solver = Solver::new(limit);
        let problem = KnightsFen::with_max_moves(Judge::Uva, limit);
        for (shape, count) in [("limit", 30), ("shuffled", count), ("deepest", 10)] {
            for board in boards(&problem, shape, count) {
                assert_eq!(solver.distance(board), reference::distance(board, limit), "{board}");
            }
        }
    }
}

#[test]
fn shapes_keep_their_promises() {
    let scoi = KnightsFen::new(Judge::Scoi);
    let distances = |shape| -> HashSet<_> {
        boards(&scoi, shape, 40).into_iter().map(|board| EXACT.distance(board).unwrap()).collect()
    };
    assert_eq!(distances("limit"), HashSet::from([14, 15, 16]));
    let deep = boards(&KnightsFen::with_max_moves(Judge::Uva, 30), "limit", 40);
    assert!(deep.into_iter().all(|board| EXACT.distance(board).unwrap().abs_diff(30) <= 1));
    assert_eq!(distances("deepest"), HashSet::from([MAX_DISTANCE]));
    let corners: HashSet<String> =
        boards(&scoi, "corner", 40).iter().map(|board| board.empty().to_string()).collect();
    assert_eq!(corners, ["a1", "a5", "e1", "e5"].map(String::from).into());
}

#[test]
#[cfg(feature = "explain")]
fn each_move_of_a_line_is_legal_and_the_last_reaches_the_goal() {
    let byte_of = |name: String| {
        usize::from(b'5' - name.as_bytes()[1]) * 6 + usize::from(name.as_bytes()[0] - b'a')
    };
    for board in ["scramble", "shuffled", "deepest"]
        .into_iter()
        .flat_map(|shape| boards(&KnightsFen::default(), shape, 100))
    {
        let line = EXACT.line(board).unwrap();
        let mut text = board.to_string();
        for step in line.moves() {
            assert_eq!(text.find('_'), Some(byte_of(step.to.to_string())));
            text = jump(&text, byte_of(step.from.to_string())).unwrap();
        }
        assert_eq!(
            (text.as_str(), Some(line.moves().len())),
            (GOAL, reference::distance(board, MAX_DISTANCE))
        );
    }
}

#[test]
fn a_board_is_checked() {
    assert_eq!(GOAL.parse(), Ok(Board::GOAL));
    assert_eq!("11111/01111".parse::<Board>(), Err(BoardError::Shape));
    assert_eq!(GOAL.replace('_', "2").parse::<Board>(), Err(BoardError::Symbol('2')));
    assert_eq!(GOAL.replace('_', "0").parse::<Board>(), Err(BoardError::EmptySquares(0)));
    assert_eq!(Board::new([Board::GOAL.empty()], Board::GOAL.empty()), Err(BoardError::Occupied));
    assert_eq!(EXACT.distance(GOAL.replacen('1', "0", 1).parse().unwrap()), None);
}

#[test]
fn the_greatest_limit_does_not_overflow() {
    let unbalanced = b"1\n00000\n00000\n00 00\n00000\n00000\n";
    let output =
        judge_kit::answer(&KnightsFen::with_max_moves(Judge::Uva, usize::MAX), unbalanced).unwrap();
    assert_eq!(output, format!("Unsolvable in less than {} move(s).\n", 1u128 << usize::BITS));
}

#[test]
fn damaged_input_never_panics() {
    testing::assert_sound(&KnightsFen::new(Judge::Uva), &GENERATOR);
    testing::assert_sound(&KnightsFen::new(Judge::Scoi), &GENERATOR);
}

#[test]
fn saved_forms_keep_the_answer() {
    testing::assert_forgiving(&KnightsFen::default(), &GENERATOR, |text, choices| {
        let stripped = text.replace(" \n", choices.one_of(&[" \n", "\n"]));
        stripped.replace(' ', choices.one_of(&[" ", " ", "*", "_", "."]))
    });
}
