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

use judge_kit::prelude::*;

fn solve(polygon: &plane::Polygon) -> usize {
    pockets(&polygon.squares()).count()
}

fn pockets(inside: &Mask) -> Mask {
    let between = |way: Direction| inside.shadow(way).intersection(&inside.shadow(way.reverse()));
    between(Direction::East).union(&between(Direction::South)).difference(inside)
}

const PAIRS: Bound<usize> = Bound::new("the number of pairs", 1, 1000).relaxed(1, usize::MAX);
const REACH: Bound<usize> = Bound::new("a coordinate's size", 1, 3000);

fn read(input: &mut Scanner) -> Parsed<plane::Polygon> {
    let mut walk = Walk::new();
    for _ in 0..input.number(&PAIRS)? {
        let letters: String = input.read()?;
        let pair = input.last();
        let times: usize = input.read()?;
        if times == 0 || (letters.len() > 32 && input.is_strict()) {
            return Err(pair.refuse("a pair is not 1 to 32 letters, at least once"));
        }
        for _ in 0..times {
            letters
                .bytes()
                .try_for_each(|letter| walk.take(letter))
                .map_err(|why| pair.refuse(why))?;
        }
    }
    if !walk.is_closed() {
        return Err(input.last().refuse("the walk does not come back to the origin"));
    }
    Ok(plane::Polygon::new(walk.corners))
}

/// A walk that is held to the statement's promises, which also bound its length.
struct Walk {
    at: Xy,
    way: Direction,
    has_just_turned: bool,
    corners: Vec<Xy>,
    /// The points stepped on, with the origin in the middle.
    trodden: Mask,
}

impl Walk {
    const MIDDLE: Xy = Xy::new(REACH.max() as i64, REACH.max() as i64);

    fn new() -> Self {
        let trodden = Mask::new(Size::square(2 * REACH.max() + 1));
        let corners = vec![Xy::ZERO];
        Self { at: Xy::ZERO, way: Direction::North, has_just_turned: false, corners, trodden }
    }

    fn take(&mut self, letter: u8) -> Result<(), &'static str> {
        match letter {
            b'F' => {
                let was_closed = self.is_closed();
                self.at += self.way;
                let cell = (self.at + Self::MIDDLE).inside(self.trodden.size());
                if !self.trodden.insert(cell.ok_or("the walk goes beyond ±3000")?) || was_closed {
                    return Err("the walk meets itself before its end");
                }
            }
            b'L' | b'R' if self.has_just_turned => return Err("the walk turns twice in a row"),
            b'L' | b'R' => {
                self.way =
                    if letter == b'L' { self.way.turn_left() } else { self.way.turn_right() };
                self.corners.push(self.at);
            }
            _ => return Err("a letter is not F, L or R"),
        }
        self.has_just_turned = letter != b'F';
        Ok(())
    }

    fn is_closed(&self) -> bool {
        self.at == Xy::ZERO && self.trodden.contains(Point::new(REACH.max(), REACH.max()))
    }
}

fn main() {
    solution!(read, solve)
        .layout(Layout::counted(1, 100))
        .numbered()
        .solve_in_parallel()
        .reference(by_spans)
        .generator(REACH.max(), blot)
        .shape("spiral", spiral)
        .explain(sketch)
        .run()
}

fn sketch(polygon: &plane::Polygon) -> Sketch {
    let inside = polygon.squares();
    let pockets = pockets(&inside);
    let (rows, columns) = (inside.height() - 1, inside.width() - 1);
    let scale = rows.max(columns).div_ceil(500);
    let scaled = |square: Point| Point::new(square.row / scale, square.column / scale);
    let size = Size::of(rows.div_ceil(scale), columns.div_ceil(scale));
    let legend = if scale > 1 { format!("; a cell is {scale}×{scale}") } else { String::new() };
    Sketch::new(format!("Pockets of area {}", pockets.count()), size)
        .note(format!("the polygon's area is {}{legend}", polygon.area()))
        .cells("pocket", 'o', Colour::PAPER.mix(Colour::INK, 0.2), pockets.points().map(scaled))
        .cells("polygon", '#', Colour::INK, inside.points().map(scaled))
}

