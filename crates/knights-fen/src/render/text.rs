use itertools::Itertools;
use judge_kit::render::Ink;
use knights_fen::{Board, Knight, KnightsFen, Move, Square};

use super::Story;

/// A board's width in characters, with the gap after it.
const BOARD_WIDTH: usize = 13;

pub(crate) fn text(problem: &KnightsFen, board: &Board, width: usize) -> String {
    let story = Story::of(problem, *board);
    let mut text = format!("{}\n{}\n", Ink::Strong.paint(&story.title), story.remark);
    let across = (width.saturating_sub(2) / BOARD_WIDTH).max(1);
    for strip in &(0..story.steps.len()).chunks(across) {
        let strip: Vec<usize> = strip.collect();
        let captions =
            strip.iter().map(|&index| format!("{:BOARD_WIDTH$}", story.caption(index))).join("");
        text += &format!("\n   {}\n", captions.trim_end());
        for row in 0..5 {
            let rows = strip.iter().map(|&index| rank(story.steps[index], row)).join("  ");
            text += &format!("{} {}\n", Ink::Faint.paint(5 - row), rows.trim_end());
        }
        text +=
            &format!("   {}\n", Ink::Faint.paint(strip.iter().map(|_| "a b c d e").join("    ")));
    }
    text + "\n1 black   0 white   _ empty   ( ) the knight that moves"
}

/// One row of a board, 11 characters wide.
fn rank((board, jump): (Board, Option<Move>), row: usize) -> String {
    let mut text = String::new();
    let mut gap = ' ';
    for square in Square::all().filter(|square| square.point().row == row) {
        let symbol = board
            .knight(square)
            .map_or('_', |knight| if knight == Knight::Black { '1' } else { '0' });
        let moves = jump.is_some_and(|jump| jump.from == square);
        text.push(if moves { '(' } else { gap });
        text += &match symbol {
            _ if moves => Ink::Orange.paint(symbol),
            '1' => Ink::Blue.paint(symbol),
            _ => symbol.to_string(),
        };
        gap = if moves { ')' } else { ' ' };
    }
    format!("{text}{gap}")
}
