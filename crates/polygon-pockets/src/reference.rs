use itertools::Itertools;
use judge_kit::prelude::*;

/// Counts the squares between the outermost sides of their row or column, less the polygon's area.
pub(crate) fn by_spans(polygon: &plane::Polygon) -> usize {
    let (min, max) = (polygon.bounds().min(), polygon.bounds().max());
    let (width, height) = (max.x - min.x, max.y - min.y);
    let mut rows = vec![(width, 0); height as usize];
    let mut columns = vec![(height, 0); width as usize];
    let widen = |spans: &mut [(i64, i64)], from: i64, to: i64, at: i64| {
        for span in &mut spans[from.min(to) as usize..from.max(to) as usize] {
            *span = (span.0.min(at), span.1.max(at));
        }
    };
    let mut area = 0;
    for (from, to) in polygon.corners().iter().map(|&corner| corner - min).circular_tuple_windows()
    {
        widen(&mut rows, from.y, to.y, to.x);
        widen(&mut columns, from.x, to.x, to.y);
        area += to.x * (to.y - from.y);
    }
    let mut between = 0;
    for (y, &(left, right)) in (0..).zip(&rows) {
        for (x, &(top, bottom)) in (0..).zip(&columns) {
            between += usize::from((left..right).contains(&x) || (top..bottom).contains(&y));
        }
    }
    between - area.unsigned_abs() as usize
}
