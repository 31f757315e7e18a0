//! Picks the best columns of which no two are neighbours, though part of each may be better.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    for case in 1..=words.next().unwrap().parse().unwrap() {
        let [m, n]: [usize; 2] = [(); 2].map(|()| words.next().unwrap().parse().unwrap());
        let room: Vec<&[u8]> = words.by_ref().take(m).map(str::as_bytes).collect();
        let (mut without_last, mut best) = (0, 0);
        for column in 0..n {
            let seats = room.iter().filter(|row| row[column] == b'.').count();
            (without_last, best) = (best, best.max(without_last + seats));
        }
        println!("Case #{case}: {best}");
    }
}
