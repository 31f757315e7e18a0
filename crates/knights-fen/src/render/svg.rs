use judge_kit::render::{Colour, Mark, Picture};
use knights_fen::{Board, Knight, KnightsFen, Move, Square};

use super::Story;

const SQUARE: f64 = 30.0;
const PANEL: (f64, f64) = (5.0 * SQUARE + 30.0, 5.0 * SQUARE + 54.0);

/// A horse's head in a square of 100, since a chess font cannot be counted on.
const HORSE: &str = "M27 86H79C80 58 76 30 52 22L47 11L41 23C34 27 31 33 28 39L17 55C16 62 23 66 28 62\
                     L36 55C41 55 46 53 49 48C49 62 30 68 27 86Z";

pub(crate) fn svg(problem: &KnightsFen, board: &Board) -> Picture {
    let story = Story::of(problem, *board);
    let boards = story.steps.len();
    // Rows as even as they can be, of at most five boards.
    let across = boards.div_ceil(boards.div_ceil(5));
    let size = (across as f64 * PANEL.0 - 14.0, boards.div_ceil(across) as f64 * PANEL.1 - 12.0);
    let mut picture = Picture::new(&story.title, &story.remark, size);
    for (index, &(board, jump)) in story.steps.iter().enumerate() {
        let corner =
            ((index % across) as f64 * PANEL.0 + 14.0, (index / across) as f64 * PANEL.1 + 22.0);
        picture.draw(panel(board, jump, &story.caption(index)).placed(corner, 1.0));
    }
    picture.key(horse(Knight::Black).placed((-2.0, -2.0), 0.2), "black knight (1)");
    picture.key(horse(Knight::White).placed((-2.0, -2.0), 0.2), "white knight (0)");
    picture.key(Mark::swatch(Colour::YELLOW), "empty square");
    if boards > 1 {
        picture.key(arrow((-5.0, 8.0), (18.0, 8.0)), "next move");
    }
    picture
}

fn panel(board: Board, jump: Option<Move>, caption: &str) -> Mark {
    let side = 5.0 * SQUARE;
    let mut marks = vec![Mark::text((side / 2.0, -13.0), 14.0, caption).bold()];
    for square in Square::all() {
        let point = square.point();
        let (x, y) = centre(square);
        let corner = (x - SQUARE / 2.0, y - SQUARE / 2.0);
        let tint = if (point.row + point.column) % 2 == 0 { 0.08 } else { 0.3 };
        let colour =
            board.knight(square).map_or(Colour::YELLOW, |_| Colour::PAPER.mix(Colour::BLUE, tint));
        marks.push(Mark::rect(corner, SQUARE, SQUARE).fill(colour));
        marks.extend(
            board.knight(square).map(|knight| horse(knight).placed(corner, SQUARE / 100.0)),
        );
        let name = square.to_string();
        if point.row == 4 {
            marks.push(Mark::text((x, side + 9.0), 10.0, &name[..1]).fill(Colour::GREY));
        }
        if point.column == 0 {
            marks.push(Mark::text((-8.0, y), 10.0, &name[1..]).fill(Colour::GREY));
        }
    }
    marks.push(Mark::rect((0.0, 0.0), side, side).stroke(Colour::GREY, 1.0));
    if let Some(Move { from, to }) = jump {
        let (x, y) = centre(from);
        let frame = Mark::rect(
            (x - SQUARE / 2.0 + 1.0, y - SQUARE / 2.0 + 1.0),
            SQUARE - 2.0,
            SQUARE - 2.0,
        );
        marks.extend([frame.stroke(Colour::ORANGE, 2.0), arrow(centre(from), centre(to))]);
    }
    Mark::group(marks)
}

fn horse(knight: Knight) -> Mark {
    let coat = if knight == Knight::Black { Colour::INK } else { Colour::PAPER };
    Mark::path(HORSE).fill(coat).stroke(Colour::INK, 4.0)
}

/// An arrow that starts a little after `from`, so as to leave the knight there visible.
fn arrow(from: (f64, f64), to: (f64, f64)) -> Mark {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let length = (dx * dx + dy * dy).sqrt();
    let at = |along: f64, aside: f64| {
        (from.0 + (along * dx - aside * dy) / length, from.1 + (along * dy + aside * dx) / length)
    };
    let tail = length / 5.0;
    let neck = length - 11.0;
    let outline = [
        (tail, 2.5),
        (neck, 2.5),
        (neck, 7.0),
        (length, 0.0),
        (neck, -7.0),
        (neck, -2.5),
        (tail, -2.5),
    ];
    let points = outline.iter().chain(&outline[..1]).map(|&(along, aside)| at(along, aside));
    Mark::line(points).fill(Colour::ORANGE).stroke(Colour::PAPER, 1.0)
}

fn centre(square: Square) -> (f64, f64) {
    let point = square.point();
    ((point.column as f64 + 0.5) * SQUARE, (point.row as f64 + 0.5) * SQUARE)
}
