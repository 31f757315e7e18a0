use std::{array, mem};

use super::pool;

/// The number of priorities, from the floor on, that have a bucket.
pub(super) const BUCKETS: usize = 1024;
const WORDS: usize = BUCKETS / 64;

/// A bucket queue (Dial's algorithm), for priorities that never fall below the last one taken.
/// Priorities that are too large for its ring of buckets wait in a radix heap.
#[derive(Debug)]
pub(super) struct Queue<T> {
    /// The least priority that an item may have.
    pub(super) floor: usize,
    buckets: Box<[Vec<T>; BUCKETS]>,
    /// A bit for each bucket that is not empty. The bit of the floor's bucket may be out of date.
    filled: [u64; WORDS],
    /// The radix heap. An item's level is the highest bit in which its priority differs from `base`.
    levels: Vec<Level<T>>,
    /// A bit for each level that is not empty.
    filled_levels: u64,
    /// The last priority that was taken from the radix heap.
    base: usize,
}

#[derive(Debug)]
struct Level<T> {
    least: usize,
    items: Vec<(usize, T)>,
}

impl<T: Copy + 'static> Queue<T> {
    pub(super) fn new() -> Self {
        let buckets = pool::take().unwrap_or_else(|| Box::new(array::from_fn(|_| Vec::new())));
        Self { floor: 0, buckets, filled: [0; WORDS], levels: vec![], filled_levels: 0, base: 0 }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, priority: usize, item: T) {
        if priority - self.floor < BUCKETS {
            return self.push_near(priority, item);
        }
        let index = (priority ^ self.base).ilog2() as usize;
        while self.levels.len() <= index {
            self.levels.push(Level { least: usize::MAX, items: Vec::new() });
        }
        self.filled_levels |= 1 << index;
        let level = &mut self.levels[index];
        level.least = level.least.min(priority);
        level.items.push((priority, item));
    }

    /// [`push`](Self::push), out of line, for a loop in which it would slow the near steps.
    #[inline(never)]
    pub(super) fn push_far(&mut self, priority: usize, item: T) {
        self.push(priority, item);
    }

    /// [`push`](Self::push) for a priority that is less than [`BUCKETS`] above the floor.
    #[inline(always)]
    pub(super) fn push_near(&mut self, priority: usize, item: T) {
        self.filled[priority / 64 % WORDS] |= 1 << (priority % 64);
        self.buckets[priority % BUCKETS].push(item);
    }

    /// The items whose priority is the floor, the newest last.
    #[inline(always)]
    pub(super) fn bucket(&mut self) -> &mut Vec<T> {
        &mut self.buckets[self.floor % BUCKETS]
    }

    /// Raises the floor to the least priority and returns it, or `None` if the queue is empty.
    #[inline(always)]
    pub(super) fn advance(&mut self) -> Option<usize> {
        let from = self.floor % BUCKETS;
        if !self.buckets[from].is_empty() {
            return Some(self.floor);
        }
        // Pass a large array on to a later bucket, so that a few arrays are reused and stay cached.
        if self.buckets[from].capacity() > 64 && self.buckets[(from + 16) % BUCKETS].is_empty() {
            self.buckets.swap(from, (from + 16) % BUCKETS);
        }
        self.filled[from / 64] &= !(1 << (from % 64));
        let ahead = self.filled[from / 64] >> (from % 64);
        if ahead != 0 && self.filled_levels == 0 {
            self.floor += ahead.trailing_zeros() as usize;
            return Some(self.floor);
        }
        self.advance_far(from)
    }

    /// [`advance`](Self::advance), looking through the whole ring and the radix heap.
    fn advance_far(&mut self, from: usize) -> Option<usize> {
        let lowest = self.filled_levels.trailing_zeros() as usize;
        if self.filled.iter().fold(0, |all, word| all | word) != 0 {
            let ahead = |bucket: usize| self.filled[bucket / 64 % WORDS] >> (bucket % 64);
            let mut bucket = from;
            while ahead(bucket) == 0 {
                bucket = (bucket | 63) + 1;
            }
            self.floor += bucket - from + ahead(bucket).trailing_zeros() as usize;
            if self.filled_levels == 0 || self.floor < self.levels[lowest].least {
                return Some(self.floor);
            }
        }
        // Each item of the lowest level moves to the ring or to a lower level.
        let level = self.levels.get_mut(lowest)?;
        self.base = mem::replace(&mut level.least, usize::MAX);
        self.floor = self.base;
        self.filled_levels &= self.filled_levels - 1;
        let mut items = mem::take(&mut level.items);
        for (priority, item) in items.drain(..) {
            self.push(priority, item);
        }
        self.levels[lowest].items = items;
        Some(self.floor)
    }

    /// Calls `forget` on each item that is left, and keeps the buckets for the next search.
    pub(super) fn finish(mut self, mut forget: impl FnMut(T)) {
        self.levels.drain(..).flat_map(|level| level.items).for_each(|(_, item)| forget(item));
        self.filled_levels = 0;
        while self.advance().is_some() {
            self.bucket().drain(..).for_each(&mut forget);
        }
        pool::give_back(self.buckets);
    }
}
