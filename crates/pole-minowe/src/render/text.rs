use grid_core::Direction;
use itertools::Itertools;
use judge_kit::render::Ink;
use pole_minowe::{Field, Grid, Point, PoleMinowe, Route};

/// How many mines a summary names.
const MINES_NAMED: usize = 8;

pub(crate) fn text(_: &PoleMinowe, field: &Field, width: usize) -> String {
    let route = Route::of(field);
    let columns = field.size().columns();
    let summary = Ink::Strong.paint(super::summary(&route));
    if columns + 2 > width {
        return format!("{summary}\n{}", outline(field, &route));
    }
    let mut cells =
        Grid::from_fn(field.size(), |point| if field.is_mined(point) { 'x' } else { '.' });
    for (&from, &to) in route.cells().iter().tuple_windows() {
        cells[from] = if field.is_mined(from) { '*' } else { arrow(from, to) };
    }
    cells[field.start()] = 'A';
    cells[field.goal()] = 'B';
    let gap = if 2 * columns < width { " " } else { "" };
    let rows = cells.rows().map(|row| format!("  {}\n", row.iter().copied().map(paint).join(gap)));
    let [east, south, west, north, cleared] = ['>', 'v', '<', '^', '*'].map(paint);
    let legend =
        format!("{east} {south} {west} {north} route   {cleared} mine to clear   x other mine");
    format!("{summary}\n\n{}\n{legend}", rows.collect::<String>())
}

fn outline(field: &Field, route: &Route) -> String {
    let name = |point: &Point| format!("({}, {})", point.row + 1, point.column + 1);
    let mut text = format!(
        "As (row, column), A is {} and B is {}.\n",
        name(&field.start()),
        name(&field.goal())
    );
    if !route.mines().is_empty() {
        let more = if route.mines().len() > MINES_NAMED { " ..." } else { "" };
        text += &format!(
            "Mines: {}{more}\n",
            route.mines().iter().take(MINES_NAMED).map(name).join(" ")
        );
    }
    text + &format!("A {} field is too wide to draw here; use --format svg.", field.size())
}

fn arrow(from: Point, to: Point) -> char {
    match Direction::between(from, to) {
        Some(Direction::North) => '^',
        Some(Direction::South) => 'v',
        Some(Direction::West) => '<',
        _ => '>',
    }
}

fn paint(cell: char) -> String {
    match cell {
        '.' => Ink::Faint.paint(cell),
        'x' => cell.to_string(),
        '*' => Ink::Orange.paint(cell),
        _ => Ink::Blue.paint(cell),
    }
}
