use judge_kit::prelude::*;

use crate::{Caves, HEADROOM, HEIGHT, Room, SIDE, START};

/// The start must have headroom above it.
const HIGHEST_WATER: u16 = HEIGHT.max() - HEADROOM;

/// Heights are often multiples of 10 or close together, so that the rules' limits are met exactly.
pub(crate) fn random(choices: &mut Choices) -> String {
    let rows = choices.length(&SIDE);
    let columns = choices.length(&SIDE);
    let unit = choices.one_of(&[10, 1]);
    let top = choices.one_of(&[30, 150, 4000]);
    let height = |choices: &mut Choices| (choices.pick(0..=top / unit) * unit) as u16;
    let mut rooms = choices.grid(rows, columns, |choices| {
        let floor = 10 + height(choices);
        let gap = 40 + height(choices) + height(choices);
        Room { floor, ceiling: HEIGHT.max().min(floor + gap) }
    });
    // A staircase of roomy cells makes sure of a way out.
    let exit = rooms.size().last();
    let mut cell = START;
    while cell != exit {
        let goes_down = cell.column == exit.column || (cell.row < exit.row && choices.chance(50));
        let next = cell + if goes_down { Direction::South } else { Direction::East };
        let needed = rooms[cell].floor.max(rooms[next].floor) + HEADROOM;
        for end in [cell, next] {
            rooms[end].ceiling = rooms[end].ceiling.max(needed);
        }
        cell = next;
    }
    let water = (50 + top as u16 + 2 * height(choices)).min(HIGHEST_WATER);
    rooms[START].ceiling = rooms[START].ceiling.max(water + HEADROOM);
    text(&Caves { water, rooms })
}

/// A late arrival: the whole tide is waited out, and then half the cells are dragged through.
pub(crate) fn snake(choices: &mut Choices) -> String {
    let size = Size::square(choices.full_length(&SIDE).get());
    let exit = size.last();
    let mut rooms = Grid::from_fn(size, |cell| {
        let gap = if cell.row % 4 == 1 { exit.column } else { 0 };
        let is_open = cell.row % 2 == 0 || cell.column == gap || cell == exit;
        Room { floor: 1, ceiling: HEADROOM + u16::from(is_open) }
    });
    rooms[START].ceiling = HEIGHT.max();
    text(&Caves { water: HIGHEST_WATER, rooms })
}

fn text(Caves { water, rooms }: &Caves) -> String {
    let heights = (rooms.map(|room| room.ceiling), rooms.map(|room| room.floor));
    format!("{water} {} {}\n{}", rooms.height(), rooms.width(), printed(&heights))
}
