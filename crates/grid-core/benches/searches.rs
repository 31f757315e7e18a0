//! Times the 0-1 searches beside the `pathfinding` crate's Dijkstra, corner to corner on a
//! 1000×1000 grid. The argument is the percentage of walls.

use divan::Bencher;
use grid_core::{Cost, Grid, Offset, Point, Size, TileGrid, fewest_marked, zero_one_bfs};

const SIZE: Size = Size::square(1000);
const START: Point = Point::new(0, 0);
const GOAL: Point = Point::new(999, 999);
const PERCENTAGES: [u8; 3] = [20, 50, 100];

fn main() {
    divan::main();
}

fn walls(percent: u8) -> Grid<bool> {
    let mut random = fastrand::Rng::with_seed(1);
    Grid::from_fn(SIZE, |_| random.u8(0..100) < percent)
}

fn steps<C: From<bool>>(walls: &Grid<bool>, from: Point) -> impl Iterator<Item = (Point, C)> {
    SIZE.neighbours(from, &Offset::ORTHOGONAL).map(|to| (to, C::from(walls[to])))
}

#[divan::bench(args = PERCENTAGES, sample_count = 11)]
fn pathfinding_dijkstra(bencher: Bencher<'_, '_>, percent: u8) {
    let walls = walls(percent);
    let steps = |&from: &Point| steps::<u32>(&walls, from);
    bencher.bench(|| pathfinding::prelude::dijkstra(&START, steps, |&point| point == GOAL));
}

#[divan::bench(args = PERCENTAGES, sample_count = 11)]
fn grid_core_zero_one_bfs(bencher: Bencher<'_, '_>, percent: u8) {
    let walls = walls(percent);
    let steps = |from: Point| steps::<Cost>(&walls, from);
    bencher.bench(|| zero_one_bfs(SIZE, [START], steps, |point| point == GOAL).route_to(GOAL));
}

#[divan::bench(args = PERCENTAGES, sample_count = 11)]
fn grid_core_fewest_marked(bencher: Bencher<'_, '_>, percent: u8) {
    let mut tiles = TileGrid::new();
    for row in walls(percent).rows() {
        tiles.push_row(row, |&wall| wall).expect("a grid's rows are equally long");
    }
    bencher.bench(|| fewest_marked(&tiles, START, GOAL));
}
