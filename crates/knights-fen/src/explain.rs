use std::fmt;

use smallvec::SmallVec;

use crate::{Board, Solver, Square};

/// A jump onto the empty square. It displays as in chess: `Nb2-c4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// Where the knight stood.
    pub from: Square,
    /// The square that was empty.
    pub to: Square,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "N{}-{}", self.from, self.to)
    }
}

/// A shortest way from a board to the goal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    /// Either judge's lines fit without the heap.
    boards: SmallVec<[Board; 16]>,
}

impl Line {
    /// The boards from the first to the goal, both included.
    pub fn boards(&self) -> &[Board] {
        &self.boards
    }

    /// The moves between them. Their number is the answer.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> + '_ {
        self.boards.windows(2).map(|pair| Move { from: pair[1].empty(), to: pair[0].empty() })
    }
}

impl Solver {
    /// A shortest line of moves from `board`, or `None` if there is none within the limit.
    ///
    /// ```
    /// use knights_fen::Solver;
    ///
    /// let line = Solver::new(10).line("1_111/01111/00111/00001/00000".parse()?).unwrap();
    /// assert_eq!(line.moves().map(|jump| jump.to_string()).collect::<Vec<_>>(), ["Nc3-b5"]);
    /// # Ok::<(), knights_fen::BoardError>(())
    /// ```
    ///
    /// # Complexity
    /// At most eight calls of [`distance`](Self::distance) for each move.
    pub fn line(&self, mut board: Board) -> Option<Line> {
        let mut boards = SmallVec::from_slice(&[board]);
        for left in (0..self.distance(board)?).rev() {
            board = board.neighbours().find(|&next| self.distance(next) == Some(left))?;
            boards.push(board);
        }
        Some(Line { boards })
    }
}
