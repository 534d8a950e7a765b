//! Shogi's [cues](gunbai_core::Cues): the danger to a side's king and pieces, and the room that it has.

use gunbai_core::{Cues, Side};

use crate::ShogiPosition;
use crate::attacks::{self, on_open_board, ring, steps, surroundings};
use crate::bitboard::{Bitboard, Cell};
use crate::control::Control;
use crate::piece::{BISHOP, GOLD, KINDS, KNIGHT, LANCE, PAWN, ROOK, SILVER, Token};

// Each group's first number. The next group's says how many it has.
/// An attacked cell within two steps of the king: its offset, what stands on it, its attackers and defenders.
const SIEGE: u32 = 0;
/// The cells to which the king can flee.
const FLIGHTS: u32 = SIEGE + 25 * 3 * 2 * 3;
/// The cells next to the king that only it defends.
const WEAK_RING: u32 = FLIGHTS + 9;
/// The enemy has a safe check by dropping this kind,
const DROP_CHECK: u32 = WEAK_RING + 9;
/// or by moving it.
const MOVE_CHECK: u32 = DROP_CHECK + 7;
/// An attacked piece: its kind, the class of its cheapest attacker, and how well it is defended.
const THREAT: u32 = MOVE_CHECK + 7;
/// An undefended piece, from silver up, by kind.
const LOOSE: u32 = THREAT + KINDS as u32 * 4 * 3;
/// A piece that an enemy pawn can safely attack, by kind.
const HARASSED: u32 = LOOSE + KINDS as u32;
/// A bishop, rook, horse or dragon, and its safe moves.
const MOBILITY: u32 = HARASSED + KINDS as u32;
/// The undefended empty cells of the camp, and whether the enemy holds a bishop, a rook or both.
const HOLES: u32 = MOBILITY + 4 * 16;
/// The cells of the camp that the enemy attacks and nothing defends.
const BREACHES: u32 = HOLES + 3 * 8;
/// The cells attacked, in threes.
const SPACE: u32 = BREACHES + 8;
/// The files open to a pawn drop, and whether a pawn is in hand.
const PAWN_FILES: u32 = SPACE + 28;
/// How many cues there are.
pub const COUNT: u32 = PAWN_FILES + 10 * 2;

impl ShogiPosition {
    #[inline(always)]
    pub(crate) fn list_cues(&self, cues: &mut [Cues; 2]) {
        let [first, second] = &self.controls();
        self.side_cues(Side::First, first, second, &mut cues[0]);
        self.side_cues(Side::Second, second, first, &mut cues[1]);
    }

    #[inline(always)]
    fn side_cues(&self, us: Side, own: &Control, enemy: &Control, cues: &mut Cues) {
        if let Some(king) = self.king(us) {
            self.siege_cues(us, king, own, enemy, cues);
            self.check_cues(us, king, own, enemy, cues);
        }
        self.piece_cues(us, own, enemy, cues);

        let undefended_camp = Bitboard::zone(!us) - own.any;
        let held = u32::from(self.hand(!us).has(BISHOP)) + 2 * u32::from(self.hand(!us).has(ROOK));
        let holes = ((undefended_camp - self.occupied()).len().div_ceil(2)).min(7);
        cues.push_if(held > 0, HOLES + 8 * held.saturating_sub(1) + holes);
        let breaches = ((undefended_camp & enemy.any) - self.side(!us)).len().min(7);
        cues.push_if(breaches > 0, BREACHES + breaches);
        cues.push(SPACE + own.any.len() / 3);
        let open_files = 9_u32.saturating_sub((self.moving_as(PAWN) & self.side(us)).len());
        cues.push(PAWN_FILES + 2 * open_files + u32::from(self.hand(us).has(PAWN)));
    }

