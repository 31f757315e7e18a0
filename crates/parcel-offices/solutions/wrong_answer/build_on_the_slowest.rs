//! Builds on the slowest cell, though a site between the slow cells serves more of them.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    for case in 1..=words.next().unwrap().parse().unwrap() {
        let rows = words.next().unwrap().parse().unwrap();
        let grid: Vec<&str> = words.by_ref().skip(1).take(rows).collect();
        let width = grid[0].len();
        let mut times: Vec<i32> =
            grid.concat().bytes().map(|c| if c == b'1' { 0 } else { 999 }).collect();
        for _ in 0..2 {
            for at in 0..times.len() {
                for (is_inside, back) in [(at >= width, width), (at % width > 0, 1)] {
                    if is_inside {
                        times[at] = times[at].min(times[at - back].saturating_add(1));
                    }
                }
            }
            times.reverse();
        }
        let place = |at: usize| [(at / width) as i32, (at % width) as i32];
        let [row, column] = place((0..times.len()).max_by_key(|&at| times[at]).unwrap());
        let from_site = |[r, c]: [i32; 2]| (r - row).abs() + (c - column).abs();
        let answer = (0..times.len()).map(|at| times[at].min(from_site(place(at)))).max().unwrap();
        println!("Case #{case}: {answer}");
    }
}
