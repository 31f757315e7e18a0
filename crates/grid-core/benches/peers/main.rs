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
        theirs: impl FnMut() -> T,
    ) {
        if self.wants(row.work) {
            let (our_seconds, our_answer) = median(ours);
            let (their_seconds, their_answer) = median(theirs);
            assert_eq!(our_answer, their_answer, "{} on {}", row.work, row.map);
            row.print(our_seconds, their_seconds);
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

/// The median seconds of 11 runs, or of those that start within half a second, and the answer.
fn median<T>(mut work: impl FnMut() -> T) -> (f64, T) {
    let mut seconds = Vec::new();
    loop {
        let start = Instant::now();
        let answer = black_box(work());
        seconds.push(start.elapsed().as_secs_f64());
        if seconds.len() == 11 || seconds.iter().sum::<f64>() > 0.5 {
            seconds.sort_by(f64::total_cmp);
            return (seconds[(seconds.len() - 1) / 2], answer);
        }
    }
}
