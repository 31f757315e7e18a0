use std::hash::{BuildHasherDefault, Hasher};

/// Hashes a board by one multiplication. Only boards near the goal are ever stored, so input cannot
/// flood a bucket.
pub(crate) type Multiply = BuildHasherDefault<Product>;

#[derive(Default)]
pub(crate) struct Product(u64);

impl Hasher for Product {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.write_u32(byte.into());
        }
    }

    #[inline]
    fn write_u32(&mut self, board: u32) {
        self.0 = (self.0 ^ u64::from(board)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0 ^ (self.0 >> 32)
    }
}
