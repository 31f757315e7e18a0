//! Takes the first route that a depth-first search finds, which need not be a shortest one.

fn walk(map: &mut [Vec<u8>], row: usize, column: usize, steps: &mut String) -> bool {
    match map.get(row).and_then(|cells| cells.get(column)) {
        Some(b'B') => return true,
        Some(b'.' | b'A') => map[row][column] = b'#',
        _ => return false,
    }
    for (down, right, letter) in [(1, 0, 'D'), (0, 1, 'R'), (-1, 0, 'U'), (0, -1, 'L')] {
        steps.push(letter);
        if walk(map, row.wrapping_add_signed(down), column.wrapping_add_signed(right), steps) {
            return true;
        }
        steps.pop();
    }
    false
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut map: Vec<Vec<u8>> = text.split_whitespace().skip(2).map(Vec::from).collect();
    let start = map.concat().iter().position(|&cell| cell == b'A').unwrap();
    let columns = map[0].len();
    let mut steps = String::new();
    if walk(&mut map, start / columns, start % columns, &mut steps) {
        println!("YES\n{}\n{steps}", steps.len());
    } else {
        println!("NO");
    }
}
