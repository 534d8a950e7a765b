//! Playing below full strength, by a person's kinds of mistake: a short horizon and poor judgement.

/// A strength from 1, for someone who learned the rules today, to 10, which holds nothing back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

/// What a level holds back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weakness {
    /// The last iteration.
    pub depth: u32,
    /// The most positions visited.
    pub nodes: u64,
    /// The most by which a position is misjudged, in centipawns.
    pub misjudgement: i32,
    /// Whether the player follows exchanges past the horizon. One who does not takes any bait.
    pub sees_exchanges: bool,
}

impl Level {
    /// Full strength.
    pub const FULL: Level = Level(10);

    /// The level `number`, if it is from 1 to 10.
    #[must_use]
    pub const fn new(number: u8) -> Option<Level> {
        if number >= 1 && number <= 10 { Some(Level(number)) } else { None }
    }

    /// From 1 to 10.
    #[must_use]
    pub const fn number(self) -> u8 {
        self.0
    }

    pub(crate) fn weakness(self) -> Weakness {
        let (depth, nodes, misjudgement) = match self.0 {
            1 => (1, u64::MAX, 90),
            2 => (1, u64::MAX, 260),
            3 => (1, u64::MAX, 110),
            4 => (3, 500, 100),
            5 => (5, 1_200, 70),
            6 => (7, 3_000, 45),
            7 => (10, 8_000, 30),
            8 => (14, 22_000, 20),
            9 => (20, 60_000, 10),
            _ => (u32::MAX, u64::MAX, 0),
        };
        Weakness { depth, nodes, misjudgement, sees_exchanges: self.0 > 1 }
    }
}

impl Default for Level {
    fn default() -> Level {
        Level::FULL
    }
}
