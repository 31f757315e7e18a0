//! Steps by flat offsets, so the end of one row touches the start of the next.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let map: Vec<&str> = text.split_whitespace().skip(2).collect();
    let columns = map[0].len() as isize;
    let mut cells = map.concat().into_bytes();
    // Searching from B leaves each cell pointing the way there.
    let mut queue = vec![(cells.iter().position(|&cell| cell == b'B').unwrap(), 0, 'B')];
    let mut head = 0;
    while let Some(&(at, _, _)) = queue.get(head) {
        for (offset, letter) in [(-1, 'R'), (1, 'L'), (-columns, 'D'), (columns, 'U')] {
            let next = at.wrapping_add_signed(offset);
            if cells.get(next) == Some(&b'A') {
                let mut steps = String::from(letter);
                while head > 0 {
                    steps.push(queue[head].2);
                    head = queue[head].1;
                }
                return println!("YES\n{}\n{steps}", steps.len());
            }
            if cells.get(next) == Some(&b'.') {
                cells[next] = b'#';
                queue.push((next, head, letter));
            }
        }
        head += 1;
    }
    println!("NO");
}
