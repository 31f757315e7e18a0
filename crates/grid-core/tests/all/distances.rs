//! Distance maps against their definitions.

use grid_core::{distance::UNREACHED, prelude::*};

use crate::{BOTH, every_grid, maps, mask};

#[test]
fn open_maps_give_the_nearest_source() {
    for map in maps() {
        let sources: Vec<Point> = map.find_all(true).collect();
        let nearest = |metric: fn(Point, Point) -> usize| {
            Grid::from_fn(map.size(), |cell| {
                sources.iter().map(|&source| metric(cell, source) as u32).min().unwrap_or(UNREACHED)
            })
        };
        assert_eq!(distance::manhattan(&mask(&map)), nearest(Point::manhattan));
        assert_eq!(distance::chebyshev(&mask(&map)), nearest(Point::chebyshev));
    }
}

#[test]
fn long_lines_do_not_overflow() {
    for size in [crate::size(1, 70_000), crate::size(70_000, 1)] {
        let source = Mask::from_points(size, [size.last()]);
        assert!(distance::manhattan(&source).into_iter().eq((0..70_000).rev()));
        assert!(distance::chebyshev(&source).into_iter().eq((0..70_000).rev()));
    }
}

#[test]
fn walls_are_walked_round() {
    for map in every_grid(3, 9) {
        let [sources, walls] = [1, 2].map(|kind| map.mask(|&cell| cell == kind));
        for connectivity in BOTH {
            let mut expected = map.map(|&cell| if cell == 1 { 0 } else { UNREACHED });
            for _ in 0..map.size().area() {
                for cell in map.find_all(0) {
                    let near = map.size().neighbours(cell, connectivity.offsets());
                    let nearest = near.map(|near| expected[near]).min().unwrap_or(UNREACHED);
                    expected[cell] = nearest.saturating_add(1);
                }
            }
            assert_eq!(distance::round_walls(&sources, &walls, connectivity), expected);
        }
    }
}
