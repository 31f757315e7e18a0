use super::{
    Found, Space,
    found::{Node, forget},
    moves::add_step,
    queue::Queue,
};
use crate::{
    Point, Size,
    spare::{self, List},
};

/// So few cells at a time that a byte can count their neighbours, and no bound need be checked.
const BATCH: usize = u8::MAX as usize / 4;

/// [`dijkstra`](super::dijkstra) between cells that share a side, where a step costs the `toll` of
/// the cell that it enters, and `None` is a wall. A start's own toll is not asked, and a
/// wall's may be asked from each side.
///
/// The first way found into such a cell is a cheapest one, so no costs are compared. That makes
/// this the faster of the two.
///
/// ```
/// use grid_core::prelude::*;
///
/// // The least risky way across a cave, round its rock.
/// let cave: Grid<char> = "116\n1#8\n213".parse()?;
/// let found = search::dijkstra_on_cells(
///     cave.size(),
///     [Point::new(0, 0)],
///     |to| cave[to].to_digit(10).map(|risk| risk as usize),
///     |cell| cell == cave.size().last(),
/// );
/// assert_eq!(found.cost(), Some(7));
/// # Ok::<(), GridError>(())
/// ```
///
/// # Panics
/// If a start is outside `size`, or a cost overflows.
///
/// # Complexity
/// O(cells reached × log₆₄ of the greatest cost) time. Memory is a byte for each cell and 16 for
/// each one reached, beside the queue.
#[inline]
#[track_caller]
pub fn dijkstra_on_cells(
    size: Size,
    starts: impl IntoIterator<Item = Point>,
    mut toll: impl FnMut(Point) -> Option<usize>,
    mut is_goal: impl FnMut(Point) -> bool,
) -> Found<Size> {
    let columns = size.columns() as u32;
    let mut marks = spare::take_clear(size.area(), false);
    let is_met = &mut marks[..size.area()];
    let mut queue = Queue::new();
    let mut nodes = List::new();
    let mut costs = List::new();
    for start in starts {
        let number = size.index_inside(start);
        queue.push_if(!is_met[number], 0, Node { number: number as u32, parent: u32::MAX });
        is_met[number] = true;
    }
    let mut goal = None;
    // The cells that a batch meets for the first time.
    let mut fresh = [Node::default(); 1 << u8::BITS];
    loop {
        let Some(batch) = queue.take(BATCH) else { break };
        let mut count: u8 = 0;
        for (cost, Node { number, parent }) in batch {
            if goal.is_some() {
                // The rest of the queue is only cleared away.
                is_met[number as usize] = false;
                continue;
            }
            let place = nodes.len;
            nodes.push_if(true, Node { number, parent });
            costs.push_if(true, cost);
            let from = size.state(number);
            if is_goal(from) {
                goal = Some((place, cost));
                continue;
            }
            // A step off the top or the bottom leaves the array.
            let mut meet = |number: u32| {
                if let Some(mark) = is_met.get_mut(number as usize) {
                    fresh[usize::from(count)] = Node { number, parent: place as u32 };
                    count += u8::from(!*mark);
                    *mark = true;
                }
            };
            meet(number.wrapping_sub(columns));
            meet(number + columns);
            if from.column > 0 {
                meet(number - 1);
            }
            if from.column + 1 < size.columns() {
                meet(number + 1);
            }
        }
        for &node in &fresh[..count.into()] {
            let cost = toll(size.state(node.number));
            // A wall keeps no mark, as nothing would clear it.
            is_met[node.number as usize] = cost.is_some();
            queue.push_if(cost.is_some(), add_step(queue.floor, cost.unwrap_or(0)), node);
        }
    }
    spare::give(queue.buckets);
    forget(marks, &nodes);
    Found::new(size, nodes, costs.into(), goal)
}
