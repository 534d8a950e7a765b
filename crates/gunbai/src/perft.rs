//! Counting move sequences, by which move generators are checked against each other.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::thread;

use gunbai_core::Position;

use crate::{Game, Move};

impl Game {
    /// The number of legal sequences of `depth` moves, as `gunbai perft` counts them.
    ///
    /// ```
    /// # use gunbai::{Game, Variant};
    /// assert_eq!(Game::new(Variant::SHOGI).perft(3), 25_470);
    /// ```
    #[must_use]
    pub fn perft(&self, depth: u8) -> u64 {
        self.0.position().perft(depth)
    }

    /// [`Game::perft`] divided by the first move; empty at depth 0. Up to `threads` threads share the moves.
    ///
    /// ```
    /// # use gunbai::{Game, Variant};
    /// let counts = Game::new(Variant::SHOGI).perft_divide(3, 2);
    /// assert_eq!(counts.len(), 30);
    /// assert_eq!(counts.iter().map(|(_, count)| count).sum::<u64>(), 25_470);
    /// ```
    #[must_use]
    pub fn perft_divide(&self, depth: u8, threads: usize) -> Vec<(Move, u64)> {
        let Some(below) = depth.checked_sub(1) else { return Vec::new() };
        let counts: Vec<_> = self.legal_moves().into_iter().map(|mv| (mv, AtomicU64::new(0))).collect();
        let next = AtomicUsize::new(0);
        let work = || {
            while let Some((mv, count)) = counts.get(next.fetch_add(1, Relaxed)) {
                let mut position = self.0.position().clone();
                position.play(mv.inner).expect("the move is one of the legal ones");
                count.store(position.perft(below), Relaxed);
            }
        };
        thread::scope(|scope| {
            for _ in 1..threads.min(counts.len()) {
                // If the system refuses a thread, the others do its share.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        counts.into_iter().map(|(mv, count)| (mv, count.into_inner())).collect()
    }
}