    #[inline(always)]
    fn siege_cues(&self, us: Side, king: Cell, own: &Control, enemy: &Control, cues: &mut Cues) {
        // Offsets are as the network sees the board: from the side's seat, with its king on the left.
        let down = if us == Side::First { 1 } else { -1 };
        let across = if down * (king.column() - 4) > 0 { -down } else { down };
        for cell in surroundings(king).near & enemy.any {
            let offset = 12 + 5 * down * (cell.row() - king.row()) + across * (cell.column() - king.column());
            let has = |cells: Bitboard| u32::from(cells.has(cell));
            let holder = has(self.side(us)) + 2 * has(self.side(!us));
            let pressure = 3 * has(enemy.several) + has(own.once) + has(own.twice);
            cues.push(SIEGE + 18 * offset as u32 + 6 * holder + pressure);
        }
        cues.push(FLIGHTS + (ring(king) - self.side(us) - enemy.any).len());
        cues.push(WEAK_RING + (ring(king) - own.once).len());
    }

    #[inline(always)]
    fn check_cues(&self, us: Side, king: Cell, own: &Control, enemy: &Control, cues: &mut Cues) {
        let occupied = self.occupied();
        // Next to the king a checking piece needs support, which a piece that moves there does not give itself.
        let for_drop = !own.once - (ring(king) - enemy.any) - occupied;
        let for_move = !own.once - (ring(king) - enemy.several) - self.side(!us);
        let straight = attacks::rook(king, occupied);
        for (kind, cells) in [
            (LANCE, straight & on_open_board(Token::new(us, LANCE), king)),
            (KNIGHT, steps(Token::new(us, KNIGHT), king)),
            (SILVER, steps(Token::new(us, SILVER), king)),
            (BISHOP, attacks::bishop(king, occupied)),
            (ROOK, straight),
            (GOLD, steps(Token::new(us, GOLD), king)),
        ] {
            cues.push_if(self.hand(!us).has(kind) & cells.meets(for_drop), DROP_CHECK + u32::from(kind.0));
            cues.push_if(cells.meets(for_move & enemy.by[kind.index()]), MOVE_CHECK + u32::from(kind.0));
        }
    }

    #[inline(always)]
    fn piece_cues(&self, us: Side, own: &Control, enemy: &Control, cues: &mut Cues) {
        let (ours, pawns) = (self.side(us), self.moving_as(PAWN));
        let kind_on = |cell: Cell| u32::from(self.at(cell).kind().0);
        let pieces = ours - self.king(us).map_or(Bitboard::EMPTY, Cell::bit);

        let by_pawn = enemy.by[PAWN.index()];
        let by_light = by_pawn | enemy.by[LANCE.index()] | enemy.by[KNIGHT.index()];
        let by_minor = by_light | enemy.by[SILVER.index()] | enemy.by[GOLD.index()];
        let held = own.several | (own.any - enemy.several);
        for cell in pieces & enemy.any {
            let has = |cells: Bitboard| u32::from(cells.has(cell));
            let attacker = has(by_pawn) + has(by_light) + has(by_minor);
            cues.push(THREAT + 12 * kind_on(cell) + 3 * attacker + has(own.any) + has(held));
        }
        for cell in pieces - pawns - self.moving_as(LANCE) - self.moving_as(KNIGHT) - own.any - enemy.any {
            cues.push(LOOSE + kind_on(cell));
        }

        let drops = (!(pawns & self.side(!us)).files()).when(self.hand(!us).has(PAWN));
        let landings = (drops - (own.any - enemy.any)) | (by_pawn - (own.any - enemy.several));
        for cell in (landings - self.occupied()).forward(!us) & (ours - pawns) {
            cues.push(HARASSED + kind_on(cell));
        }

        let safe = !ours - by_minor - (enemy.any - own.several);
        for &(place, attacked) in &own.majors[..own.major_count.min(4)] {
            cues.push(MOBILITY + 16 * place + (attacked & safe).len().min(15));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
    fn a_rook_is_loose_then_harassed_then_attacked() {
        let rook = u32::from(ROOK.0);
        assert!(of_first("4k4/9/9/9/9/R8/9/9/4K4 b - 1").contains(&(LOOSE + rook)));
        assert!(of_first("l3k4/9/9/p8/9/R8/9/9/4K4 b - 1").contains(&(HARASSED + rook)));
        assert!(of_first("4k4/9/9/9/p8/R8/9/9/4K4 b - 1").contains(&(THREAT + 12 * rook + 9)));
    }
}
