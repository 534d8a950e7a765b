//! What each level holds back, and the grades between two levels.

use super::Grade;

/// What a level holds back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weakness {
    /// The last iteration.
    pub depth: u32,
    /// The most positions visited.
    pub nodes: u64,
    /// The most by which a position is misjudged, in centipawns.
    pub misjudgement: i32,
    /// How far judgement has come from the hand-made evaluation towards the network's, in percent.
    pub insight: i32,
    /// The centipawns that a move is marked down for each point of its [`idleness`](super::idleness).
    pub impatience: i32,
    /// Whether the player follows exchanges past the horizon. One who does not takes any bait.
    pub sees_exchanges: bool,
    /// Whether the mate solver helps.
    pub proves_mates: bool,
    /// Whether the network's policy guides the search.
    pub follows_policy: bool,
}

/// Depth, nodes, misjudgement and insight. The first iteration is always finished, whatever the nodes.
/// The last row is the top of the rating scale, which unlike level 10 must not depend on the time given.
const LEVELS: [[i32; 4]; 10] = [
    [1, 100, 90, 0],
    [1, 100, 260, 0],
    [1, 100, 110, 10],
    [3, 300, 100, 25],
    [5, 600, 70, 35],
    [7, 1_200, 45, 46],
    [10, 2_500, 30, 50],
    [14, 6_000, 20, 53],
    [20, 12_000, 10, 57],
    [30, 40_000, 0, 100],
];

impl Weakness {
    pub const NONE: Weakness = Weakness {
        depth: u32::MAX,
        nodes: u64::MAX,
        misjudgement: 0,
        insight: 100,
        impatience: 0,
        sees_exchanges: true,
        proves_mates: true,
        follows_policy: true,
    };

    /// Between two levels, amounts are blended. What cannot be is taken from either by `luck`, from 0 to 99.
    pub(super) fn at(grade: Grade, luck: u16) -> Weakness {
        let (level, share) = (usize::from(grade / 100), i32::from(grade % 100));
        let (lower, upper) = (LEVELS[level - 1], LEVELS[level.min(LEVELS.len() - 1)]);
        let [depth, nodes, misjudgement, insight] =
            std::array::from_fn(|index| lower[index] * (100 - share) + upper[index] * share);
        let drawn_level = (grade + luck) / 100;
        Weakness {
            depth: (depth as u32 + u32::from(luck)) / 100,
            nodes: nodes as u64 / 100,
            misjudgement: misjudgement / 100,
            insight: insight / 100,
            impatience: misjudgement / 200,
            sees_exchanges: drawn_level > 1,
            proves_mates: drawn_level == 10,
            follows_policy: drawn_level == 10,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_level_leaves_nothing_to_luck() {
        for grade in (100..=1_000).step_by(100) {
            assert_eq!(Weakness::at(grade, 0), Weakness::at(grade, 99), "{grade}");
        }
    }

    #[test]
    fn a_grade_between_levels_has_its_share_of_each() {
        assert_eq!((0..100).filter(|&luck| Weakness::at(130, luck).sees_exchanges).count(), 30);
        assert_eq!((0..100).map(|luck| Weakness::at(325, luck).depth).sum::<u32>(), 150);
        assert_eq!(Weakness::at(550, 0).nodes, 900);
    }
}
