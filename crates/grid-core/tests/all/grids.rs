//! Points, sizes and the two kinds of grid.

use grid_core::{Direction, Grid, GridError, Offset, Point, Size, TileGrid};

#[test]
fn a_column_past_the_end_is_not_the_next_row() {
    let grid: Grid<char> = "ab\ncd".parse().unwrap();
    assert_eq!(grid.get(Point::new(0, 2)), None);
    assert_eq!(grid.size().step(Point::new(0, 1), Direction::East.offset()), None);
    assert_eq!(grid.size().step(Point::new(1, 0), Direction::West.offset()), None);
    assert_eq!(grid.size().step(Point::new(usize::MAX, 0), Offset::new(1, 0)), None);
}

#[test]
fn sizes_cannot_overflow() {
    for (rows, columns) in [(usize::MAX, 2), (1 << 16, 1 << 16), (0, usize::MAX)] {
        assert_eq!(Size::new(rows, columns), Err(GridError::TooLarge));
    }
    assert_eq!(Size::new(1, Size::MAX_CELLS).map(Size::area), Ok(Size::MAX_CELLS));
}

#[test]
fn cells_must_fill_the_rectangle() {
    let ragged = GridError::RaggedRow { row: 1, expected: 2, found: 3 };
    assert_eq!("ab\ncde".parse::<Grid<char>>(), Err(ragged.clone()));
    let short = GridError::CellCount { expected: 4, found: 3 };
    assert_eq!(Grid::from_vec(Size::square(2), vec![0; 3]), Err(short));

    let mut tiles = TileGrid::new();
    tiles.push_row(&[true, false], |&cell| cell).unwrap();
    let before = tiles.clone();
    assert_eq!(tiles.push_row(&[true; 3], |&cell| cell), Err(ragged));
    assert_eq!(tiles, before);
}

#[test]
fn text_goes_in_and_out() {
    let grid: Grid<char> = "aś\r\ncd\r\n".parse().unwrap();
    assert_eq!(grid.to_string(), "aś\ncd\n");
    assert_eq!(grid.position(|&cell| cell == 'c'), Some(Point::new(1, 0)));
    let numbers = Grid::from_fn(Size::square(2), |point| point.row * 10 + point.column);
    assert_eq!(format!("{numbers:3}"), "  0  1\n 10 11\n");
    assert_eq!(numbers.into_iter().collect::<Vec<_>>(), [0, 1, 10, 11]);
}

#[test]
fn an_empty_grid_has_no_cells() {
    let grid = Grid::filled(Size::new(3, 0).unwrap(), 'x');
    assert_eq!((grid.cells().count(), grid.rows().len()), (0, 3));
    assert_eq!(grid.position(|_| true), None);
}

#[test]
fn turns_go_round_the_compass() {
    assert_eq!(Direction::North.turn_left(), Direction::West);
    for direction in Direction::ALL {
        assert_eq!(direction.turn_right().turn_right(), direction.reverse());
        assert_eq!(direction.turn_right().turn_left(), direction);
    }
}

#[test]
fn neighbourhoods_match_their_definitions() {
    let (size, centre) = (Size::square(5), Point::new(2, 2));
    let squared = |p: Point| p.row.abs_diff(2).pow(2) + p.column.abs_diff(2).pow(2);
    for (offsets, lengths) in
        [(&Offset::ORTHOGONAL[..], 1..=1), (&Offset::KING, 1..=2), (&Offset::KNIGHT, 5..=5)]
    {
        let mut found: Vec<_> = size.neighbours(centre, offsets).collect();
        found.sort();
        let expected: Vec<_> = size.points().filter(|&p| lengths.contains(&squared(p))).collect();
        assert_eq!(found, expected);
    }
}

#[test]
#[cfg(feature = "bit-grid")]
fn a_bit_grid_is_a_set() {
    let mut set = grid_core::BitGrid::new(Size::new(2, 70).unwrap());
    assert!(set.insert(Point::new(1, 0)) && !set.insert(Point::new(1, 0)));
    set.extend([Point::new(0, 69)]);
    assert!(!set.contains(Point::new(0, 70)) && !set.remove(Point::new(0, 70)));
    assert_eq!(set.points().collect::<Vec<_>>(), [Point::new(0, 69), Point::new(1, 0)]);
    assert!(set.remove(Point::new(1, 0)));
    assert_eq!(set.count(), 1);
}
