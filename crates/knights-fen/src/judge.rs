use std::fmt;

/// Whose format, limit and wording apply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Judge {
    /// UVa 10422 and Kattis.
    #[default]
    Uva,
    /// SCOI2005, which is Luogu P2324.
    Scoi,
}

impl Judge {
    /// The most moves that this judge counts as solvable.
    pub const fn max_moves(self) -> usize {
        match self {
            Self::Uva => 10,
            Self::Scoi => 15,
        }
    }

    pub(crate) const fn max_boards(self) -> usize {
        match self {
            Self::Uva => 13,
            Self::Scoi => 10,
        }
    }

    pub(crate) const fn blank(self) -> u8 {
        match self {
            Self::Uva => b' ',
            Self::Scoi => b'*',
        }
    }
}

/// A board's answer. It displays as the judge's line of output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Answer {
    pub(crate) moves: Option<usize>,
    pub(crate) judge: Judge,
    pub(crate) max_moves: usize,
}

impl Answer {
    /// The fewest moves to the goal, or `None` beyond the limit.
    pub fn moves(self) -> Option<usize> {
        self.moves
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.judge, self.moves) {
            (Judge::Uva, Some(moves)) => write!(f, "Solvable in {moves} move(s)."),
            (Judge::Uva, None) => {
                write!(f, "Unsolvable in less than {} move(s).", self.max_moves as u128 + 1)
            }
            (Judge::Scoi, Some(moves)) => write!(f, "{moves}"),
            (Judge::Scoi, None) => f.write_str("-1"),
        }
    }
}
