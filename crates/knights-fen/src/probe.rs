//! A depth-first search for a ring. It keeps no visited set, which would have to know depths.
//!
//! Knights leave light and dark squares in turn, so each colour has half of the moves left. Every
//! misplaced knight needs one of its square's colour, and the rest are spare. Lifting a knight that
//! was in place uses up a spare move, and so does setting one down in the wrong place.

use crate::{Board, Square, solve::Ring};

pub(crate) struct Probe<'a> {
    pub(crate) ring: &'a Ring,
    pub(crate) radius: usize,
    pub(crate) steps_left: usize,
}

/// The spare moves from squares of the colour that the next knight lifts off, and lands on.
#[derive(Clone, Copy)]
struct Spare {
    lifting: usize,
    landing: usize,
}

impl Probe<'_> {
    /// Whether `board` reaches the goal in `moves`, which are no fewer than its lower bound.
    /// `None` if the steps run out.
    pub(crate) fn run(&mut self, board: Board, moves: usize) -> Option<bool> {
        let misplaced = board.misplaced_by_colour();
        let colour = board.empty().colour();
        let spare = Spare {
            lifting: moves.div_ceil(2) - misplaced[1 - colour],
            landing: moves / 2 - misplaced[colour],
        };
        self.reaches(board, board.empty(), moves, spare)
    }

    fn reaches(&mut self, board: Board, last: Square, moves: usize, spare: Spare) -> Option<bool> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        if moves == self.radius {
            return Some(self.ring.contains(&board));
        }
        let misplaced = board.misplaced();
        let fitting = board.fitting();
        let mut knights = board.empty().jump_mask() & !last.bit();
        knights &= if spare.lifting == 0 { misplaced } else { u32::MAX };
        knights &= if spare.landing == 0 { fitting } else { u32::MAX };
        while knights != 0 {
            let from = Square(knights.trailing_zeros() as u8);
            knights &= knights - 1;
            // The two colours change roles.
            let spare = Spare {
                lifting: spare.landing - usize::from(fitting & from.bit() == 0),
                landing: spare.lifting - usize::from(misplaced & from.bit() == 0),
            };
            if self.reaches(board.after_jump(from), board.empty(), moves - 1, spare)? {
                return Some(true);
            }
        }
        Some(false)
    }
}
