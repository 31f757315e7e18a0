//! "EZ-Sokoban", Code Jam 2009, round 3.
//!
//! Each of up to 50 cases is a line `R C` (1 to 12 each) and `R` rows of floor (`.`), walls (`#`),
//! goals (`x`), boxes (`o`) and boxes on goals (`w`). There are 1 to 5 boxes, joined edge to edge,
//! and as many goals, also joined. A push moves a box one cell, and needs free floor before and
//! behind it. If it parts the boxes, the next push must join them again. Print the fewest pushes
//! that cover every goal, or `-1`.
//!
//! Boxes that stay together fit in one word of bits that moves with them, so shifts find their
//! pushes and test whether they are joined. The search pushes from the start and pulls from the
//! goals, and ends when the two meet or either is stuck.

use judge_kit::prelude::*;

const SIDE: Bound<usize> = Bound::new("a side of the board", 1, 12);
const MOST_BOXES: usize = 5;
/// Cells are numbered in rows of this length, so that a wall stands between one row and the next.
const ROW: i32 = 13;
/// The bit of the first box, which leaves two rows of room above it.
const FIRST: i32 = 2 * ROW;

/// Some cells, seen from the first of them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cells {
    first: i32,
    bits: u128,
}

fn number(cell: Point) -> i32 {
    cell.row as i32 * ROW + cell.column as i32
}

fn shift(bits: u128, by: i32) -> u128 {
    if by < 0 { bits >> -by } else { bits << by }
}

/// The cells that hold one of `symbols`, as far as they can be seen from the cell numbered `first`.
fn seen_from(board: &Grid<u8>, symbols: &[u8], first: i32) -> Cells {
    let cells = board.positions(|cell| symbols.contains(cell));
    let bits = cells.filter_map(|cell| 1_u128.checked_shl((number(cell) - first + FIRST) as u32));
    Cells { first, bits: bits.sum() }
}

fn cells_of(board: &Grid<u8>, symbols: &[u8]) -> Cells {
    seen_from(board, symbols, board.position(|cell| symbols.contains(cell)).map_or(0, number))
}

/// The bits that are joined to the lowest.
fn joined(bits: u128) -> u128 {
    let mut reached = bits & bits.wrapping_neg();
    for _ in 1..MOST_BOXES {
        reached |= bits & ((reached << 1) | (reached >> 1) | (reached << ROW) | (reached >> ROW));
    }
    reached
}

fn read(input: &mut Scanner) -> Parsed<Grid<u8>> {
    let rows = input.number(&SIDE)?;
    let header = input.last();
    let columns = input.number(&SIDE)?;
    let board = input.letters_of(rows, columns, b".#xow")?;
    let [boxes, goals] = [b"ow", b"xw"].map(|kind| board.mask(|cell| kind.contains(cell)));
    let count = boxes.count();
    if count != goals.count() {
        let counts = format!("{count} and {}", goals.count());
        return Err(header.refuse(format!("the numbers of boxes and goals differ: {counts}")));
    }
    if !(1..=MOST_BOXES).contains(&count) {
        return Err(header.refuse(format!("the board has {count} boxes, not 1 to {MOST_BOXES}")));
    }
    for (name, symbols) in [("boxes", b"ow"), ("goals", b"xw")] {
        if joined(cells_of(&board, symbols).bits).count_ones() as usize != count {
            return Err(header.refuse(format!("the {name} are not joined edge to edge")));
        }
    }
    Ok(board)
}

fn solve(board: &Grid<u8>) -> Option<usize> {
    let firsts = 0..=number(board.size().last());
    let floors: Vec<u128> = firsts.map(|first| seen_from(board, b".xow", first).bits).collect();
    // The keeper stands `keeper` steps along the box's way: behind it to push, beyond it to pull.
    let moves = |Cells { first, bits }, keeper: i32, next: &mut search::Steps<Hashed<Cells>>| {
        let free = floors[first as usize] & !bits;
        let may_part = joined(bits) == bits;
        for step in [-ROW, -1, 1, ROW] {
            let mut movable = bits & shift(free, -step) & shift(free, -step * keeper);
            while movable != 0 {
                let moved = movable & movable.wrapping_neg();
                movable ^= moved;
                let after = bits ^ moved ^ shift(moved, step);
                if may_part || joined(after) == after {
                    let slip = after.trailing_zeros() as i32 - FIRST;
                    next.push(Cells { first: first + slip, bits: shift(after, -slip) });
                }
            }
        }
    };
    let route = search::bidirectional_bfs(
        Hashed::new(),
        [cells_of(board, b"ow")],
        |boxes, next| moves(boxes, -1, next),
        |boxes, next| moves(boxes, 2, next),
        [cells_of(board, b"xw")],
    );
    Some(route?.cost)
}

