//! "How Big Are the Pockets?", Code Jam 2008, round 3.
//!
//! Each of up to 100 cases is a walk: a count `L` (1 to 1000), and over any lines `L` pairs `S T`,
//! which mean the 1 to 32 letters `S`, `T` times. `F` is a step forward, and `L` and `R` are turns,
//! never two in a row. The walk starts at the origin facing north, stays within ±3000, and meets
//! itself only when it ends at the origin. A point outside that polygon is in a pocket if there is
//! boundary both east and west of it, or both north and south. Print the area of the pockets.
//!
//! A square outside has boundary to its west just when it has a square of the polygon there. So
//! light the polygon from each side: the pockets are where two opposite shadows overlap. Masks cast
//! them 64 squares at a time.

mod explain;
mod generate;
mod parse;
mod reference;

use judge_kit::prelude::*;

fn solve(polygon: &plane::Polygon) -> usize {
    pockets(&polygon.squares()).count()
}

fn pockets(inside: &Mask) -> Mask {
    let between = |way: Direction| inside.shadow(way).intersection(&inside.shadow(way.reverse()));
    between(Direction::East).union(&between(Direction::South)).difference(inside)
}

fn main() {
    solution!(parse::read, solve)
        .layout(Layout::counted(1, 100))
        .numbered()
        .solve_in_parallel()
        .reference(reference::by_spans)
        .generator(parse::REACH.max(), generate::blot)
        .shape("spiral", generate::spiral)
        .explain(explain::sketch)
        .run()
}
