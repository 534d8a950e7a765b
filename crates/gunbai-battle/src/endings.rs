//! A headquarters and one piece against a lone headquarters, solved by retrograde analysis.
//!
//! Every move of these endings can be played backwards, so the rules' own tables serve for both directions.

use std::sync::OnceLock;

use gunbai_core::{Kind, Piece, Position, Setup, Side};

use crate::attacks::Armies;
use crate::board::{ALL, Cell, Cells, each, far_rank};
use crate::unit::Unit;
use crate::{BattlePosition, Reading};

const PLACEMENTS: usize = 128 * 128 * 128;
/// In place of a number of plies.
const DRAWN: u8 = u8::MAX;

/// How an ending turns out with perfect play. It does not count the plies without progress that came before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Perfect {
    /// The side with the piece mates in so many plies.
    Mate(u8),
    /// It cannot force mate.
    Draw,
}

/// What all the positions of an ending come to.
#[derive(Clone, Debug)]
pub struct Survey {
    /// The legal positions in which the side with the piece is to move.
    pub positions: u32,
    /// Those in which it forces mate.
    pub won: u32,
    /// One of the longest of them, with its plies.
    pub longest: Option<(u8, BattlePosition)>,
}

/// Where the three pieces stand, as the side with the piece sees them.
#[derive(Clone, Copy)]
struct Placement {
    attacker: Cell,
    piece: Cell,
    defender: Cell,
}

impl Placement {
    fn numbered(index: usize) -> Placement {
        Placement {
            attacker: Cell::new(index >> 14),
            piece: Cell::new(index >> 7),
            defender: Cell::new(index),
        }
    }

    fn index(self) -> usize {
        self.attacker.index() << 14 | self.piece.index() << 7 | self.defender.index()
    }
}

/// One piece's ending. It takes 4 MB, and under a second to work out.
pub struct Ending {
    unit: Unit,
    /// Where the lone headquarters would be in check, for each pair of cells of the two other pieces.
    guarded: Vec<Cells>,
    /// The plies to mate with the attacker to move, and with the defender.
    plies: [Vec<u8>; 2],
}

impl Ending {
    /// The ending with the piece `kind`, which is worked out when it is first asked for.
    #[must_use]
    pub fn with(kind: Kind) -> Option<&'static Ending> {
        static SOLVED: [OnceLock<Ending>; 6] = [const { OnceLock::new() }; 6];
        Some(SOLVED.get(kind.index())?.get_or_init(|| Ending::solve(Unit::ALL[kind.index()])))
    }

    /// How `position` turns out, if it is such an ending of `chess-battle`.
    #[must_use]
    pub fn probe(position: &BattlePosition) -> Option<Perfect> {
        let extra =
            (position.army(Side::First) | position.army(Side::Second)) & !position.all(Unit::Headquarters);
        if position.reading() != Reading::ChessBattle || extra.count_ones() != 1 {
            return None;
        }
        let piece = Cell::first(extra);
        let side = if piece.is_in(position.army(Side::First)) { Side::First } else { Side::Second };
        let [attacker, seen, defender] =
            [position.headquarters(side), piece, position.headquarters(!side)].map(|cell| cell.seen_by(side));
        let ending =
            Ending::with(position.unit_on(piece).kind()).filter(|it| seen.is_in(it.standing_room()))?;
        let index = Placement { attacker, piece: seen, defender }.index();
        Some(match ending.plies[usize::from(position.turn() != side)][index] {
            DRAWN => Perfect::Draw,
            plies => Perfect::Mate(plies),
        })
    }

    /// Counts the positions in which Red has the piece, and the move.
    #[must_use]
    pub fn survey(&self) -> Survey {
        let legal =
            || (0..PLACEMENTS).filter(|&index| self.is_legal_for_attacker(Placement::numbered(index)));
        let won = || legal().filter(|&index| self.plies[0][index] != DRAWN);
        let longest = won().max_by_key(|&index| self.plies[0][index]).and_then(|index| {
            let (Placement { attacker, piece, defender }, mut setup) =
                (Placement::numbered(index), Setup::empty(Reading::ChessBattle.spec()));
            for (cell, side, unit) in [
                (attacker, Side::First, Unit::Headquarters),
                (piece, Side::First, self.unit),
                (defender, Side::Second, Unit::Headquarters),
            ] {
                setup.board[cell.square().index()] = Some(Piece { side, kind: unit.kind() });
            }
            Some((self.plies[0][index], BattlePosition::from_setup(Reading::ChessBattle, &setup).ok()?))
        });
        Survey { positions: legal().count() as u32, won: won().count() as u32, longest }
    }

    /// A soldier that reaches the far rank leaves the board, which draws.
    fn standing_room(&self) -> Cells {
        if self.unit == Unit::Soldier { !far_rank(Side::First) } else { ALL }
    }

    fn guarded(&self, at: Placement) -> Cells {
        self.guarded[at.index() >> 7]
    }

    fn is_legal_for_defender(&self, at: Placement) -> bool {
        let Placement { attacker, piece, defender } = at;
        piece.is_in(self.standing_room() & !attacker.bit())
            && !defender.is_in(attacker.bit() | attacker.around().steps | piece.bit())
    }

    fn is_legal_for_attacker(&self, at: Placement) -> bool {
        self.is_legal_for_defender(at) && !at.defender.is_in(self.guarded(at))
    }

    fn solve(unit: Unit) -> Ending {
        let rules = BattlePosition::empty(Reading::ChessBattle, &Setup::empty(Reading::ChessBattle.spec()));
        let armies = |at: Placement, enemy| Armies {
            side: Side::First,
            own: at.attacker.bit() | at.piece.bit(),
            enemy,
        };
        let guards =
            |at: Placement| at.attacker.around().steps | rules.bears_on(unit, at.piece, ALL, armies(at, 0));
        let guarded = (0..PLACEMENTS).step_by(128).map(Placement::numbered).map(guards).collect();
        let mut ending = Ending { unit, guarded, plies: [vec![DRAWN; PLACEMENTS], vec![DRAWN; PLACEMENTS]] };

        // The defender's moves that are not yet known to lose. Taking the piece is one, and never does.
        let mut escapes = vec![0; PLACEMENTS];
        let mut lost = Vec::new();
        for at in (0..PLACEMENTS).map(Placement::numbered).filter(|&at| ending.is_legal_for_defender(at)) {
            escapes[at.index()] = (at.defender.around().steps & !ending.guarded(at)).count_ones() as u8;
            if escapes[at.index()] == 0 && at.defender.is_in(ending.guarded(at)) {
                lost.push(at);
            }
        }
        for plies in (0..DRAWN - 1).step_by(2) {
            for at in std::mem::take(&mut lost) {
                ending.plies[1][at.index()] = plies;
                let moves = rules.targets(unit, at.piece, armies(at, at.defender.bit()));
                let by_piece = each(moves).map(|piece| Placement { piece, ..at });
                let by_headquarters =
                    each(at.attacker.around().steps).map(|attacker| Placement { attacker, ..at });
                for won in by_piece.chain(by_headquarters) {
                    if ending.plies[0][won.index()] != DRAWN || !ending.is_legal_for_attacker(won) {
                        continue;
                    }
                    ending.plies[0][won.index()] = plies + 1;
                    for before in
                        each(won.defender.around().steps).map(|defender| Placement { defender, ..won })
                    {
                        if ending.is_legal_for_defender(before) {
                            escapes[before.index()] -= 1;
                            lost.extend((escapes[before.index()] == 0).then_some(before));
                        }
                    }
                }
            }
        }
        ending
    }
}
