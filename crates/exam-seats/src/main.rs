//! "No Cheating", Code Jam 2008, round 3.
//!
//! Each of up to 20 cases is a line `M N` (1 to 80 each) and `M` rows of seats (`.`) and broken
//! seats (`x`). A student sees the seats to the left, the right, the upper left and the upper right.
//! Print the most students who can sit so that nobody sees another.
//!
//! Two seats that clash are in an even column and an odd one. In such a graph the fewest seats to
//! leave empty are as many as the pairs in a largest matching, by Kőnig's theorem. The matching is
//! a flow, which ac-library-rs finds.

use ac_library::MfGraph;
use judge_kit::prelude::*;

fn solve(room: &Grid<u8>) -> usize {
    let number = |seat: Point| seat.row * room.width() + seat.column;
    let (source, sink) = (room.size().area(), room.size().area() + 1);
    let mut network = MfGraph::<usize>::new(sink + 1);
    for seat in room.find_all(b'.') {
        if seat.column % 2 == 1 {
            network.add_edge(number(seat), sink, 1);
            continue;
        }
        network.add_edge(source, number(seat), 1);
        for other in clashes(room, seat) {
            network.add_edge(number(seat), number(other), 1);
        }
    }
    room.find_all(b'.').count() - network.flow(source, sink)
}

/// The seats that `seat` sees, or is seen from.
fn clashes(room: &Grid<u8>, seat: Point) -> impl Iterator<Item = Point> + '_ {
    room.neighbours8(seat).filter(move |&other| other.column != seat.column && room[other] == b'.')
}

const SIDE: Bound<usize> = Bound::new("a side of the room", 1, 80).relaxed(1, 1000);

fn read(input: &mut Scanner) -> Parsed<Grid<u8>> {
    let (rows, columns) = (input.number(&SIDE)?, input.number(&SIDE)?);
    input.letters_of(rows, columns, b".x")
}

fn main() {
    solution!(read, solve)
        .layout(Layout::counted(1, 20))
        .numbered()
        .read_in_parallel()
        .reference(|room| if room.width() <= 10 { row_by_row(room) } else { by_pairing(room) })
        .generator(SIDE.max(), random)
        .shape("tangled", |choices| largest(choices, 35))
        .shape("unbroken", |choices| largest(choices, 0))
        .run()
}

/// Tries every seating of a row behind every seating of the last, which needs no theorem.
fn row_by_row(room: &Grid<u8>) -> usize {
    let sees = |one: usize, other: usize| one & ((other << 1) | (other >> 1)) != 0;
    let mut best = vec![(0, 0)];
    for row in room.rows() {
        let broken = row.iter().fold(0, |bits, &seat| 2 * bits + usize::from(seat == b'x'));
        let seatings =
            (0..1 << row.len()).filter(|&taken| taken & broken == 0 && !sees(taken, taken));
        let most = |taken: usize| {
            let before = best.iter().filter(|(last, _)| !sees(taken, *last));
            Some((taken, before.map(|(_, count)| count).max()? + taken.count_ones() as usize))
        };
        best = seatings.filter_map(most).collect();
    }
    best.iter().map(|&(_, count)| count).max().unwrap_or(0)
}

/// Finds the matching by Kuhn's method: each seat takes a partner, if that one's can take another.
fn by_pairing(room: &Grid<u8>) -> usize {
    fn pair(
        room: &Grid<u8>,
        seat: Point,
        partners: &mut Grid<Option<Point>>,
        asked: &mut Mask,
    ) -> bool {
        let free = clashes(room, seat).find(|&other| partners[other].is_none());
        let found = free.or_else(|| {
            clashes(room, seat).find(|&other| {
                asked.insert(other)
                    && partners[other].is_some_and(|old| pair(room, old, partners, asked))
            })
        });
        found.map(|other| partners[other] = Some(seat)).is_some()
    }

    let mut partners = room.map(|_| None);
    let is_paired = |&seat: &Point| {
        seat.column % 2 == 0 && pair(room, seat, &mut partners, &mut Mask::new(room.size()))
    };
    room.find_all(b'.').count() - room.find_all(b'.').filter(is_paired).count()
}

fn random(choices: &mut Choices) -> String {
    let (rows, columns) = (choices.length(&SIDE), choices.length(&SIDE));
    let percent = choices.one_of(&[30, 5, 15, 50, 80]);
    text(&choices.grid(rows, columns, |choices| choices.chance(percent)))
}

fn largest(choices: &mut Choices, percent: usize) -> String {
    let (rows, columns) = (choices.full_length(&SIDE), choices.full_length(&SIDE));
    text(&choices.grid(rows, columns, |choices| choices.chance(percent)))
}

fn text(is_broken: &Grid<bool>) -> String {
    let room = is_broken.map(|&broken| if broken { 'x' } else { '.' });
    format!("{} {}\n{room}", room.height(), room.width())
}
