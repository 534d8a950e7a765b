//! What a game tells the network beyond where the pieces stand.
//!
//! Attacks, threats and mobility follow from the placement, but a small network needs a great many games
//! to work them out. A cue is one such fact about one side, as a number below [`Spec::cues`](crate::Spec::cues).
//! Stored networks depend on what each number means, so a game's cues never change, and new ones come last.

/// The cues of one side in one position. A cue may occur several times.
#[derive(Clone, Debug)]
pub struct Cues {
    numbers: [u32; 256],
    /// Only a board crowded by hand has more cues than this counts. It then starts again.
    length: u8,
}

impl Default for Cues {
    fn default() -> Cues {
        Cues { numbers: [0; 256], length: 0 }
    }
}

impl Cues {
    /// Adds the cue `number`.
    #[inline(always)]
    pub fn push(&mut self, number: u32) {
        self.push_if(true, number);
    }

    /// Adds the cue `number` if `condition` holds, without a branch.
    #[inline(always)]
    pub fn push_if(&mut self, condition: bool, number: u32) {
        self.numbers[usize::from(self.length)] = number;
        self.length = self.length.wrapping_add(condition.into());
    }

    /// Drops the cues from the number `end` on.
    pub fn keep_below(&mut self, end: u32) {
        for index in 0..usize::from(std::mem::take(&mut self.length)) {
            let number = self.numbers[index];
            self.push_if(number < end, number);
        }
    }

    /// The cues added since the last call.
    #[inline(always)]
    pub fn take(&mut self) -> &[u32] {
        &self.numbers[..usize::from(std::mem::take(&mut self.length))]
    }
}
