//! Regions and distance maps, from a byte a cell to a number a cell.
//!
//! imageproc runs as the program in `benches/imageproc`, on copies of the maps in `target/tmp`.
//! `benches/opencv.py` reads the same files.

use std::{fs, path::Path, process::Command};

use grid_core::prelude::*;

use crate::{
    Row, Table,
    maps::{Map, WALL},
    median,
};

const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");
const PEER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/imageproc/Cargo.toml");

pub(crate) fn run(table: &Table, maps: &[Map]) {
    let connectivities = [
        ("labelling, 4-connected", "four", Connectivity::Four),
        ("labelling, 8-connected", "eight", Connectivity::Eight),
    ];
    for (work, task, connectivity) in connectivities {
        for map in maps.iter().filter(|_| table.wants(work)) {
            let floor = map.cells.map(|&cell| u8::from(cell != WALL));
            let (seconds, labels) = median(|| marked(&floor).regions(connectivity).labels());
            let count = labels.iter().map(|label| label.wrapping_add(1)).max().unwrap_or(0);
            let row = Row { work, map: map.name, peer: "imageproc" };
            row.print(seconds, time_imageproc(task, map.name, &floor, count.into()));
        }
    }
    let work = "Manhattan distance to a wall";
    for map in maps.iter().filter(|_| table.wants(work)) {
        let walls = map.cells.map(|&cell| u8::from(cell == WALL));
        let (seconds, distances) = median(|| distance::manhattan(&marked(&walls)));
        let total = distances.iter().map(|&far| u64::from(far)).sum();
        let row = Row { work, map: map.name, peer: "imageproc" };
        row.print(seconds, time_imageproc("manhattan", map.name, &walls, total));
    }
}

fn marked(cells: &Grid<u8>) -> Mask {
    cells.mask(|&cell| cell != 0)
}

fn time_imageproc(task: &str, name: &str, cells: &Grid<u8>, expected: u64) -> f64 {
    let file = Path::new(SCRATCH).join(format!("{name}.{task}"));
    fs::write(&file, cells.as_slice()).expect("the map can be saved");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--release", "--manifest-path", PEER, "--target-dir"]);
    cargo.arg(Path::new(SCRATCH).join("imageproc")).arg(task).arg(file);
    let output = cargo.output().expect("Cargo starts");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let report = String::from_utf8_lossy(&output.stdout);
    let (seconds, answer) = report.trim().split_once(' ').expect("a time and an answer");
    assert_eq!(answer.parse(), Ok(expected), "{task} on {name}");
    seconds.parse().expect("a time")
}
