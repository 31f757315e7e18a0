//! Lets the blank step from the end of one row to the start of the next.

fn steps_home(tile: usize, cell: usize) -> usize {
    ((tile - 1) / 4).abs_diff(cell / 4) + ((tile - 1) % 4).abs_diff(cell % 4)
}

fn search(tiles: &mut [usize], blank: usize, away: usize, limit: usize, path: &mut String) -> bool {
    if away == 0 || path.len() + away > limit {
        return away == 0;
    }
    let moves = [
        ('U', 'D', blank.checked_sub(4)),
        ('D', 'U', (blank < 12).then_some(blank + 4)),
        ('L', 'R', (blank > 0).then(|| blank - 1)),
        ('R', 'L', (blank < 15).then_some(blank + 1)),
    ];
    for (letter, back, to) in moves {
        let Some(to) = to.filter(|_| !path.ends_with(back)) else { continue };
        let away = away + steps_home(tiles[to], blank) - steps_home(tiles[to], to);
        tiles.swap(blank, to);
        path.push(letter);
        if search(tiles, to, away, limit, path) {
            return true;
        }
        path.pop();
        tiles.swap(blank, to);
    }
    false
}

fn solve(tiles: &mut [usize]) -> Option<String> {
    let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
    let mut inversions = 0;
    let mut away = 0;
    for cell in (0..16).filter(|&cell| cell != blank) {
        inversions += tiles[..cell].iter().filter(|&&earlier| earlier > tiles[cell]).count();
        away += steps_home(tiles[cell], cell);
    }
    if (inversions + blank / 4) % 2 == 0 {
        return None;
    }
    let mut path = String::new();
    (away..=45).step_by(2).find(|&limit| search(tiles, blank, away, limit, &mut path))?;
    Some(path)
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse().unwrap());
    for _ in 0..numbers.next().unwrap() {
        let mut tiles: Vec<usize> = numbers.by_ref().take(16).collect();
        println!("{}", solve(&mut tiles).as_deref().unwrap_or("This puzzle is not solvable."));
    }
}
