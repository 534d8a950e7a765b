//! Shogi's [move cues](gunbai_core::MoveObserver): where a move leaves and lands, and what it then attacks and guards.
//!
//! All is seen from the mover's seat, with its king on the left.

use gunbai_core::{AttackMap, Kind, MoveObserver, RecentTargets, Side};

use crate::attacks::{self, on_open_board, ring};
use crate::bitboard::{Bitboard, CELLS, Cell};
use crate::control::Control;
use crate::packed::{ShogiMove, Source};
use crate::piece::{BISHOP, GOLD, KINDS, KNIGHT, LANCE, PAWN, ROOK, SILVER, Token};
use crate::{ShogiPosition, table};

/// A point is a cell of a board with a margin, whose files lie so far apart that a difference names one offset.
const PITCH: usize = 17;
const OFFSETS: u16 = (PITCH * PITCH) as u16;
/// An offset that is cut to three files and four ranks each way.
const NEAR: u16 = 7 * 9;
/// The cell itself, its neighbours, the cell two ahead, and those that a knight reaches from it.
const AROUND: [isize; 12] = {
    let file = PITCH as isize;
    [0, -1, 1, -file - 1, -file, 1 - file, file - 1, file, file + 1, -2, -file - 2, file - 2]
};
const TOKENS: u16 = Token::COUNT as u16;
/// What a point shows off the board. No kind has this number.
const EDGE: u8 = 31;
/// A move's piece: each kind, the six that can promote doing so, and the seven that can be dropped.
const ROLES: u16 = KINDS as u16 + 6 + 7;
/// The enemy's cheapest attacker of a cell, whether it has several, and the mover's attackers.
const CONTESTS: u16 = 6 * 2 * 4;
/// Which sliders of each side bear on a cell.
const SLIDES: u16 = 64;
const PREY: u16 = 64;
const DUTIES: u16 = 48;
const MOST_IN_HAND: u8 = 3;

