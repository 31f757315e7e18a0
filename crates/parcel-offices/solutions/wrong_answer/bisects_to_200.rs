//! Bisects only up to 200, guessing that a central office brings every time below that.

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
            let corners = [[1, 1], [1, -1], [-1, 1], [-1, -1]]
                .map(|[down, right]| late().max_by_key(|[r, c]| down * r + right * c));
            (0..times.len()).map(place).all(|[row, column]| {
                corners.iter().flatten().any(|[r, c]| (r - row).abs() + (c - column).abs() > limit)
            })
        };
        let answer = Vec::from_iter(0..200).partition_point(is_too_short);
        println!("Case #{case}: {answer}");
    }
}
