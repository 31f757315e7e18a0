//! Keeps the whole route with each cell in the queue, which is quadratic in a long corridor.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut map: Vec<Vec<u8>> = text.split_whitespace().skip(2).map(Vec::from).collect();
    let start = map.concat().iter().position(|&cell| cell == b'A').unwrap();
    let first = (start / map[0].len(), start % map[0].len(), Vec::new());
    let mut queue = std::collections::VecDeque::from([first]);
    while let Some((row, column, steps)) = queue.pop_front() {
        match map.get(row).and_then(|cells| cells.get(column)) {
            Some(b'B') => return println!("YES\n{}\n{}", steps.len(), String::from_iter(&steps)),
            Some(b'.' | b'A') => map[row][column] = b'#',
            _ => continue,
        }
        for (down, right, letter) in [(1, 0, 'D'), (0, 1, 'R'), (-1, 0, 'U'), (0, -1, 'L')] {
            let longer = [&steps[..], &[letter]].concat();
            queue.push_back((
                row.wrapping_add_signed(down),
                column.wrapping_add_signed(right),
                longer,
            ));
        }
    }
    println!("NO");
}
