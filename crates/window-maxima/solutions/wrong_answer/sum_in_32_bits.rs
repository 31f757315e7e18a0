//! Finds every maximum rightly, by doubling the window, and adds them up in 32 bits.

/// The greatest of each `k` values in a row.
fn slide(mut line: Vec<u32>, k: usize) -> Vec<u32> {
    let mut width = 1;
    while width < k {
        let more = width.min(k - width);
        line = line.iter().zip(&line[more..]).map(|(&a, &b)| a.max(b)).collect();
        width += more;
    }
    line
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<u32>().unwrap());
    for case in 1..=numbers.next().unwrap() {
        let [n, k, c, x] = [(); 4].map(|()| numbers.next().unwrap());
        let [a, b]: [Vec<u32>; 2] =
            [(); 2].map(|()| (1..=n).map(|place| numbers.next().unwrap() * place).collect());
        let row = |a| slide(b.iter().map(|b| (a + b + c) % x).collect(), k as usize);
        let rows: Vec<Vec<u32>> = a.iter().map(row).collect();
        let column = |at: usize| slide(rows.iter().map(|row| row[at]).collect(), k as usize);
        let total = (0..rows[0].len()).flat_map(column).fold(0, u32::wrapping_add);
        println!("Case #{case}: {total}");
    }
}
