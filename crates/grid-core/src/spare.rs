//! Arrays that pass from one search to the thread's next, which then pays neither to clear a whole
//! grid nor for the system to map fresh memory.

use std::{any::Any, cell::RefCell, mem};

type Spares = Vec<Box<dyn Any>>;

/// An array that was given back, as it was then, or an empty one. Each use has a type of its own.
pub(crate) fn take<T: 'static>() -> Vec<T> {
    *take_any(|spare| spare.is::<Vec<T>>())
        .and_then(|spare| spare.downcast().ok())
        .unwrap_or_default()
}

/// At least `count` of `zero`, for arrays that are cleared before they are given back.
#[track_caller]
pub(crate) fn take_clear<T: Clone + 'static>(count: usize, zero: T) -> Vec<T> {
    assert!(count <= 1 << 31, "a space of {count} states has more than 2³¹; use Hashed");
    let array = take();
    if array.len() < count { vec![zero; count] } else { array }
}

pub(crate) fn give<T: 'static>(array: Vec<T>) {
    give_any(Box::new(array));
}

// These are not generic, or every solver would compile them again for each type.
fn take_any(is_wanted: fn(&dyn Any) -> bool) -> Option<Box<dyn Any>> {
    with_spares(|spares| Some(spares.remove(spares.iter().position(|spare| is_wanted(&**spare))?)))?
}

fn give_any(array: Box<dyn Any>) {
    with_spares(|spares| {
        spares.insert(0, array);
        spares.truncate(12);
    });
}

/// Gives `None` while the thread is ending.
fn with_spares<R>(action: impl FnOnce(&mut Spares) -> R) -> Option<R> {
    thread_local!(static SPARES: RefCell<Spares> = RefCell::default());
    SPARES.try_with(|spares| action(&mut spares.borrow_mut())).ok()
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
