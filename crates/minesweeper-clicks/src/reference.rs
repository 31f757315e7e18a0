use judge_kit::prelude::*;

/// Plays the game a cell at a time: first the blanks, then whatever is still hidden.
pub(crate) fn by_playing(mines: &Mask) -> usize {
    let size = mines.size();
    let around = |cell| size.neighbours(cell, &Offset::KING);
    let is_blank = Grid::from_fn(size, |cell| !around(cell).any(|near| mines.contains(near)));
    let mut is_hidden = Grid::from_fn(size, |cell| !mines.contains(cell));
    let mut clicks = 0;
    for click in is_blank.find_all(true).chain(size.points()) {
        clicks += usize::from(is_hidden[click]);
        let mut showing = vec![click];
        while let Some(cell) = showing.pop() {
            if is_hidden[cell] && is_blank[cell] {
                showing.extend(around(cell));
            }
            is_hidden[cell] = false;
        }
    }
    clicks
}
