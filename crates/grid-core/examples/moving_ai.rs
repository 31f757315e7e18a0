//! Answers the queries of a Moving AI scenario on its map, and compares the published lengths.
//!
//! ```sh
//! cargo run --release -p grid-core --example moving_ai -- city.map city.map.scen
//! ```
//!
//! The scenario may be left out if it is named after the map, as here. The exit status is 1 if a
//! length differs, and 2 if a file cannot be used.

use std::{env, error::Error, fs, path::Path, process::ExitCode, str::FromStr, time::Instant};

use grid_core::prelude::*;

type Outcome<T> = Result<T, Box<dyn Error>>;

struct Query {
    from: Point,
    to: Point,
    published: f64,
    /// One unit of the last digit that was published.
    precision: f64,
}

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::from(2)
    })
}

fn run() -> Outcome<ExitCode> {
    let (map, scenario) = match &env::args_os().skip(1).collect::<Vec<_>>()[..] {
        [map] => (map.clone(), [map.as_os_str(), ".scen".as_ref()].into_iter().collect()),
        [map, scenario] => (map.clone(), scenario.clone()),
        _ => return Err("usage: moving_ai MAP [SCENARIO]".into()),
    };
    let open = read(map.as_ref(), parse_map)?;
    let queries = read(scenario.as_ref(), |text| parse_scenario(text, open.size()))?;

    let start = Instant::now();
    let mut jumps = search::JumpPoints::new(&open);
    let mut wrong = 0;
    for Query { from, to, published, precision } in &queries {
        let length = jumps.route(*from, *to).map_or(f64::INFINITY, |route| route.length);
        if (length - published).abs() > precision.max(1e-5 * published) {
            println!("{from} to {to} is {length}, not {published}");
            wrong += 1;
        }
    }
    let count = queries.len();
    println!("{} of {count} lengths are as published, in {:.1?}", count - wrong, start.elapsed());
    Ok(ExitCode::from(u8::from(wrong > 0)))
}

fn read<T>(path: &Path, parse: impl Fn(&str) -> Outcome<T>) -> Outcome<T> {
    let name = path.display();
    let text = fs::read_to_string(path).map_err(|error| format!("{name}: {error}"))?;
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    Ok(parse(&text).map_err(|error| format!("{name}: {error}"))?)
}

/// Ground is `.` or `G`, and `S` is a swamp that can be walked. Walls, trees and water cannot.
fn parse_map(text: &str) -> Outcome<Mask> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let ["type", "octile", "height", height, "width", width, "map", rows @ ..] = &words[..] else {
        return Err("expected the lines `type octile`, `height H`, `width W` and `map`".into());
    };
    let map: Grid<char> = rows.join("\n").parse()?;
    if map.size() != Size::new(number(height)?, number(width)?)? {
        return Err(format!("the map is {}, not {height}×{width}", map.size()).into());
    }
    match map.position(|&cell| !".GS@OTW".contains(cell)) {
        Some(cell) => Err(format!("{:?} at {cell} is no kind of terrain", map[cell]).into()),
        None => Ok(map.mask(|&cell| ".GS".contains(cell))),
    }
}

fn parse_scenario(text: &str, size: Size) -> Outcome<Vec<Query>> {
    let mut lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    let heading: Vec<&str> = lines.next().unwrap_or_default().0.split_whitespace().collect();
    let ["version", _] = heading[..] else { return Err("expected the line `version 1`".into()) };
    let parse = |(line, number)| {
        parse_query(line, size).map_err(|error| format!("line {number}: {error}").into())
    };
    lines.map(parse).collect()
}

fn parse_query(line: &str, size: Size) -> Outcome<Query> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let [_bucket, _map, .., width, height, x, y, goal_x, goal_y, length] = words[..] else {
        return Err("expected a bucket, a map, its size, two cells and a length".into());
    };
    if Size::new(number(height)?, number(width)?)? != size {
        return Err(format!("it is for a {height}×{width} map, not a {size} one").into());
    }
    let cell = |x: &str, y: &str| -> Outcome<Point> {
        let cell = Point::new(number(y)?, number(x)?);
        if size.contains(cell) {
            Ok(cell)
        } else {
            Err(format!("x {x}, y {y} is off the map").into())
        }
    };
    let published: f64 = number(length)?;
    if !(0.0..f64::INFINITY).contains(&published) {
        return Err(format!("{length} is no length").into());
    }
    Ok(Query {
        from: cell(x, y)?,
        to: cell(goal_x, goal_y)?,
        published,
        precision: length
            .split_once('.')
            .map_or(0.0, |(_, digits)| 0.1_f64.powf(digits.len() as f64)),
    })
}

fn number<T: FromStr<Err: Error>>(word: &str) -> Outcome<T> {
    Ok(word.parse().map_err(|error| format!("{word:?}: {error}"))?)
}
