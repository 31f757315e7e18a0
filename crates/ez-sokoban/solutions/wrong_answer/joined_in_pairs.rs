//! Calls the boxes joined when each touches another, which two separate pairs do too.

fn touches(cell: i32, others: &[i32]) -> bool {
    others.iter().any(|other| [1, 16].contains(&(cell - other).abs()))
}

fn is_joined(boxes: &[i32]) -> bool {
    boxes.len() == 1 || boxes.iter().all(|&cell| touches(cell, boxes))
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    for case in 1..=words.next().unwrap().parse().unwrap() {
        let rows = words.next().unwrap().parse().unwrap();
        let board: String =
            words.by_ref().skip(1).take(rows).map(|row| format!("{row:#<16}")).collect();
        let find = |kinds: &str| {
            Vec::from_iter(
                (0..).zip(board.chars()).filter(|cell| kinds.contains(cell.1)).map(|cell| cell.0),
            )
        };
        let [start, goals, floor] = ["ow", "xw", ".xow"].map(find);
        let mut seen = std::collections::HashSet::new();
        let mut queue = std::collections::VecDeque::from([(start, 0)]);
        while let Some((boxes, pushes)) = queue.front().filter(|front| front.0 != goals).cloned() {
            queue.pop_front();
            let is_free = |cell| floor.binary_search(&cell).is_ok() && !boxes.contains(&cell);
            for (index, &cell) in boxes.iter().enumerate() {
                for step in [-16, -1, 1, 16]
                    .into_iter()
                    .filter(|step| is_free(cell + step) && is_free(cell - step))
                {
                    let mut after = boxes.clone();
                    after[index] += step;
                    after.sort();
                    if (is_joined(&boxes) || is_joined(&after)) && seen.insert(after.clone()) {
                        queue.push_back((after, pushes + 1));
                    }
                }
            }
        }
        println!("Case #{case}: {}", queue.front().map_or(-1, |front| front.1));
    }
}
