//! The fast solver against the reference, and routes against a checker of their own.

use std::{cmp::Reverse, collections::BinaryHeap};

use judge_kit::{generate::Choices, testing};
use pole_minowe::{
    Field, FieldError, GENERATOR, Grid, Point, PoleMinowe, Route, Size, fewest_mines, reference,
};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

#[test]
fn every_field_up_to_three_by_four() {
    let sides =
        (1..=4).flat_map(|rows| (1..=4).map(move |columns| Size::new(rows, columns).unwrap()));
    let mut fields = 0;
    for size in sides.filter(|size| size.area() <= 12) {
        for mask in 0..1u32 << size.area() {
            let mines =
                Grid::from_fn(size, |point| (mask >> size.index_of(point).unwrap()) & 1 == 1);
            let ends = size.points().flat_map(|start| size.points().map(move |goal| (start, goal)));
            for field in ends.filter_map(|(start, goal)| Field::new(&mines, start, goal).ok()) {
                assert_eq!(fewest_mines(&field), reference::fewest_mines(&field), "{field:?}");
                fields += 1;
            }
        }
    }
    assert!(fields > 2 * 12 * 11 * (1 << 10));
}

#[test]
fn every_shape_at_several_sizes() {
    for shape in GENERATOR.shapes() {
        for size in [2, 15, 16, 17, 130, 1000] {
            let input = shape.input(&PoleMinowe, Choices::new(size as u64, size), Some(1));
            let field = &judge_kit::read(&PoleMinowe, input.as_bytes()).unwrap().cases[0];
            assert_eq!(
                fewest_mines(field),
                reference::fewest_mines(field),
                "{} {size}",
                shape.name()
            );
        }
    }
}

#[test]
fn a_full_size_input_stays_within_the_file_limit() {
    let input = GENERATOR.shapes()[0].input(&PoleMinowe, Choices::new(1, usize::MAX), None);
    assert_eq!(judge_kit::validate(&PoleMinowe, input.as_bytes()), Ok(4));
}

#[test]
fn a_field_needs_two_clear_ends() {
    let mines = Grid::from_rows([[false, true]]).unwrap();
    let [clear, mined, outside] = [0, 1, 2].map(|column| Point::new(0, column));
    assert_eq!(Field::new(&mines, clear, clear), Err(FieldError::SameEnds));
    assert_eq!(Field::new(&mines, clear, mined), Err(FieldError::EndMined(mined)));
    assert_eq!(Field::new(&mines, outside, clear), Err(FieldError::EndOutside(outside)));
}

#[test]
fn damaged_input_never_panics() {
    testing::assert_sound(&PoleMinowe, &GENERATOR);
}

#[test]
fn saved_forms_keep_the_answer() {
    testing::assert_forgiving(&PoleMinowe, &GENERATOR, |text, choices| {
        let gap = choices.one_of(&[" ", "\t", ", ", ";"]);
        let spaced = choices.chance(30);
        let other_case = choices.chance(30);
        let restyle = |character: char| match character {
            ' ' => gap.to_owned(),
            'x' if other_case => "X".to_owned(),
            'A' | 'B' if other_case => character.to_lowercase().to_string(),
            '.' | 'x' | 'A' | 'B' if spaced => format!("{character} "),
            _ => character.to_string(),
        };
        text.chars().map(restyle).collect()
    });
}

/// Fields whose sides are at or next to the edges of tiles and words.
fn fields() -> impl Strategy<Value = Field> {
    let side = || {
        (prop::sample::select(vec![2, 8, 16, 24, 32, 48, 64, 128]), 0..3usize)
            .prop_map(|(edge, by)| edge + by - 1)
    };
    (side(), side(), 0..=100usize, any::<u64>(), any::<[Index; 2]>()).prop_filter_map(
        "same ends",
        |(rows, columns, percent, seed, ends)| {
            let size = Size::new(rows, columns).unwrap();
            let mut choices = Choices::new(seed, 0);
            let ends = ends.map(|end| size.point_at(end.index(size.area())).unwrap());
            let mines =
                Grid::from_fn(size, |point| choices.chance(percent) && !ends.contains(&point));
            Field::new(&mines, ends[0], ends[1]).ok()
        },
    )
}

/// The least (mines, steps) from A to B, by Dijkstra on plain pairs.
fn least_mines_then_steps(field: &Field) -> (usize, usize) {
    let rows = field.size().rows();
    let columns = field.size().columns();
    let mut done = vec![vec![false; columns]; rows];
    let mut heap = BinaryHeap::from([Reverse((0, 0, field.start().row, field.start().column))]);
    loop {
        let Reverse((mines, steps, row, column)) = heap.pop().unwrap();
        if Point::new(row, column) == field.goal() {
            return (mines, steps);
        }
        if !done[row][column] {
            done[row][column] = true;
            let around = [
                (row + 1, column),
                (row, column + 1),
                (row.wrapping_sub(1), column),
                (row, column.wrapping_sub(1)),
            ];
            for (row, column) in
                around.into_iter().filter(|&(row, column)| row < rows && column < columns)
            {
                heap.push(Reverse((
                    mines + usize::from(field.is_mined(Point::new(row, column))),
                    steps + 1,
                    row,
                    column,
                )));
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 600, ..Default::default() })]

    #[test]
    fn random_fields_round_the_tile_edges(field in fields()) {
        prop_assert_eq!(fewest_mines(&field), reference::fewest_mines(&field));
    }

    #[test]
    fn a_route_is_connected_and_the_shortest_with_fewest_mines(field in fields()) {
        let route = Route::of(&field);
        let cells = route.cells();
        prop_assert!(cells.starts_with(&[field.start()]) && cells.ends_with(&[field.goal()]));
        prop_assert!(cells.windows(2).all(|s| s[0].row.abs_diff(s[1].row) + s[0].column.abs_diff(s[1].column) == 1));
        let crossed: Vec<Point> = cells.iter().copied().filter(|&cell| field.is_mined(cell)).collect();
        prop_assert_eq!(route.mines(), &crossed);
        prop_assert_eq!(crossed.len(), fewest_mines(&field));
        prop_assert_eq!((crossed.len(), cells.len() - 1), least_mines_then_steps(&field));
    }
}
