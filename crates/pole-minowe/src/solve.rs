use crate::Field;

/// The fewest mines on any route from A to B.
///
/// The field is already in the tiles that [`grid_core::fewest_marked`] searches. Its doc teaches
/// the idea.
///
/// # Complexity
/// O(cells) time, and under a byte a cell unless the field is only a few cells thin.
pub fn fewest_mines(field: &Field) -> usize {
    grid_core::fewest_marked(&field.mines, field.start, field.goal)
}
