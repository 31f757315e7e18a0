use std::{mem, vec::Drain};

use super::moves::Arrival;
use crate::spare;

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub(super) priority: usize,
    pub(super) arrival: Arrival,
}

const DIGIT_BITS: u32 = 6;
const RADIX: usize = 1 << DIGIT_BITS;
const LEVELS: usize = usize::BITS.div_ceil(DIGIT_BITS) as usize;

/// A radix queue in base 64, for priorities that never fall below the last one taken.
///
/// An entry is filed by the highest digit in which it differs from that priority. So level 0 is a
/// plain bucket queue, which small costs seldom leave, and a higher bucket is spread over the
/// levels below when its turn comes.
#[derive(Debug)]
pub(super) struct Queue {
    /// The last priority taken.
    pub(super) floor: usize,
    /// For each level, a bit for each bucket that is not empty.
    filled: [u64; LEVELS],
    buckets: Vec<Vec<Entry>>,
}

impl Queue {
    pub(super) fn new() -> Self {
        Self { floor: 0, filled: [0; LEVELS], buckets: spare::take_clear(RADIX, Vec::new()) }
    }

    #[inline]
    pub(super) fn push(&mut self, entry: Entry) {
        let index = if entry.priority ^ self.floor < RADIX {
            self.filled[0] |= 1 << (entry.priority % RADIX);
            entry.priority % RADIX
        } else {
            self.open_far_bucket(entry.priority)
        };
        self.buckets[index].push(entry);
    }

    /// Marks the bucket for a priority above level 0 as filled, and gives its index.
    fn open_far_bucket(&mut self, priority: usize) -> usize {
        let level = (priority ^ self.floor).ilog2() / DIGIT_BITS;
        let digit = (priority >> (level * DIGIT_BITS)) % RADIX;
        let index = level as usize * RADIX + digit;
        if index >= self.buckets.len() {
            self.buckets.resize(index + 1, Vec::new());
        }
        self.filled[level as usize] |= 1 << digit;
        index
    }

    /// Gives `visit` what is still in the queue, and keeps the buckets for the next search.
    pub(super) fn finish(mut self, mut visit: impl FnMut(Arrival)) {
        for (level, &filled) in self.buckets.chunks_mut(RADIX).zip(&self.filled) {
            if filled != 0 {
                level
                    .iter_mut()
                    .flat_map(|bucket| bucket.drain(..))
                    .for_each(|entry| visit(entry.arrival));
            }
        }
        spare::give(self.buckets);
    }

    /// The newest entries of least priority, `most` at most, unless there are none.
    #[inline]
    pub(super) fn take(&mut self, most: usize) -> Option<Drain<'_, Entry>> {
        if self.filled[0] == 0 {
            self.spread()?;
        }
        let digit = self.filled[0].trailing_zeros() as usize;
        self.floor = self.floor / RADIX * RADIX + digit;
        let bucket = &mut self.buckets[digit];
        let kept = bucket.len().saturating_sub(most);
        self.filled[0] ^= u64::from(kept == 0) << digit;
        Some(bucket.drain(kept..))
    }

    /// Refills level 0 from the first bucket above it, if there is one.
    fn spread(&mut self) -> Option<()> {
        let level = self.filled.iter().position(|&buckets| buckets != 0)?;
        let digit = self.filled[level].trailing_zeros() as usize;
        self.filled[level] ^= 1 << digit;
        let mut entries = mem::take(&mut self.buckets[level * RADIX + digit]);
        self.floor = entries.iter().map(|entry| entry.priority).min()?;
        for entry in entries.drain(..) {
            self.push(entry);
        }
        self.buckets[level * RADIX + digit] = entries;
        Some(())
    }
}
