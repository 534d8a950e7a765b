//! The scale on which the search compares positions: centipawns, with wins far above them.

/// The deepest ply that the search reaches.
pub const MAX_PLY: usize = 128;
/// Beyond every value.
pub const INFINITE: i32 = 32_001;
/// A win now. A win in `n` plies is `MATE - n`.
pub const MATE: i32 = 32_000;
/// Values from here up are forced wins.
pub const FORCED_WIN: i32 = MATE - 1_000;
/// A line that would win if it were repeated to the end. The opponent can still deviate, so it is no mate.
pub const REPETITION_WIN: i32 = 28_000;
/// The largest evaluation.
pub const MAX_EVALUATION: i32 = 27_000;

pub const fn win_in(ply: usize) -> i32 {
    MATE - ply as i32
}

pub const fn loss_in(ply: usize) -> i32 {
    -win_in(ply)
}

/// Whether `value` comes from the end of a game rather than from an evaluation.
pub const fn is_decisive(value: i32) -> bool {
    value.abs() > MAX_EVALUATION
}

/// Whether `value` comes from a repetition that one side wins.
pub const fn is_by_repetition(value: i32) -> bool {
    is_decisive(value) && value.abs() < FORCED_WIN
}

/// Counts a forced result from `plies` further down the line, or further up if that is negative.
pub const fn shifted(value: i32, plies: i32) -> i32 {
    if value.abs() >= FORCED_WIN { value + value.signum() * plies } else { value }
}
