use std::mem;

/// A node that waits to be left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub(super) priority: usize,
    /// The node's cost when it was queued. If that has fallen since, the entry is stale.
    pub(super) cost: usize,
    pub(super) place: u32,
}

const DIGIT_BITS: u32 = 6;
const RADIX: usize = 1 << DIGIT_BITS;
const LEVELS: usize = usize::BITS.div_ceil(DIGIT_BITS) as usize;

/// A radix queue in base 64, for priorities that never fall below the last one taken.
///
/// An entry is filed by the highest digit in which it differs from that priority. So level 0 is a
/// plain bucket queue, which small costs seldom leave, and a higher bucket is spread over the
/// levels below when its turn comes. Of equal priorities the newest goes first, which takes A*
/// straight across open ground.
#[derive(Debug, Default)]
pub(super) struct Queue {
    floor: usize,
    /// For each level, a bit for each bucket that is not empty.
    filled: [u64; LEVELS],
    buckets: Vec<Vec<Entry>>,
}

impl Queue {
    /// Adds `entry`. A priority below the last one taken counts as that.
    #[inline]
    pub(super) fn push(&mut self, mut entry: Entry) {
        entry.priority = entry.priority.max(self.floor);
        let level = ((entry.priority ^ self.floor) | 1).ilog2() / DIGIT_BITS;
        let digit = (entry.priority >> (level * DIGIT_BITS)) % RADIX;
        let bucket = level as usize * RADIX + digit;
        if bucket >= self.buckets.len() {
            self.buckets.resize(bucket + 1, Vec::new());
        }
        self.filled[level as usize] |= 1 << digit;
        self.buckets[bucket].push(entry);
    }

    /// Takes an entry of least priority.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<Entry> {
        if self.filled[0] == 0 {
            self.spread()?;
        }
        let digit = self.filled[0].trailing_zeros() as usize;
        let entry = self.buckets[digit].pop()?;
        if self.buckets[digit].is_empty() {
            self.filled[0] &= !(1 << digit);
        }
        self.floor = entry.priority;
        Some(entry)
    }

    /// Refills level 0 from the first bucket above it, if there is one.
    fn spread(&mut self) -> Option<()> {
        let level = self.filled.iter().position(|&buckets| buckets != 0)?;
        let digit = self.filled[level].trailing_zeros() as usize;
        self.filled[level] &= !(1 << digit);
        let mut entries = mem::take(&mut self.buckets[level * RADIX + digit]);
        self.floor = entries.iter().map(|entry| entry.priority).min()?;
        for entry in entries.drain(..) {
            self.push(entry);
        }
        self.buckets[level * RADIX + digit] = entries;
        Some(())
    }

    /// The entries that still wait, in no order.
    pub(super) fn waiting(&self) -> impl Iterator<Item = &Entry> {
        self.buckets.iter().flatten()
    }
}
