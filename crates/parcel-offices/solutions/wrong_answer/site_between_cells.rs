//! Takes any point of the turned rectangle for a site, even one that lies between four cells.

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
        let is_too_short = |&limit: &i32| {
            let late = || (0..times.len()).filter(|&at| times[at] > limit).map(place);
            [1, -1].into_iter().any(|sign| {
                let turned = || late().map(|[row, column]| row + sign * column);
                turned().max().unwrap_or(0) - turned().min().unwrap_or(0) > 2 * limit
            })
        };
        let answer = Vec::from_iter(0..500).partition_point(is_too_short);
        println!("Case #{case}: {answer}");
    }
}