/// Counts the squares between the outermost sides of their row or column, less the polygon's area.
fn by_spans(polygon: &plane::Polygon) -> usize {
    let (min, max) = (polygon.bounds().min(), polygon.bounds().max());
    let (width, height) = (max.x - min.x, max.y - min.y);
    let mut rows = vec![(width, 0); height as usize];
    let mut columns = vec![(height, 0); width as usize];
    let widen = |spans: &mut [(i64, i64)], from: i64, to: i64, at: i64| {
        for span in &mut spans[from.min(to) as usize..from.max(to) as usize] {
            *span = (span.0.min(at), span.1.max(at));
        }
    };
    let mut area = 0;
    let mut from = Xy::ZERO - min;
    for to in polygon.corners().iter().rev().map(|&corner| corner - min) {
        widen(&mut rows, from.y, to.y, to.x);
        widen(&mut columns, from.x, to.x, to.y);
        area += to.x * (to.y - from.y);
        from = to;
    }
    let mut between = 0;
    for (y, &(left, right)) in (0..).zip(&rows) {
        for (x, &(top, bottom)) in (0..).zip(&columns) {
            between += usize::from((left..right).contains(&x) || (top..bottom).contains(&y));
        }
    }
    between - area.unsigned_abs() as usize
}

/// A blot that grows on a coarse grid, whose rows and columns then get random widths.
fn blot(choices: &mut Choices) -> String {
    let reach = choices.length(&REACH).get();
    let side = reach.min(20);
    let mut cells = vec![Xy::new(side as i64 / 2, side as i64 / 2)];
    // With at most 249 cells it has at most 500 sides, of two pairs each.
    for _ in 0..choices.pick(0..=(4 * side * side).min(1000)) {
        let newer = cells.len() - 1 - choices.pick(0..=cells.len().min(8) - 1);
        let cell = cells[newer] + choices.one_of(&Direction::ALL);
        // A cell that touches the blot in one stretch makes no hole or pinch.
        let near = cell.neighbours8().map(|near| cells.contains(&near));
        let stretches = (0..8).filter(|&at| near[at] && !near[(at + 1) % 8]).count();
        let has_room = cell.inside(Size::square(side)).is_some() && cells.len() < 249;
        if stretches == 1 && has_room && !cells.contains(&cell) {
            cells.push(cell);
        }
    }
    let [xs, ys] = [(); 2].map(|()| {
        let mut lines = vec![0];
        (0..side).for_each(|at| lines.push(lines[at] + choices.pick(1..=reach / side) as i64));
        lines
    });
    let widened = |corner: Xy| Xy::new(xs[corner.x as usize], ys[corner.y as usize]);
    let mut corners: Vec<Xy> = outline(&cells).into_iter().map(widened).collect();
    if choices.chance(50) {
        corners.reverse();
    }
    text(&corners)
}

/// The corners met on the way round `cells`, with those on the right hand.
fn outline(cells: &[Xy]) -> Vec<Xy> {
    let start = cells.iter().copied().min().unwrap_or_default();
    let (mut at, mut way, mut corners) = (start, Xy::from(Direction::East), vec![start]);
    loop {
        at += way;
        if at == start {
            return corners;
        }
        let is_ahead = |hand: Xy| cells.contains(&(at + (way + hand - (1, 1)) / 2));
        way = match (is_ahead(way.turn_left()), is_ahead(way.turn_right())) {
            (false, true) => continue,
            (true, _) => way.turn_left(),
            (false, false) => way.turn_right(),
        };
        corners.push(at);
    }
}

/// A strip that winds out from the origin to all four limits, so that nearly everything is pocket.
fn spiral(choices: &mut Choices) -> String {
    let reach = choices.full_length(&REACH).get() as i64 - 1;
    let gap = (reach / 62).max(2);
    let arms = (4 * (reach / gap)).clamp(1, 248);
    let (mut at, mut way) = (Xy::ZERO, Xy::from(Direction::North));
    let (mut out, mut back) = (vec![at], vec![at + way.turn_left()]);
    for arm in 1..=arms {
        at = at.moved(way, gap * ((arm + 1) / 2));
        out.push(at);
        back.push(at + way.turn_left() + way * i64::from(arm < arms));
        way = way.turn_right();
    }
    out.extend(back.iter().rev());
    text(&out)
}

/// The walk round `corners`, turned so that it sets off north.
fn text(corners: &[Xy]) -> String {
    let mut pairs: Vec<(String, usize)> = Vec::new();
    for at in 0..corners.len() {
        let [from, to, next] = [0, 1, 2].map(|ahead| corners[(at + ahead) % corners.len()]);
        let steps = from.manhattan(to) as usize;
        let turn = if (to - from).cross(next - to) > 0 { "R" } else { "L" };
        if steps > 8 {
            pairs.push(("F".into(), steps - 1));
        }
        let letters = "F".repeat(if steps > 8 { 1 } else { steps }) + turn;
        match pairs.last_mut() {
            Some((last, times)) if *last == letters => *times += 1,
            _ => pairs.push((letters, 1)),
        }
    }
    printed(&(pairs.len(), pairs))
}
