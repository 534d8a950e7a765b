//! Shogi's [cues](gunbai_core::Cues): the danger to a side's king and pieces, and the room that it has.
//!
//! Every evaluation lists them all, so they are worked out on whole sets of cells, with few loops and branches.

mod forks;
mod king;
mod numbers;
mod pieces;

use gunbai_core::{Cues, Kind, Side};

pub use numbers::{COUNT, FORMER_COUNT};

use crate::ShogiPosition;
use crate::bitboard::{Bitboard, Cell};
use crate::control::Control;

/// A position as one side must fear it.
struct View<'a> {
    position: &'a ShogiPosition,
    us: Side,
    own: &'a Control,
    enemy: &'a Control,
    /// Where the enemy can drop a piece without losing it, and where it can move one.
    safe_drops: Bitboard,
    safe_moves: Bitboard,
}

impl ShogiPosition {
    #[inline(always)]
    pub(crate) fn list_cues(&self, cues: &mut [Cues; 2]) {
        // Filled in place, and each side compiled apart: both show in the speed of the search.
        let (mut first, mut second) = (Control::NONE, Control::NONE);
        self.fill_control(Side::First, &mut first);
        self.fill_control(Side::Second, &mut second);
        let [firsts, seconds] = cues;
        View::new(self, Side::First, &first, &second).list(firsts, seconds);
        View::new(self, Side::Second, &second, &first).list(seconds, firsts);
    }
}

impl<'a> View<'a> {
    #[inline(always)]
    fn new(position: &'a ShogiPosition, us: Side, own: &'a Control, enemy: &'a Control) -> View<'a> {
        let safe_drops = (!own.any | (enemy.any - own.once)) - position.occupied();
        let safe_moves = (!own.any | (enemy.several - own.several)) - position.side(!us);
        View { position, us, own, enemy, safe_drops, safe_moves }
    }

    #[inline(always)]
    fn list(&self, cues: &mut Cues, theirs: &mut Cues) {
        let checking = match self.position.king(self.us) {
            Some(king) => self.king_cues(king, cues, theirs),
            None => Bitboard::EMPTY,
        };
        self.threat_cues(checking, cues);
        self.pawn_cues(cues);
        self.fork_cues(cues);
        self.major_cues(cues);
        self.camp_cues(cues);
    }

    /// Our pieces that have all the moves of `kind`.
    #[inline(always)]
    fn ours(&self, kind: Kind) -> Bitboard {
        self.position.moving_as(kind) & self.position.side(self.us)
    }

    #[inline(always)]
    fn king_bit(&self) -> Bitboard {
        self.position.king(self.us).map_or(Bitboard::EMPTY, Cell::bit)
    }

    #[inline(always)]
    fn enemy_holds(&self, kind: Kind) -> bool {
        self.position.hand(!self.us).has(kind)
    }

    /// Where the enemy can safely drop a piece of `kind`, or move one.
    #[inline(always)]
    fn landings(&self, kind: Kind) -> Bitboard {
        self.safe_drops.when(self.enemy_holds(kind)) | (self.safe_moves & self.enemy.by[kind.index()])
    }
}

#[cfg(test)]
mod tests {
    use super::numbers::*;
    use super::*;
    use crate::piece::{GOLD, ROOK};

    fn of_first(text: &str) -> Vec<u32> {
        let position = ShogiPosition::from_setup(&crate::spec().parse_setup(text).unwrap()).unwrap();
        let mut cues = <[Cues; 2]>::default();
        position.list_cues(&mut cues);
        cues[0].take().to_vec()
    }

    #[test]
    fn a_supported_gold_drop_is_a_safe_check_until_the_cell_is_defended() {
        let gold_check = DROP_CHECK + u32::from(GOLD.0);
        let cues = of_first("4k4/9/9/9/9/9/4p4/9/4K4 b g 1");
        // The cell ahead of the king is empty, attacked once and undefended.
        assert!([gold_check, SIEGE + 18 * 7, FLIGHTS + 4].iter().all(|cue| cues.contains(cue)), "{cues:?}");
        let cues = of_first("4k4/9/9/9/9/9/4p4/9/3GK4 b g 1");
        assert!(!cues.contains(&gold_check) && cues.contains(&(SIEGE + 18 * 7 + 1)), "{cues:?}");
    }

    #[test]
    fn a_gold_drop_that_leaves_no_flight_threatens_mate() {
        assert!(of_first("4k4/9/9/9/9/9/4p4/9/4K4 b g 1").contains(&MATING_DROP));
        assert!(of_first("4k4/9/9/9/9/9/4p4/9/4K4 w g 1").contains(&(MATING_DROP + 1)));
        // A silver leaves the two cells beside itself.
        let cues = of_first("4k4/9/9/9/9/9/4p4/9/4K4 b s 1");
        assert!(cues.contains(&(MATING_DROP + 2 * 2)) && cues.contains(&CONTACT_DROP), "{cues:?}");
        assert!(of_first("4k4/9/9/9/9/9/3gp4/9/4K4 b - 1").contains(&MATING_MOVE));
    }

    #[test]
    fn each_piece_has_its_fork() {
        for (board, hand, cue) in [
            ("3G1G3/9/8K", "n", KNIGHT_FORK + 3 + 2),
            ("2R1G4/9/8K", "s", FORK + 1),
            ("7R1/9/3K5", "b", FORK + 3),
            ("9/9/S3K4", "r", FORK + 5),
            ("4B4/4R4/8K", "l", FORK + 7),
        ] {
            let cues = |hand| of_first(&format!("4k4/9/9/9/9/9/{board} b {hand} 1"));
            assert!(cues(hand).contains(&cue) && !cues("-").contains(&cue), "{hand}: {:?}", cues(hand));
        }
    }

    #[test]
    fn a_mirrored_board_has_the_same_cues() {
        let sorted = |text| {
            let mut cues = of_first(text);
            cues.sort_unstable();
            cues
        };
        assert_eq!(
            sorted("l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1"),
            sorted("ln6l/kg1+P5/3S1pn2/pP4p1p/1pS2P3/P1P2bPP1/1SG5P/8R/LKb4NL w RGgsn5p 1")
        );
    }

    #[test]
    fn a_rook_is_loose_then_harassed_then_attacked() {
        let rook = u32::from(ROOK.0);
        assert!(of_first("4k4/9/9/9/9/R8/9/9/4K4 b - 1").contains(&(LOOSE + rook)));
        assert!(of_first("l3k4/9/9/p8/9/R8/9/9/4K4 b - 1").contains(&(HARASSED + rook)));
        assert!(of_first("4k4/9/9/9/p8/R8/9/9/4K4 b - 1").contains(&(THREAT + 12 * rook + 9)));
    }
}
