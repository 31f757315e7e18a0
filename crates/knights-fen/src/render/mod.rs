//! The three forms of `explain`.

mod json;
mod svg;
mod text;

use judge_kit::render::counted;
use knights_fen::{Board, KnightsFen, MAX_DISTANCE, Move};

pub(crate) use self::{json::json, svg::svg, text::text};

/// What to show for a board: a title, a remark, and the boards with the move made from each.
struct Story {
    title: String,
    remark: String,
    steps: Vec<(Board, Option<Move>)>,
}

impl Story {
    fn of(problem: &KnightsFen, board: Board) -> Self {
        let Some(line) = problem.solver().line(board) else {
            let (title, remark) = match board.is_solvable() {
                true => (
                    format!(
                        "More than {} from the goal",
                        counted(problem.solver().max_moves(), "move")
                    ),
                    format!(
                        "Raise the limit to see how: --max-moves {MAX_DISTANCE} is enough for any board."
                    ),
                ),
                false => {
                    ("Unsolvable".to_owned(), "The goal has 12 knights of each colour.".to_owned())
                }
            };
            return Self { title, remark, steps: vec![(board, None)] };
        };
        Self {
            title: format!("Solvable in {}", counted(line.moves().len(), "move")),
            remark: "Each move jumps a knight onto the empty square.".to_owned(),
            steps: line
                .boards()
                .iter()
                .copied()
                .zip(line.moves().map(Some).chain([None]))
                .collect(),
        }
    }

    fn caption(&self, index: usize) -> String {
        match self.steps[index] {
            (_, Some(jump)) => format!("{}. {jump}", index + 1),
            (Board::GOAL, None) => "goal".to_owned(),
            (_, None) => "start".to_owned(),
        }
    }
}