/// Gives each group of cues, of the stated size, its first number.
macro_rules! cues {
    ($next:expr; $(#[$doc:meta])* $name:ident: $size:expr, $($rest:tt)*) => {
        $(#[$doc])* const $name: u16 = $next;
        cues!($name + $size; $($rest)*);
    };
    ($next:expr;) => {
        /// How many move cues there are.
        pub const COUNT: usize = $next as usize;
    };
}

cues! { 0;
    // The position, for each side in turn.
    KING_SQUARE: 2 * 82,
    IN_HAND: 2 * 7 * 4,
    /// The attacked cells next to the king, by those to which it can flee.
    DANGER: 2 * 9 * 9,
    /// The most valuable sort of piece that can be won.
    AT_RISK: 2 * 5,
    CHECKER: TOKENS,
    LAST_MOVER: TOKENS,

    // A target, and then an origin.
    NEIGHBOUR: 2 * AROUND.len() as u16 * TOKENS,
    SLID_AT: 2 * SLIDES,
    /// The offset from the enemy's king, from the mover's, and from the two recent targets.
    OFFSET: 2 * 4 * (OFFSETS + 1),
    TARGET_CONTEST: CONTESTS * TOKENS,

    // The piece at its origin, by kind.
    HELD: 7 * 4,
    LEFT_SQUARE: KINDS as u16 * 81,
    LEFT_CONTEST: KINDS as u16 * CONTESTS,
    LEFT_PREY: KINDS as u16 * PREY,
    LEFT_DUTY: KINDS as u16 * DUTIES,

    // The move, by role.
    SQUARE: ROLES * 81,
    NEAR_KING: 2 * ROLES * NEAR,
    STEP: ROLES * NEAR,
    /// The target's contest, by whether the piece then aims at the king, and at a weak cell of the enemy's camp.
    CONTEST: ROLES * CONTESTS * 4,
    ATTACKS: ROLES * PREY,
    GUARDS: ROLES * DUTIES,
}

/// The numbers of the groups. A target's is its cell.
const FIRST_ORIGIN: u8 = CELLS as u8;
const FIRST_DROP: u8 = 2 * CELLS as u8;
const POSITION: u8 = u8::MAX;

/// A cell as it is seen from one seat.
#[derive(Clone, Copy)]
struct Place {
    square: u8,
    point: u8,
}

/// The places of the cells for each side, as they are and mirrored.
static SEATS: [[Place; CELLS]; 4] = table!([Place { square: 0, point: 0 }; CELLS]; 4; |seat| {
    table!(Place { square: 0, point: 0 }; CELLS; |cell| {
        let column = if (seat == 1) | (seat == 2) { 8 - cell / 9 } else { cell / 9 };
        let row = if seat >= 2 { 8 - cell % 9 } else { cell % 9 };
        Place { square: (9 * column + row) as u8, point: (PITCH * (column + 2) + row + 2) as u8 }
    })
});

const EMPTY_BOARD: [u8; 256] = table!(EDGE; 256; |point| {
    let (column, row) = ((point / PITCH).wrapping_sub(2), (point % PITCH).wrapping_sub(2));
    if column < 9 && row < 9 { Token::NONE.index() as u8 } else { EDGE }
});

/// The number among [`NEAR`] of each of the [`OFFSETS`], and of none.
static CUT: [u8; 512] = table!(0; 512; |offset| {
    const fn cut(distance: usize, reach: usize) -> usize {
        let from_left = (distance + reach).saturating_sub(8);
        if from_left > 2 * reach { 2 * reach } else { from_left }
    }
    (9 * cut(offset / PITCH, 3) + cut(offset % PITCH, 4)) as u8
});

/// The offset of `point` from `anchor`; [`OFFSETS`] if there is no anchor.
#[inline(always)]
fn offset(point: u8, anchor: Option<u8>) -> u16 {
    anchor.map_or(OFFSETS, |anchor| u16::from(point) + OFFSETS / 2 - u16::from(anchor))
}

#[inline(always)]
fn near(offset: u16) -> u16 {
    CUT[usize::from(offset) % 512].into()
}

/// A position as its mover sees it.
struct Outlook {
    seat: &'static [Place; CELLS],
    /// What stands on each point, with the mover's pieces as the first player's.
    points: [u8; 256],
    /// The points of the enemy's king, of the mover's, and of the two recent targets.
    anchors: [Option<u8>; 4],
    contests: AttackMap,
    slides: AttackMap,
    /// The enemy's king, its major pieces, generals, light pieces and pawns, and all that it leaves undefended.
    prey: [Bitboard; 6],
    enemy_ring: Bitboard,
    /// The attacked cells next to the mover's king.
    besieged: Bitboard,
    threatened: Bitboard,
    /// The cells of the enemy's camp that it does not attack.
    weak_camp: Bitboard,
}

impl Outlook {
    #[inline(always)]
    fn place(&self, cell: Cell) -> Place {
        self.seat[cell.index()]
    }

    #[inline(always)]
    fn token(&self, point: u8) -> u16 {
        self.points[usize::from(point)].into()
    }

    #[inline(always)]
    fn contest(&self, cell: Cell) -> u16 {
        self.contests.of(cell.index()) as u16
    }

    /// What lies around `cell`, and then `others`.
    #[inline(always)]
    fn surroundings<const N: usize>(&self, cell: Cell, is_origin: bool, others: &[u16]) -> [u16; N] {
        let (point, end) = (self.place(cell).point, u16::from(is_origin));
        let mut cues = [SLID_AT + end * SLIDES + self.slides.of(cell.index()) as u16; N];
        for (index, step) in AROUND.into_iter().enumerate() {
            let neighbour = self.token(point.wrapping_add_signed(step as i8));
            cues[1 + index] = NEIGHBOUR + (end * AROUND.len() as u16 + index as u16) * TOKENS + neighbour;
        }
        for (index, anchor) in self.anchors.into_iter().enumerate() {
            cues[1 + AROUND.len() + index] =
                OFFSET + (4 * end + index as u16) * (OFFSETS + 1) + offset(point, anchor);
        }
        cues[N - others.len()..].copy_from_slice(others);
        cues
    }

    /// Which sorts of prey are among the `attacked` cells.
    #[inline(always)]
    fn prey(&self, attacked: Bitboard) -> u16 {
        let mut sorts = 0;
        for prey in self.prey {
            sorts = 2 * sorts + u16::from(attacked.meets(prey));
        }
        sorts
    }

    /// How the `attacked` cells bear on the two kings, whether they guard a threatened piece, and whether they fork.
    #[inline(always)]
    fn duties(&self, attacked: Bitboard) -> u16 {
        let (pressing, holding) = ((attacked & self.enemy_ring).len(), (attacked & self.besieged).len());
        let forks = (attacked & (self.prey[0] | self.prey[1] | self.prey[2] | self.prey[3])).has_several();
        let guards = attacked.meets(self.threatened);
        (12 * pressing.min(3) + 4 * holding.min(2)) as u16 + 2 * u16::from(guards) + u16::from(forks)
    }
}

impl ShogiPosition {
    #[inline(always)]
    pub(crate) fn list_move_cues(
        &self,
        recent: RecentTargets,
        moves: &[ShogiMove],
        observer: &mut impl MoveObserver,
    ) {
        let (us, controls) = (self.turn, self.controls());
        let (own, enemy) = (&controls[us.index()], &controls[(!us).index()]);
        let outlook = self.outlook(recent, own, enemy);
        observer.group(POSITION, self.position_cues(&outlook, own, enemy));
        for kind in 0..=GOLD.0 {
            let held = self.hand(us).count(Kind(kind)).min(MOST_IN_HAND);
            observer.group(FIRST_DROP + kind, [HELD + u16::from(4 * kind + held)]);
        }
        let mut targets = Bitboard::EMPTY;
        for mv in moves {
            targets |= mv.to().bit();
        }
        for to in targets {
            let contest =
                TARGET_CONTEST + outlook.token(outlook.place(to).point) * CONTESTS + outlook.contest(to);
            observer.group(to.index() as u8, outlook.surroundings::<18>(to, false, &[contest]));
        }
        let mut origins = Bitboard::EMPTY;
        for &mv in moves {
            if let Source::Board(from) = mv.source()
                && !origins.has(from)
            {
                origins |= from.bit();
                observer.group(FIRST_ORIGIN + from.index() as u8, self.origin_cues(&outlook, from));
            }
            self.tell_move(&outlook, mv, observer);
        }
    }

    /// The major pieces of `side`, those that move as silvers or golds, its knights and lances, and its pawns.
    #[inline(always)]
    fn by_worth(&self, side: Side) -> [Bitboard; 4] {
        let of = |one: Kind, other: Kind| (self.moving_as(one) | self.moving_as(other)) & self.side(side);
        [of(ROOK, BISHOP), of(GOLD, SILVER), of(KNIGHT, LANCE), of(PAWN, PAWN)]
    }

    /// Those of [`ShogiPosition::by_worth`] that are attacked by something cheaper, or attacked and undefended.
    #[inline(always)]
    fn at_risk(&self, side: Side, own: &Control, enemy: &Control) -> [Bitboard; 4] {
        let ([majors, generals, light, pawns], hanging) = (self.by_worth(side), enemy.any - own.any);
        let [by_pawn, by_light, by_minor] = enemy.cheap_attacks();
        [
            majors & (hanging | by_minor),
            generals & (hanging | by_light),
            light & (hanging | by_pawn),
            pawns & hanging,
        ]
    }

    #[inline(always)]
    fn outlook(&self, recent: RecentTargets, own: &Control, enemy: &Control) -> Outlook {
        let us = self.turn;
        let is_right = |king: Cell| SEATS[2 * us.index()][king.index()].square >= 5 * 9;
        let seat = &SEATS[2 * us.index() + usize::from(self.king(us).is_some_and(is_right))];
        let mut points = EMPTY_BOARD;
        for cell in self.occupied() {
            points[usize::from(seat[cell.index()].point)] = (self.at(cell).index() ^ (16 * us.index())) as u8;
        }
        let point = |cell: Option<Cell>| cell.map(|cell| seat[cell.index()].point);
        let recent = |index: usize| point(recent[index].map(|cell| Cell::clamped(cell.into())));

        let [by_pawn, by_light, by_minor] = enemy.cheap_attacks();
        let (mut contests, mut slides) = (AttackMap::default(), AttackMap::default());
        let cheapest = [enemy.any, enemy.once, by_minor, by_light, by_pawn].map(|cells| (cells.bits(), 8));
        contests.add(CELLS, cheapest);
        contests.add(
            CELLS,
            [(enemy.several.bits(), 4), (own.any.bits(), 1), (own.once.bits(), 1), (own.several.bits(), 1)],
        );
        for (control, unit) in [(own, 1), (enemy, 8)] {
            let by = |kind: Kind| control.by[kind.index()].bits();
            slides.add(CELLS, [(by(LANCE), unit), (by(BISHOP), 2 * unit), (by(ROOK), 4 * unit)]);
        }

        let [majors, generals, light, pawns] = self.by_worth(!us);
        let enemy_king = self.king(!us).map_or(Bitboard::EMPTY, Cell::bit);
        Outlook {
            seat,
            points,
            anchors: [point(self.king(!us)), point(self.king(us)), recent(0), recent(1)],
            contests,
            slides,
            prey: [enemy_king, majors, generals, light, pawns, self.side(!us) - enemy_king - enemy.any],
            enemy_ring: self.king(!us).map_or(Bitboard::EMPTY, ring),
            besieged: self.king(us).map_or(Bitboard::EMPTY, ring) & enemy.any,
            threatened: self.side(us) & enemy.any & (enemy.several | !own.any),
            weak_camp: Bitboard::zone(us) - enemy.any - self.side(us),
        }
    }

    #[inline(always)]
    fn position_cues(&self, outlook: &Outlook, own: &Control, enemy: &Control) -> [u16; 22] {
        let mut cues = [0; 22];
        for (seat, side, own, enemy) in [(0, self.turn, own, enemy), (1, !self.turn, enemy, own)] {
            let cues = &mut cues[10 * usize::from(seat)..];
            for kind in 0..=GOLD.0 {
                let held = self.hand(side).count(Kind(kind)).min(MOST_IN_HAND);
                cues[usize::from(kind)] = IN_HAND + 28 * seat + u16::from(4 * kind + held);
            }
            let king = self.king(side);
            cues[7] = KING_SQUARE + 82 * seat + king.map_or(81, |king| outlook.place(king).square.into());
            let around = king.map_or(Bitboard::EMPTY, ring);
            let (attacked, flights) =
                ((around & enemy.any).len(), (around - enemy.any - self.side(side)).len());
            cues[8] = DANGER + 81 * seat + (9 * attacked + flights) as u16;
            let safe_sorts =
                self.at_risk(side, own, enemy).iter().take_while(|pieces| pieces.is_empty()).count();
            cues[9] = AT_RISK + 5 * seat + safe_sorts as u16;
        }
        let token = |point: Option<u8>| point.map_or(EDGE.into(), |point| outlook.token(point));
        cues[20] = CHECKER + token(self.checkers.first().map(|cell| outlook.place(cell).point));
        cues[21] = LAST_MOVER + token(outlook.anchors[2]);
        cues
    }

    #[inline(always)]
    fn origin_cues(&self, outlook: &Outlook, from: Cell) -> [u16; 21] {
        let (kind, attacked) =
            (u16::from(self.at(from).kind().0), attacks::of(self.at(from), from, self.occupied()));
        let own = [
            LEFT_SQUARE + 81 * kind + u16::from(outlook.place(from).square),
            LEFT_CONTEST + CONTESTS * kind + outlook.contest(from),
            LEFT_PREY + PREY * kind + outlook.prey(attacked),
            LEFT_DUTY + DUTIES * kind + outlook.duties(attacked),
        ];
        outlook.surroundings(from, true, &own)
    }

    #[inline(always)]
    fn tell_move(&self, outlook: &Outlook, mv: ShogiMove, observer: &mut impl MoveObserver) {
        let (to, mover) = (mv.to(), self.moved(mv));
        let (place, kind) = (outlook.place(to), u16::from(mover.kind().0));
        let (origin, role, start, occupied) = match mv.source() {
            Source::Board(from) => (
                FIRST_ORIGIN + from.index() as u8,
                kind + u16::from(KINDS) * u16::from(mv.promotes()),
                outlook.place(from).point,
                self.occupied() ^ from.bit(),
            ),
            Source::Hand(held) => (FIRST_DROP + held.0, ROLES - 7 + kind, place.point, self.occupied()),
        };
        let token = mover.promoted_if(mv.promotes());
        let attacked = attacks::of(token, to, occupied);
        let aims = 2 * u16::from(on_open_board(token, to).meets(outlook.prey[0]))
            + u16::from(attacked.meets(outlook.weak_camp));
        let cues = [
            SQUARE + 81 * role + u16::from(place.square),
            NEAR_KING + NEAR * role + near(offset(place.point, outlook.anchors[0])),
            NEAR_KING + NEAR * (ROLES + role) + near(offset(place.point, outlook.anchors[1])),
            STEP + NEAR * role + near(offset(place.point, Some(start))),
            CONTEST + 4 * (CONTESTS * role + outlook.contest(to)) + aims,
            ATTACKS + PREY * role + outlook.prey(attacked),
            GUARDS + DUTIES * role + outlook.duties(attacked),
        ];
        observer.next_move([POSITION, origin, to.index() as u8], cues);
    }
}
