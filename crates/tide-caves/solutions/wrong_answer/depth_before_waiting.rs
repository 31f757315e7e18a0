//! Measures the water on arriving in a cell, not on leaving it after the wait.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<i32>().unwrap());
    for case in 1..=numbers.next().unwrap() {
        let [water, rows, columns] = [(); 3].map(|()| numbers.next().unwrap());
        let cells = (rows * columns) as usize;
        let [ceiling, floor] = [(); 2].map(|()| Vec::from_iter(numbers.by_ref().take(cells)));
        let mut tenths = vec![None; cells];
        let mut heap = std::collections::BinaryHeap::from([(0, 0, 0)]);
        while let Some((minus_now, row, column)) = heap.pop() {
            let from = (row * columns + column) as usize;
            if tenths[from].is_some() {
                continue;
            }
            tenths[from] = Some(-minus_now);
            for (r, c) in [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(r, c)| (row + r, column + c)) {
                let to = (r * columns + c) as usize;
                let is_inside = (0..rows).contains(&r) && (0..columns).contains(&c);
                if is_inside && ceiling[from].min(ceiling[to]) - floor[from].max(floor[to]) >= 50 {
                    let leave = (water + 50 - ceiling[to]).max(-minus_now);
                    let crossing = if water + minus_now - floor[from] >= 20 { 10 } else { 100 };
                    heap.push((if leave == 0 { 0 } else { -leave - crossing }, r, c));
                }
            }
        }
        println!("Case #{case}: {}", f64::from(tenths[cells - 1].unwrap_or(0)) / 10.0);
    }
}
