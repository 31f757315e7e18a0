//! Times imageproc on one square map, a byte a cell, and prints the median seconds and a figure
//! that the benchmark compares with its own.

use std::{env, error::Error, fs, time::Instant};

use imageproc::{
    distance_transform::{Norm, distance_transform},
    image::{GrayImage, Luma},
    region_labelling::{Connectivity, connected_components},
};

fn main() -> Result<(), Box<dyn Error>> {
    let usage = "usage: imageproc-peer four|eight|manhattan MAP";
    let work = env::args().nth(1).ok_or(usage)?;
    let cells = fs::read(env::args().nth(2).ok_or(usage)?)?;
    let side = cells.len().isqrt() as u32;
    let map = GrayImage::from_raw(side, side, cells).ok_or(usage)?;
    if work == "manhattan" {
        let (seconds, distances) = median(|| distance_transform(&map, Norm::L1));
        println!("{seconds} {}", distances.iter().map(|&far| u64::from(far)).sum::<u64>());
    } else {
        let connectivity = if work == "four" { Connectivity::Four } else { Connectivity::Eight };
        let (seconds, labels) = median(|| connected_components(&map, connectivity, Luma([0])));
        println!("{seconds} {}", labels.iter().max().unwrap_or(&0));
    }
    Ok(())
}

fn median<T>(work: impl Fn() -> T) -> (f64, T) {
    let mut seconds = [0.0; 11];
    for taken in &mut seconds {
        let start = Instant::now();
        std::hint::black_box(work());
        *taken = start.elapsed().as_secs_f64();
    }
    seconds.sort_by(f64::total_cmp);
    (seconds[5], work())
}
