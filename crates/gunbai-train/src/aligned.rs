//! Numbers that begin on a cache line, so that no vector of them straddles two.

use std::ops::{Deref, DerefMut};

const LINE: usize = 64;

pub struct Aligned {
    /// The numbers come last, after the padding.
    storage: Vec<f32>,
    padding: usize,
}

impl Aligned {
    pub fn zeros(length: usize) -> Aligned {
        let mut storage = vec![0.0; length + LINE];
        let padding = storage.as_ptr().align_offset(LINE).min(LINE);
        storage.truncate(padding + length);
        Aligned { storage, padding }
    }
}

impl From<&[f32]> for Aligned {
    fn from(numbers: &[f32]) -> Aligned {
        let mut copy = Aligned::zeros(numbers.len());
        copy.copy_from_slice(numbers);
        copy
    }
}

impl Clone for Aligned {
    fn clone(&self) -> Aligned {
        Aligned::from(&**self)
    }
}

impl Deref for Aligned {
    type Target = [f32];

    #[inline(always)]
    fn deref(&self) -> &[f32] {
        &self.storage[self.padding..]
    }
}

impl DerefMut for Aligned {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.storage[self.padding..]
    }
}
