use judge_kit::prelude::*;

use crate::{BLUE, RED, reference::chain, solve};

/// Spreads the cells over every second square, so that each row is half a cell further right.
pub(crate) fn sketch(board: &Grid<u8>) -> Sketch {
    let square = |cell: Point| Point::new(cell.row, cell.row + 2 * cell.column);
    let all = |kind| board.find_all(kind).map(square);
    let pale = |colour| Colour::PAPER.mix(colour, 0.45);
    let [reds, blues] = [RED, BLUE].map(|colour| board.find_all(colour).count());
    let mut sketch = Sketch::new(solve(board), Size::of(board.height(), 3 * board.width() - 2))
        .note(format!("{reds} red, {blues} blue; cells touch along rows and diagonals"))
        .cells("empty", '_', Colour::RULE, all(b'.'))
        .cells("red", 'r', pale(Colour::ORANGE), all(RED))
        .cells("blue", 'b', pale(Colour::BLUE), all(BLUE));
    for (colour, fill) in [(RED, Colour::ORANGE), (BLUE, Colour::BLUE)] {
        let Some(stones) = chain(board, colour, None) else { continue };
        let (needed, spare): (Vec<Point>, _) =
            stones.iter().partition(|&&stone| chain(board, colour, Some(stone)).is_none());
        sketch = sketch
            .cells("a chain from side to side", colour.into(), fill, spare.into_iter().map(square))
            .cells("a stone that every chain needs", '*', fill, needed.into_iter().map(square));
    }
    sketch
}
