//! Takes a charger's X for its row.

/// What each charger gives at a place.
fn offers(chargers: &[[i32; 4]], (x, y): (i32, i32)) -> Vec<i32> {
    let offer = |&[cy, cx, range, power]: &[i32; 4]| {
        if (x - cx).abs() + (y - cy).abs() <= range { power } else { 0 }
    };
    chargers.iter().map(offer).collect()
}

fn gain(a: &[i32], b: &[i32]) -> i32 {
    let mut best = 0;
    for i in 0..a.len() {
        for j in 0..b.len() {
            best = best.max(if i == j { a[i].max(b[j]) } else { a[i] + b[j] });
        }
    }
    best
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut number = || words.next().unwrap().parse::<i32>().unwrap();
    for case in 1..=number() {
        let seconds = number() as usize;
        let count = number();
        let mut walks = [vec![(1, 1)], vec![(10, 10)]];
        for walk in &mut walks {
            for second in 0..seconds {
                let (x, y) = walk[second];
                let (dx, dy) = [(0, 0), (0, -1), (1, 0), (0, 1), (-1, 0)][number() as usize];
                walk.push((x + dx, y + dy));
            }
        }
        let mut chargers = Vec::new();
        for _ in 0..count {
            chargers.push([number(), number(), number(), number()]);
        }
        let mut total = 0;
        for second in 0..=seconds {
            let [a, b] = [0, 1].map(|user| offers(&chargers, walks[user][second]));
            total += gain(&a, &b);
        }
        println!("#{case} {total}");
    }
}
