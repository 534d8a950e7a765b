//! What people and engines say about a move.

use std::fmt;

/// The annotations of one node of a record.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// Free text, with `\n` between lines.
    pub comment: String,
    /// The name under which a reader can jump here; empty for none.
    pub bookmark: String,
    /// An engine's view of the position after the move.
    pub evaluation: Option<Eval>,
    /// A verdict on the move.
    pub mark: Option<Mark>,
    /// The coach's review of the move, as one line that only the coach reads; empty for none.
    pub review: String,
}

impl Notes {
    pub(crate) const NONE: &Notes = &Notes {
        comment: String::new(),
        bookmark: String::new(),
        evaluation: None,
        mark: None,
        review: String::new(),
    };

    /// Whether nothing is said.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self == Notes::NONE
    }
}

/// An evaluation from the first player's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eval {
    /// Hundredths of a pawn or soldier.
    Centipawns(i32),
    /// Mate in so many plies; negative if the second player mates.
    Mate(i32),
}

impl fmt::Display for Eval {
    /// `+120`, or `#5` and `#-5` for a mate.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match self {
            Eval::Centipawns(0) => "0".to_owned(),
            Eval::Centipawns(value) => format!("{value:+}"),
            Eval::Mate(plies) => format!("#{plies}"),
        })
    }
}

/// A verdict on a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// `!`
    Good,
    /// `?`
    Mistake,
    /// `!!`
    Brilliant,
    /// `??`
    Blunder,
    /// `!?`
    Interesting,
    /// `?!`
    Inaccuracy,
}

impl Mark {
    /// Every mark, in the order of PGN's glyphs `$1` to `$6`.
    pub const ALL: [Mark; 6] =
        [Mark::Good, Mark::Mistake, Mark::Brilliant, Mark::Blunder, Mark::Interesting, Mark::Inaccuracy];

    /// What follows the move in print.
    #[must_use]
    pub const fn symbol(self) -> &'static str {
        ["!", "?", "!!", "??", "!?", "?!"][self as usize]
    }

    /// The mark in lower-case English.
    #[must_use]
    pub const fn as_str(self) -> &'static str {
        ["good", "mistake", "brilliant", "blunder", "interesting", "inaccuracy"][self as usize]
    }

    pub(crate) const fn japanese(self) -> &'static str {
        ["好手", "悪手", "妙手", "大悪手", "勝負手", "疑問手"][self as usize]
    }
}
