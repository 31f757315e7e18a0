use judge_kit::render::Json;
use knights_fen::{Board, KnightsFen, Line, Move};

#[derive(serde::Serialize)]
struct Jump {
    from: String,
    to: String,
}

pub(crate) fn json(problem: &KnightsFen, board: &Board) -> Json {
    let line = problem.solver().line(*board);
    let jump = |Move { from, to }: Move| Jump { from: from.to_string(), to: to.to_string() };
    let moves: Vec<Jump> = line.iter().flat_map(Line::moves).map(jump).collect();
    Json::new(line.map(|_| moves.len()), "moves", moves)
}
