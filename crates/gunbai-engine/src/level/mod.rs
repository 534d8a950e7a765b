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
    /// How far judgement has come from the hand-made evaluation towards the network's, in percent.
    pub insight: i32,
    /// Whether the player follows exchanges past the horizon. One who does not takes any bait.
    pub sees_exchanges: bool,
    /// Whether the mate solver helps.
    pub proves_mates: bool,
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
        let (depth, nodes, misjudgement, insight) = match self.0 {
            1 => (1, u64::MAX, 90, 0),
            2 => (1, u64::MAX, 260, 0),
            3 => (1, u64::MAX, 110, 10),
            4 => (3, 300, 100, 25),
            5 => (5, 600, 70, 40),
            6 => (7, 1_200, 45, 60),
            7 => (10, 2_500, 30, 80),
            8 => (14, 6_000, 20, 100),
            9 => (20, 15_000, 10, 100),
            _ => (u32::MAX, u64::MAX, 0, 100),
        };
        Weakness {
            depth,
            nodes,
            misjudgement,
            insight,
            sees_exchanges: self.0 > 1,
            proves_mates: self == Level::FULL,
        }
    }
}

impl Default for Level {
    fn default() -> Level {
        Level::FULL
    }
}
