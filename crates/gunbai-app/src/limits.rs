//! The limits that hold on every host. `docs/programmers/server.md` states them.

use std::time::Duration;

use crate::error::{Code, Result};

/// The main line of one game, which is replayed whole for many requests.
pub const GAME_PLIES: usize = 20_000;
/// One game with its variations.
pub const TREE_NODES: usize = 200_000;
/// One game as the library stores it.
pub const GAME_BYTES: usize = 32 << 20;
/// The games that records may define anew: in one file, and in one run for the owner and for guests. A program
/// never forgets a game's rules and has room for 256, so these leave some for the user's variant files.
pub const DEFINITIONS_A_FILE: usize = 16;
pub const DEFINITIONS_A_RUN: [usize; 2] = [128, 32];
pub const SOCKETS_A_SEAT: usize = 8;
pub const SPECTATORS: usize = 64;
pub const NAME_CHARACTERS: usize = 60;
pub const LONGEST_SEARCH: Duration = Duration::from_secs(600);
pub const LONGEST_CLOCK: Duration = Duration::from_secs(100 * 3600);

pub fn check_plies(plies: usize) -> Result<()> {
    if plies > GAME_PLIES {
        return Err(Code::TooLarge.because(format_args!("a game has at most {GAME_PLIES} plies")));
    }
    Ok(())
}

pub fn check_nodes(nodes: usize) -> Result<()> {
    if nodes > TREE_NODES {
        let message = format!("a game has at most {TREE_NODES} moves with all its variations");
        return Err(Code::TooLarge.because(message));
    }
    Ok(())
}
