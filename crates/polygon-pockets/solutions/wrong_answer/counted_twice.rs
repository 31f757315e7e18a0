//! Adds the gaps in the rows to those in the columns, and so counts twice what is in both.

use std::collections::HashMap;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut next = || words.next().unwrap();
    for case in 1..=next().parse().unwrap() {
        // Where the walk crosses each row of squares, and each column.
        let mut crossings: HashMap<(bool, i64), Vec<i64>> = HashMap::new();
        let (mut x, mut y, mut dx, mut dy) = (0, 0, 0, 1);
        for _ in 0..next().parse().unwrap() {
            for letter in next().repeat(next().parse().unwrap()).chars() {
                match letter {
                    'L' => (dx, dy) = (-dy, dx),
                    'R' => (dx, dy) = (dy, -dx),
                    _ => {
                        let (line, at) = if dx == 0 { (2 * y + dy, x) } else { (2 * x + dx, y) };
                        crossings.entry((dx == 0, line)).or_default().push(at);
                        (x, y) = (x + dx, y + dy);
                    }
                }
            }
        }
        let mut area = 0;
        for mut line in crossings.into_values() {
            line.sort();
            area += line[1..].chunks_exact(2).map(|gap| gap[1] - gap[0]).sum::<i64>();
        }
        println!("Case #{case}: {area}");
    }
}
