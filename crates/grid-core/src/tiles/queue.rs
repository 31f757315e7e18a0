/// A ring of tile numbers whose push needs no branch. A tile is in it at most once.
#[derive(Default)]
pub(super) struct Queue {
    ring: Vec<u32>,
    head: usize,
    tail: usize,
}

impl Queue {
    pub(super) fn new(tiles: usize) -> Self {
        Self { ring: vec![0; (tiles + 1).next_power_of_two()], head: 0, tail: 0 }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.tail - self.head
    }

    #[inline(always)]
    pub(super) fn push_if(&mut self, wanted: bool, tile: usize) {
        let place = self.tail & (self.ring.len() - 1);
        self.ring[place] = tile as u32;
        self.tail += usize::from(wanted);
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> usize {
        let place = self.head & (self.ring.len() - 1);
        self.head += 1;
        self.ring[place] as usize
    }
}
