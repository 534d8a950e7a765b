//! What a game tells the policy of its moves.
//!
//! A move cue is one fact about a move, as a number below [`Searchable::MOVE_CUES`](crate::Searchable::MOVE_CUES).
//! Stored networks depend on what each number means, so a game's move cues never change.

/// The targets of the last move and of the one before it, as far as there were such moves.
pub type RecentTargets = [Option<u8>; 2];

/// Hears the cues of a list of moves. What many moves have in common, such as a target, is told once, as a group.
pub trait MoveObserver {
    /// The cues of the group that the game calls `number`.
    fn group<const N: usize>(&mut self, number: u8, cues: [u16; N]);

    /// The next move has the cues of three `groups` that were told before, and its own `cues`.
    fn next_move<const N: usize>(&mut self, groups: [u8; 3], cues: [u16; N]);
}
