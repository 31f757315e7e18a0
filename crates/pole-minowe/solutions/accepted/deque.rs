//! The textbook 0-1 BFS.

fn fewest_mines(field: &[u8], columns: usize, start: usize, goal: usize) -> u32 {
    let mut mines = vec![u32::MAX; field.len()];
    let mut deque = std::collections::VecDeque::from([start]);
    mines[start] = 0;
    while let Some(cell) = deque.pop_front() {
        for next in around(cell, columns, field.len()) {
            let cost = mines[cell] + u32::from(field[next] == b'x');
            if cost < mines[next] {
                mines[next] = cost;
                if field[next] == b'x' { deque.push_back(next) } else { deque.push_front(next) }
            }
        }
    }
    mines[goal]
}

fn around(cell: usize, columns: usize, cells: usize) -> impl Iterator<Item = usize> {
    let west = (cell % columns > 0).then(|| cell - 1);
    let east = (cell % columns + 1 < columns).then_some(cell + 1);
    let south = (cell + columns < cells).then_some(cell + columns);
    [cell.checked_sub(columns), west, east, south].into_iter().flatten()
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut word = || words.next().unwrap();
    for _ in 0..word().parse().unwrap() {
        let rows: usize = word().parse().unwrap();
        let columns: usize = word().parse().unwrap();
        let mut field = Vec::new();
        for _ in 0..rows {
            field.extend(word().bytes());
        }
        let [start, goal] = [b'A', b'B'].map(|end| field.iter().position(|&c| c == end).unwrap());
        println!("{}", fewest_mines(&field, columns, start, goal));
    }
}
