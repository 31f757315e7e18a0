//! Arrays that pass from one search to the thread's next, which then pays neither to clear a whole
//! grid nor for the system to map fresh memory.

use std::{
    any::{Any, TypeId},
    cell::RefCell,
    mem,
};

// What touches this is not generic, or every solver would compile it again for each type.
thread_local!(static SPARES: RefCell<Vec<Box<dyn Any>>> = RefCell::default());

/// An array that was given back, as it was then, or an empty one. Each use has a type of its own.
pub(crate) fn take<T: 'static>() -> Vec<T> {
    *take_any(TypeId::of::<Vec<T>>()).and_then(|spare| spare.downcast().ok()).unwrap_or_default()
}

/// At least `count` of `zero`, for arrays that are cleared before they are given back.
pub(crate) fn take_clear<T: Clone + 'static>(count: usize, zero: T) -> Vec<T> {
    assert!(count <= 1 << 31, "too many states; use Hashed");
    let array = take();
    if array.len() < count { vec![zero; count] } else { array }
}

pub(crate) fn give<T: 'static>(array: Vec<T>) {
    give_any(Box::new(array));
}

fn take_any(kind: TypeId) -> Option<Box<dyn Any>> {
    let spare = SPARES.try_with(|spares| {
        let place = spares.borrow().iter().position(|spare| (**spare).type_id() == kind)?;
        Some(spares.borrow_mut().remove(place))
    });
    spare.ok()?
}

/// While the thread is ending, the array is only freed.
fn give_any(array: Box<dyn Any>) {
    let _ = SPARES.try_with(|spares| {
        spares.borrow_mut().insert(0, array);
        spares.borrow_mut().truncate(12);
    });
}

/// A list in a spare array, to which adding on a condition takes no branch.
#[derive(Clone, Debug)]
pub(crate) struct List<T: 'static> {
    /// Rubbish from `len` on.
    pub(crate) array: Vec<T>,
    pub(crate) len: usize,
}

impl<T: Copy + Default> List<T> {
    pub(crate) fn new() -> Self {
        Self { array: take(), len: 0 }
    }

    #[inline]
    pub(crate) fn items(&self) -> &[T] {
        &self.array[..self.len]
    }

    /// Writes `item` either way, as a guess that fails costs far more.
    #[inline(always)]
    pub(crate) fn push_if(&mut self, wanted: bool, item: T) {
        let len = self.len;
        *slot(&mut self.array, len) = item;
        self.len = len + usize::from(wanted);
    }
}

impl<T> Drop for List<T> {
    fn drop(&mut self) {
        give(mem::take(&mut self.array));
    }
}

/// The item at `index`, for which zeros are added if `array` is too short.
#[inline(always)]
pub(crate) fn slot<T: Clone + Default>(array: &mut Vec<T>, index: usize) -> &mut T {
    if index < array.len() { &mut array[index] } else { lengthen(array, index) }
}

#[cold]
#[inline(never)]
pub(crate) fn lengthen<T: Clone + Default>(array: &mut Vec<T>, index: usize) -> &mut T {
    array.resize(index + 512, T::default());
    &mut array[index]
}
