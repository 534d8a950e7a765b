//! What a game tells the policy of its moves.
//!
//! A move cue is one fact about a move, as a number below [`Searchable::MOVE_CUES`](crate::Searchable::MOVE_CUES).
//! Stored networks depend on what each number means, so a game's move cues never change.

/// The targets of the last move and of the one before it, as far as there were such moves.
pub type RecentTargets = [Option<u8>; 2];

/// The most moves that are told at once.
pub const BATCH: usize = 16;

/// The cues of some moves, with a column for each move, so that vector instructions can work them out side by side.
pub struct MoveBatch<const N: usize> {
    /// How many columns hold a move.
    pub length: usize,
    /// Each move has the cues of three groups that were told before,
    pub groups: [[u8; BATCH]; 3],
    /// and these of its own.
    pub cues: [[u16; BATCH]; N],
}

impl<const N: usize> MoveBatch<N> {
    /// The groups and the cues of each move.
    #[inline(always)]
    pub fn moves(&self) -> impl Iterator<Item = ([u8; 3], [u16; N])> {
        (0..self.length.min(BATCH)).map(
            #[inline(always)]
            |column| {
                (
                    std::array::from_fn(|row| self.groups[row][column]),
                    std::array::from_fn(|row| self.cues[row][column]),
                )
            },
        )
    }
}

/// Hears the cues of a list of moves. What many moves have in common, such as a target, is told once, as a group.
pub trait MoveObserver {
    /// The cues of the group that the game calls `number`.
    fn group<const N: usize>(&mut self, number: u8, cues: [u16; N]);

    /// The next moves.
    fn next_moves<const N: usize>(&mut self, batch: &MoveBatch<N>);
}

/// Gives each group of cues, of the stated size, its first number.
#[macro_export]
macro_rules! number_cues {
    ($next:expr; $(#[$doc:meta])* $name:ident: $size:expr, $($rest:tt)*) => {
        $(#[$doc])* const $name: u16 = $next;
        $crate::number_cues!($name + $size; $($rest)*);
    };
    ($next:expr;) => {
        /// How many move cues there are.
        pub const COUNT: usize = $next as usize;
    };
}