fn main() {
    solution!(read, solve)
        .layout(Layout::counted(1, 50))
        .numbered()
        .solve_in_parallel()
        .reference(by_lists)
        .generator(SIDE.max(), random)
        .shape("open", |choices| far_apart(choices, 0))
        .shape("cluttered", |choices| far_apart(choices, 8))
        .run()
}

/// Pushes only, a layer at a time, on sorted lists of boxes.
fn by_lists(board: &Grid<u8>) -> Option<usize> {
    use itertools::{Itertools, iproduct};
    type Boxes = smallvec::SmallVec<[Point; MOST_BOXES]>;

    let are_joined = |boxes: &Boxes| {
        let mut groups = [0, 1, 2, 3, 4];
        for (a, b) in (0..boxes.len()).tuple_combinations() {
            if boxes[a].manhattan(boxes[b]) == 1 {
                groups = groups.map(|group| if group == groups[a] { groups[b] } else { group });
            }
        }
        groups[..boxes.len()].iter().all_equal()
    };
    let goals: Boxes = board.positions(|cell| b"xw".contains(cell)).collect();
    let mut layer: Vec<Boxes> = vec![board.positions(|cell| b"ow".contains(cell)).collect()];
    let mut seen = std::collections::HashSet::new();
    let mut pushes = 0;
    while !layer.is_empty() && !layer.contains(&goals) {
        for boxes in std::mem::take(&mut layer) {
            let is_free = |cell: &Point| board[*cell] != b'#' && !boxes.contains(cell);
            let may_part = are_joined(&boxes);
            for (index, way) in iproduct!(0..boxes.len(), Direction::ALL) {
                let ends = [way, way.reverse()].map(|way| board.step(boxes[index], way));
                let [Some(to), Some(_)] = ends.map(|end| end.filter(is_free)) else { continue };
                let mut after = boxes.clone();
                after[index] = to;
                after.sort_unstable();
                if (may_part || are_joined(&after)) && seen.insert(after.clone()) {
                    layer.push(after);
                }
            }
        }
        pushes += 1;
    }
    layer.contains(&goals).then_some(pushes)
}

fn random(choices: &mut Choices) -> String {
    let rows = choices.length(&SIDE);
    let columns = choices.length(&SIDE);
    let percent = choices.one_of(&[0, 5, 15]);
    let walls = choices.grid(rows, columns, |choices| choices.chance(percent));
    let count = choices.pick(1..=MOST_BOXES);
    let seeds = [(); 2].map(|()| Point::new(choices.index(rows), choices.index(columns)));
    text(choices, &walls, count, seeds)
}

/// All five boxes, with their goals near the far corner.
fn far_apart(choices: &mut Choices, percent: usize) -> String {
    let rows = choices.full_length(&SIDE);
    let columns = choices.full_length(&SIDE);
    let walls = choices.grid(rows, columns, |choices| choices.chance(percent));
    let exit = walls.size().last();
    let seeds = [1, 5].map(|fifths| Point::new(exit.row * fifths / 5, exit.column * fifths / 5));
    text(choices, &walls, MOST_BOXES, seeds)
}

/// Grows the boxes from one seed and the goals from the other, over any walls in their way.
fn text(choices: &mut Choices, walls: &Grid<bool>, count: usize, seeds: [Point; 2]) -> String {
    let size = walls.size();
    let [boxes, goals] = seeds.map(|seed| {
        let mut cells = Mask::from_points(size, [seed]);
        for _ in 1..count.min(size.area()) {
            let rim = cells.grown(Connectivity::Four).difference(&cells);
            cells.insert(choices.one_of(&rim.points().collect::<Vec<_>>()));
        }
        cells
    });
    let board = Grid::from_fn(size, |cell| match (boxes.contains(cell), goals.contains(cell)) {
        (true, true) => 'w',
        (true, false) => 'o',
        (false, true) => 'x',
        (false, false) if walls[cell] => '#',
        (false, false) => '.',
    });
    format!("{} {}\n{board}", size.rows(), size.columns())
}
