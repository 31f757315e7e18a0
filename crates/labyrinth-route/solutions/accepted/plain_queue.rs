//! A textbook search. It tries the directions in another order, so its routes differ from ours.

use std::{collections::VecDeque, io};

fn main() {
    let text = io::read_to_string(io::stdin()).unwrap();
    let map: Vec<&[u8]> = text.split_whitespace().skip(2).map(str::as_bytes).collect();
    let (rows, columns) = (map.len(), map[0].len());
    let cells = map.concat();
    let start = cells.iter().position(|&cell| cell == b'A').unwrap();
    let mut came_by = vec![None; cells.len()];
    came_by[start] = Some((start, 'A'));
    let mut queue = VecDeque::from([start]);
    while let Some(mut at) = queue.pop_front() {
        if cells[at] == b'B' {
            let mut steps = Vec::new();
            while at != start {
                let (before, letter) = came_by[at].unwrap();
                steps.push(letter);
                at = before;
            }
            return println!("YES\n{}\n{}", steps.len(), steps.iter().rev().collect::<String>());
        }
        let (row, column) = (at / columns, at % columns);
        for (inside, next, letter) in [
            (column > 0, at.wrapping_sub(1), 'L'),
            (row + 1 < rows, at + columns, 'D'),
            (column + 1 < columns, at + 1, 'R'),
            (row > 0, at.wrapping_sub(columns), 'U'),
        ] {
            if inside && cells[next] != b'#' && came_by[next].is_none() {
                came_by[next] = Some((at, letter));
                queue.push_back(next);
            }
        }
    }
    println!("NO");
}
