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
            return Self::without_line(board, problem.solver().max_moves());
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

    fn without_line(board: Board, max_moves: usize) -> Self {
        let steps = vec![(board, None)];
        if !board.is_solvable() {
            let remark = "The goal has 12 knights of each colour.".to_owned();
            return Self { title: "Unsolvable".to_owned(), remark, steps };
        }
        Self {
            title: format!("More than {} from the goal", counted(max_moves, "move")),
            remark: format!(
                "Raise the limit to see how: --max-moves {MAX_DISTANCE} is enough for any board."
            ),
            steps,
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
