use judge_kit::prelude::*;

use crate::pockets;

/// A larger polygon is scaled down.
const MOST_CELLS_A_SIDE: usize = 500;

pub(crate) fn sketch(polygon: &plane::Polygon) -> Sketch {
    let inside = polygon.squares();
    let pockets = pockets(&inside);
    let (rows, columns) = (inside.height() - 1, inside.width() - 1);
    let scale = rows.max(columns).div_ceil(MOST_CELLS_A_SIDE);
    let scaled = |square: Point| Point::new(square.row / scale, square.column / scale);
    let size = Size::of(rows.div_ceil(scale), columns.div_ceil(scale));
    let legend = if scale > 1 { format!("; a cell is {scale}×{scale}") } else { String::new() };
    Sketch::new(format!("Pockets of area {}", pockets.count()), size)
        .note(format!("the polygon's area is {}{legend}", polygon.area()))
        .cells("pocket", 'o', Colour::PAPER.mix(Colour::INK, 0.2), pockets.points().map(scaled))
        .cells("polygon", '#', Colour::INK, inside.points().map(scaled))
}
