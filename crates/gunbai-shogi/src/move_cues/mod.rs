//! Shogi's [move cues](gunbai_core::MoveObserver): where a move leaves and lands, and what it then attacks and guards.
//!
//! All is seen from the mover's seat, with its king on the left.

mod bearings;

use gunbai_core::{AttackMap, BATCH, Kind, MoveBatch, MoveObserver, RecentTargets, Side, number_cues};

use bearings::{Marks, Reaches, Words};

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
/// The numbers of the cells around a cell: for its file and the two beside it, from two cells ahead to one behind.
const AROUND: [u16; 12] = [10, 3, 4, 5, 9, 1, 0, 2, 11, 6, 7, 8];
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

number_cues! { 0;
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

/// The number among [`NEAR`] of the offset of a column and row from those of `anchor`.
#[inline(always)]
fn near([column, row]: [i16; 2], anchor: [i16; 2]) -> u16 {
    (9 * (column - anchor[0]).clamp(-3, 3) + (row - anchor[1]).clamp(-4, 4) + NEAR as i16 / 2) as u16
}

/// Where a missing king counts as standing.
const NOWHERE: [i16; 2] = [-9, 18];

/// A position as its mover sees it.
struct Outlook {
    seat: &'static [Place; CELLS],
    /// What stands on each point, with the mover's pieces as the first player's.
    points: [u8; 256],
    /// A point's offset from the enemy's king, the mover's, or a recent target is its bits in `anchored` plus `origins`.
    /// Without such an anchor it is [`OFFSETS`].
    anchored: [u16; 4],
    origins: [u16; 4],
    last_target: Option<u8>,
    contests: AttackMap,
    slides: AttackMap,
    /// The columns and rows of the enemy's king and of the mover's.
    kings: [[i16; 2]; 2],
    /// For each kind, the cells from which it would attack the enemy's king on an empty board.
    aiming: [Bitboard; 16],
    marks: Marks,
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
        let (corner, mut tokens) =
            (usize::from(point.wrapping_sub(PITCH as u8 + 2)).min(9 * PITCH + 8), [0; 12]);
        for file in 0..3 {
            tokens[4 * file..][..4].copy_from_slice(&self.points[corner + PITCH * file..][..4]);
        }
        for index in 0..AROUND.len() {
            cues[index] =
                NEIGHBOUR + (end * AROUND.len() as u16 + AROUND[index]) * TOKENS + u16::from(tokens[index]);
        }
        for index in 0..4 {
            let offset = (u16::from(point) & self.anchored[index]).wrapping_add(self.origins[index]);
            cues[AROUND.len() + index] = OFFSET + (4 * end + index as u16) * (OFFSETS + 1) + offset;
        }
        cues[N - others.len()..].copy_from_slice(others);
        cues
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
        let (mut targets, mut origins) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for mv in moves {
            targets |= mv.to().bit();
            origins |= mv.vacated();
        }
        for to in targets {
            let contest =
                TARGET_CONTEST + outlook.token(outlook.place(to).point) * CONTESTS + outlook.contest(to);
            observer.group(to.index() as u8, outlook.surroundings::<18>(to, false, &[contest]));
        }
        while !origins.is_empty() {
            origins -= self.tell_origins(&outlook, origins, observer);
        }
        for moves in moves.chunks(BATCH) {
            observer.next_moves(&self.batch(&outlook, moves));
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
        let anchors = [point(self.king(!us)), point(self.king(us)), recent(0), recent(1)];
        let king = |side: Side| {
            self.king(side).map_or(NOWHERE, |king| coordinates(seat[king.index()].square.into()))
        };
        Outlook {
            seat,
            points,
            anchored: anchors.map(|anchor| if anchor.is_some() { u16::MAX } else { 0 }),
            origins: anchors
                .map(|anchor| anchor.map_or(OFFSETS, |anchor| (OFFSETS / 2).wrapping_sub(anchor.into()))),
            last_target: anchors[2],
            kings: [king(!us), king(us)],
            aiming: match self.king(!us) {
                Some(king) => {
                    std::array::from_fn(|kind| on_open_board(Token::new(!us, Kind(kind as u8)), king))
                }
                None => [Bitboard::EMPTY; 16],
            },
            contests,
            slides,
            marks: Marks {
                prey: [enemy_king, majors, generals, light, pawns, self.side(!us) - enemy_king - enemy.any]
                    .map(Words::of),
                enemy_ring: Words::of(self.king(!us).map_or(Bitboard::EMPTY, ring)),
                besieged: Words::of(self.king(us).map_or(Bitboard::EMPTY, ring) & enemy.any),
                threatened: Words::of(self.side(us) & enemy.any & (enemy.several | !own.any)),
                weak_camp: Words::of(Bitboard::zone(us) - enemy.any - self.side(us)),
                forkable: Words::of(enemy_king | majors | generals | light),
            },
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
        cues[21] = LAST_MOVER + token(outlook.last_target);
        cues
    }

    /// Tells of as many `origins` as fit a batch, and returns those.
    #[inline(always)]
    fn tell_origins(
        &self,
        outlook: &Outlook,
        origins: Bitboard,
        observer: &mut impl MoveObserver,
    ) -> Bitboard {
        let (mut reaches, mut told) = (Reaches::default(), Bitboard::EMPTY);
        for (column, from) in (0..BATCH).zip(origins) {
            reaches.set(column, attacks::of(self.at(from), from, self.occupied()));
            told |= from.bit();
        }
        let bearings = outlook.marks.bearings(&reaches);
        for (column, from) in (0..BATCH).zip(origins) {
            let kind = u16::from(self.at(from).kind().0);
            let own = [
                LEFT_SQUARE + 81 * kind + u16::from(outlook.place(from).square),
                LEFT_CONTEST + CONTESTS * kind + outlook.contest(from),
                LEFT_PREY + PREY * kind + bearings.prey[column],
                LEFT_DUTY + DUTIES * kind + bearings.duties[column],
            ];
            observer.group(FIRST_ORIGIN + from.index() as u8, outlook.surroundings::<21>(from, true, &own));
        }
        told
    }

    /// First looks up what each move needs, and then works out the numbers of all at once.
    #[inline(always)]
    fn batch(&self, outlook: &Outlook, moves: &[ShogiMove]) -> MoveBatch<7> {
        let mut batch =
            MoveBatch { length: moves.len(), groups: [[POSITION; BATCH]; 3], cues: [[0; BATCH]; 7] };
        let (mut reaches, [mut roles, mut starts, mut ends, mut contests]) =
            (Reaches::default(), [[0_u16; BATCH]; 4]);
        for (column, &mv) in (0..BATCH).zip(moves) {
            let (to, mover) = (mv.to(), self.moved(mv));
            let kind = u16::from(mover.kind().0);
            let (origin, role, start) = match mv.source() {
                Source::Board(from) => (
                    FIRST_ORIGIN + from.index() as u8,
                    kind + u16::from(KINDS) * u16::from(mv.promotes()),
                    from,
                ),
                Source::Hand(held) => (FIRST_DROP + held.0, ROLES - 7 + kind, to),
            };
            let token = mover.promoted_if(mv.promotes());
            reaches.set(column, attacks::of(token, to, self.occupied() ^ mv.vacated()));
            (batch.groups[1][column], batch.groups[2][column], roles[column]) =
                (origin, to.index() as u8, role);
            (starts[column], ends[column]) =
                (outlook.place(start).square.into(), outlook.place(to).square.into());
            contests[column] =
                2 * outlook.contest(to) + u16::from(outlook.aiming[token.kind().index()].has(to));
        }
        let bearings = outlook.marks.bearings(&reaches);
        for column in 0..BATCH {
            let (role, end) = (roles[column], coordinates(ends[column]));
            let cues = &mut batch.cues;
            cues[0][column] = SQUARE + 81 * role + ends[column];
            cues[1][column] = NEAR_KING + NEAR * role + near(end, outlook.kings[0]);
            cues[2][column] = NEAR_KING + NEAR * (ROLES + role) + near(end, outlook.kings[1]);
            cues[3][column] = STEP + NEAR * role + near(end, coordinates(starts[column]));
            cues[4][column] = CONTEST + 4 * CONTESTS * role + 2 * contests[column] + bearings.invades[column];
            cues[5][column] = ATTACKS + PREY * role + bearings.prey[column];
            cues[6][column] = GUARDS + DUTIES * role + bearings.duties[column];
        }
        batch
    }
}

/// The column and row of a square.
#[inline(always)]
fn coordinates(square: u16) -> [i16; 2] {
    [(square / 9) as i16, (square % 9) as i16]
}
