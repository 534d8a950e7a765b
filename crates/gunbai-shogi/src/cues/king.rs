//! The cues of a king: its siege, its flights, and the checks that await it.

use gunbai_core::{Cues, Kind, Side};

use super::View;
use super::numbers::*;
use crate::attacks::{self, on_open_board, ring, steps, surroundings};
use crate::bitboard::{Bitboard, Cell};
use crate::piece::{BISHOP, DRAGON, GOLD, HORSE, KNIGHT, LANCE, PAWN, ROOK, SILVER, Token};

/// More flights than a king has, which stands for there being no such check.
const NO_CHECK: u32 = 9;

impl View<'_> {
    /// Tells `theirs` a little too, since a race of attacks is judged by both kings at once. Returns the cells to which
    /// the enemy can move with check.
    #[inline(always)]
    pub fn king_cues(&self, king: Cell, cues: &mut Cues, theirs: &mut Cues) -> Bitboard {
        let View { position, us, own, enemy, .. } = *self;
        let flights = ring(king) - position.side(us) - enemy.any;
        self.siege_cues(king, flights, cues);
        self.room_cues(flights, cues);
        self.mate_cues(king, flights, cues);
        let (checking, safe_checks) = self.check_cues(king, cues);

        let strength = position.hand(!us).weighed([0, 1, 1, 2, 2, 3, 2, 0]).div_ceil(2).min(5);
        let attacked = ring(king) & enemy.any;
        let pressure = attacked.len() + (attacked - own.once).len() + (attacked & enemy.several).len();
        theirs.push(ATTACK + 36 * flights.len().min(4) + 6 * pressure.min(5) + strength);
        theirs.push(ATTACK_CHECKS + 6 * safe_checks.min(5) + strength);

        for cell in position.sliders_on_king(us).1 {
            let kind = u32::from(position.at(cell).moves_as().0);
            let is_straight = on_open_board(Token::new(us, ROOK), king).has(cell);
            cues.push(
                SHIELD + 16 * u32::from(position.side(!us).has(cell)) + 2 * kind + u32::from(is_straight),
            );
        }
        checking
    }

    #[inline(always)]
    fn siege_cues(&self, king: Cell, flights: Bitboard, cues: &mut Cues) {
        let View { position, us, own, enemy, .. } = *self;
        // Offsets are as the network sees the board: from the side's seat, with its king on the left.
        let down = if us == Side::First { 1 } else { -1 };
        let across = if down * (king.column() - 4) > 0 { -down } else { down };
        for cell in surroundings(king).near & enemy.any {
            let offset = 12 + 5 * down * (cell.row() - king.row()) + across * (cell.column() - king.column());
            let has = |cells: Bitboard| u32::from(cells.has(cell));
            let holder = has(position.side(us)) + 2 * has(position.side(!us));
            let pressure = 3 * has(enemy.several) + has(own.once) + has(own.twice);
            cues.push(SIEGE + 18 * offset as u32 + 6 * holder + pressure);
        }
        cues.push(FLIGHTS + flights.len());
        cues.push(WEAK_RING + (ring(king) - own.once).len());

        // Three bits for each file of the ring, and then without the king's own.
        let window = (flights.bits() << 10 >> king.index()) as u32;
        let (left, right) = if across > 0 { (window, window >> 18) } else { (window >> 18, window) };
        let files = (left & 7) | (window >> 6 & 0o70) | (right & 7) << 6;
        let files =
            if down > 0 { files } else { (files & 0o222) | (files & 0o111) << 2 | (files & 0o444) >> 2 };
        cues.push(FLIGHT_PATTERN + ((files & 15) | files >> 5 << 4));
    }

    #[inline(always)]
    fn room_cues(&self, flights: Bitboard, cues: &mut Cues) {
        let open = !self.position.side(self.us) - self.enemy.any;
        let room = flights.widened() & open;
        let wide_room = room.widened() & open;
        let reaches = |ranks: Bitboard| u32::from(wide_room.meets(ranks));
        let advance = reaches(Bitboard::far_ranks(self.us, 5)) + reaches(Bitboard::zone(self.us));
        cues.push(ROOM + room.len().min(15));
        cues.push(WIDE_ROOM + 16 * advance + (wide_room.len() / 2).min(15));
    }

    /// The checks from beside the king that it cannot answer by a capture. Pins and uncovered lines are overlooked.
    #[inline(always)]
    fn mate_cues(&self, king: Cell, flights: Bitboard, cues: &mut Cues) {
        let View { position, us, own, enemy, .. } = *self;
        let weak = ((ring(king) & enemy.any) - own.once) - position.side(!us);
        if weak.is_empty() {
            return;
        }
        let waiting = u32::from(position.turn != us);
        let flights_left = |kind: Kind, cells: Bitboard| {
            let mut fewest = NO_CHECK;
            for cell in cells & on_open_board(Token::new(us, kind), king) {
                fewest = fewest.min((flights - on_open_board(Token::new(!us, kind), cell)).len());
            }
            fewest
        };

        let mut fewest = NO_CHECK;
        for (place, kind) in (0..).zip([GOLD, SILVER, ROOK, BISHOP]) {
            let (left, held) = (flights_left(kind, weak - position.side(us)), self.enemy_holds(kind));
            cues.push_if(
                left < NO_CHECK,
                CONTACT_DROP + 12 * place + 6 * u32::from(held) + 2 * left.min(2) + waiting,
            );
            fewest = fewest.min(if held { left } else { NO_CHECK });
        }
        cues.push_if(fewest < NO_CHECK, MATING_DROP + 2 * fewest.min(3) + waiting);

        let (supported, by) = (weak & enemy.several, |kind: Kind| enemy.by[kind.index()]);
        if !supported.is_empty() {
            let as_gold = by(GOLD) | ((by(PAWN) | by(LANCE) | by(KNIGHT) | by(SILVER)) & Bitboard::zone(!us));
            let mut fewest = NO_CHECK;
            for (kind, cells) in
                [(GOLD, as_gold), (SILVER, by(SILVER)), (DRAGON, by(ROOK)), (HORSE, by(BISHOP))]
            {
                fewest = fewest.min(flights_left(kind, supported & cells));
            }
            cues.push_if(fewest < NO_CHECK, MATING_MOVE + 2 * fewest.min(3) + waiting);
        }
    }

    /// Returns the cells to which the enemy can move with check, and how many kinds of safe check it has.
    #[inline(always)]
    fn check_cues(&self, king: Cell, cues: &mut Cues) -> (Bitboard, u32) {
        let View { position, us, own, enemy, .. } = *self;
        let occupied = position.occupied();
        // Next to the king a checking piece needs support, which a piece that moves there does not give itself.
        let for_drop = !own.once - (ring(king) - enemy.any) - occupied;
        let for_move = !own.once - (ring(king) - enemy.several) - position.side(!us);
        let straight = attacks::rook(king, occupied);
        let (mut checking, mut safe_checks) = (Bitboard::EMPTY, 0);
        for (kind, cells) in [
            (LANCE, straight & on_open_board(Token::new(us, LANCE), king)),
            (KNIGHT, steps(Token::new(us, KNIGHT), king)),
            (SILVER, steps(Token::new(us, SILVER), king)),
            (BISHOP, attacks::bishop(king, occupied)),
            (ROOK, straight),
            (GOLD, steps(Token::new(us, GOLD), king)),
        ] {
            let reached = cells & enemy.by[kind.index()];
            let (by_drop, by_move) =
                (self.enemy_holds(kind) & cells.meets(for_drop), reached.meets(for_move));
            cues.push_if(by_drop, DROP_CHECK + u32::from(kind.0));
            cues.push_if(by_move, MOVE_CHECK + u32::from(kind.0));
            checking |= reached;
            safe_checks += u32::from(by_drop) + u32::from(by_move);
        }
        (checking | (ring(king) & enemy.once), safe_checks)
    }
}
