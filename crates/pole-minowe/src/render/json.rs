use judge_kit::render::Json;
use pole_minowe::{Field, Point, PoleMinowe, Route};

#[derive(serde::Serialize)]
struct Cell {
    row: usize,
    column: usize,
}

pub(crate) fn json(_: &PoleMinowe, field: &Field) -> Json {
    let route = Route::of(field);
    let cell = |point: &Point| Cell { row: point.row + 1, column: point.column + 1 };
    Json::new(route.mines().len(), "route", route.cells().iter().map(cell).collect::<Vec<_>>())
}
