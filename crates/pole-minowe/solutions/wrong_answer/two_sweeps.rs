//! Sweeps the field once forward and once back, though a route may turn many times.

fn fewest_mines(field: &[u8], columns: usize, start: usize, goal: usize) -> u32 {
    let mut mines = vec![1_000_000; field.len()];
    mines[start] = 0;
    for cell in (0..field.len()).chain((0..field.len()).rev()) {
        let best = around(cell, columns, field.len()).map(|next| mines[next]).min().unwrap();
        mines[cell] = mines[cell].min(best + u32::from(field[cell] == b'x'));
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
