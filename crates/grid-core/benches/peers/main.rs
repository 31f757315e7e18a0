//! Times grid-core beside its peers on one thread, and checks that their answers agree.
//!
//! `cargo bench -p grid-core -- WORD` runs only the rows whose work has that word in its name.

mod maps;
mod searches;
mod whole_grid;

use std::{env, fmt::Debug, hint::black_box, time::Instant};

fn main() {
    let table = Table { filter: env::args().skip(1).find(|arg| !arg.starts_with('-')) };
    let maps = maps::all();
    println!("| Work | Map | grid-core | Peer | Its time | Ratio |\n|---|---|--:|---|--:|--:|");
    searches::run(&table, &maps);
    whole_grid::run(&table, &maps);
}

struct Table {
    filter: Option<String>,
}

/// The names in a row of the table.
#[derive(Clone, Copy)]
struct Row<'a> {
    work: &'a str,
    map: &'a str,
    peer: &'a str,
}

impl Table {
    fn wants(&self, work: &str) -> bool {
        self.filter.as_ref().is_none_or(|word| work.contains(word))
    }

    fn race<T: PartialEq + Debug>(
        &self,
        row: Row,
        ours: impl Fn() -> T,
        mut theirs: impl FnMut() -> T,
    ) {
        if self.wants(row.work) {
            // They take turns, so that a slow spell of the machine falls on both.
            let mut our_seconds = Vec::new();
            let mut their_seconds = Vec::new();
            while our_seconds.len() < 11 && their_seconds.iter().sum::<f64>() < 2.0 {
                let our_answer = timed(&ours, &mut our_seconds);
                let their_answer = timed(&mut theirs, &mut their_seconds);
                assert_eq!(our_answer, their_answer, "{} on {}", row.work, row.map);
            }
            row.print(middle(our_seconds), middle(their_seconds));
        }
    }
}

impl Row<'_> {
    fn print(self, ours: f64, theirs: f64) {
        let Self { work, map, peer } = self;
        let ratio = theirs / ours;
        let [ours, theirs] = [ours, theirs].map(|seconds| seconds * 1e3);
        println!("| {work} | {map} | {ours:.2} ms | {peer} | {theirs:.2} ms | {ratio:.1}× |");
    }
}

/// The median seconds of 11 runs, and the answer.
fn median<T>(mut work: impl FnMut() -> T) -> (f64, T) {
    let mut seconds = Vec::new();
    for _ in 1..11 {
        timed(&mut work, &mut seconds);
    }
    let answer = timed(work, &mut seconds);
    (middle(seconds), answer)
}

fn timed<T>(work: impl FnOnce() -> T, seconds: &mut Vec<f64>) -> T {
    let start = Instant::now();
    let answer = black_box(work());
    seconds.push(start.elapsed().as_secs_f64());
    answer
}

fn middle(mut seconds: Vec<f64>) -> f64 {
    seconds.sort_by(f64::total_cmp);
    seconds[(seconds.len() - 1) / 2]
}
