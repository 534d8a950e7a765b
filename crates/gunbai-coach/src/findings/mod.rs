//! Why a move was bad. A finding is a code with squares and moves, and the moves are its evidence:
//! a mate that the solver proved, or the engine's line replayed through the rules.

mod attack;
mod material;
mod mates;
mod motifs;
mod replay;
mod tactic;
#[cfg(test)]
mod tests;
mod wording;

use gunbai_core::{Kind, Move, Piece, Position, Spec, Square};
use gunbai_engine::{Control, Limits};
use gunbai_games::AnyPosition;
use serde::{Deserialize, Serialize};

pub(crate) use mates::{Continuation, Prover, SHORT_MATE, engine_mate};
use replay::Replay;
pub(crate) use replay::{Ply, least_gain, worth};
pub use tactic::Tactic;

gunbai_core::spelled! {
    /// What a [`Finding`] says.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    #[cfg_attr(feature = "ts", derive(ts_rs::TS))]
    pub enum FindingKind {
        /// The mover had a mate, and let it go.
        MissedMate = "missed-mate",
        /// The move still mates, but there was a short way.
        SlowerMate = "slower-mate",
        /// The opponent mates after the move, and not after another.
        AllowedMate = "allowed-mate",
        /// The opponent already threatened mate before the move that allowed it.
        IgnoredThreat = "ignored-threat",
        /// The opponent's best play threatens mate.
        AllowedThreat = "allowed-threat",
        /// The mover's best play would have threatened mate.
        MissedThreat = "missed-threat",
        /// A piece is taken at once.
        HangingPiece = "hanging-piece",
        /// The move takes a piece, and loses a better one for it.
        LosingExchange = "losing-exchange",
        /// One piece attacks two, and takes one of them.
        Fork = "fork",
        /// A piece that shields a better one is lost.
        Pin = "pin",
        /// An attacked piece steps aside, and the one behind it is lost.
        Skewer = "skewer",
        /// A piece moves out of the way of another's attack.
        DiscoveredAttack = "discovered-attack",
        /// An attacked piece can be taken wherever it goes.
        TrappedPiece = "trapped-piece",
        /// The piece that moved is shot.
        FieldOfFire = "field-of-fire",
        /// A piece is taken by one that flies over a friend.
        StrikeOverFriend = "strike-over-friend",
        /// A soldier breaks through, and takes a piece with it.
        AllowedBreakthrough = "allowed-breakthrough",
        /// Material is lost in some other way.
        MaterialLoss = "material-loss",
        /// A piece gets to promote.
        AllowedPromotion = "allowed-promotion",
        /// A piece is dropped into the mover's camp, and stays.
        AllowedDrop = "allowed-drop",
        /// The mover's king comes under a run of checks.
        AllowedAttack = "allowed-attack",
        /// A piece could have been won at once.
        MissedCapture = "missed-capture",
        /// A fork would have won material.
        MissedFork = "missed-fork",
        /// Material could have been won in some other way.
        MissedGain = "missed-gain",
        /// A piece could have promoted.
        MissedPromotion = "missed-promotion",
        /// A piece could have been dropped into the opponent's camp.
        MissedDrop = "missed-drop",
        /// The opponent's king could have been put under a run of checks.
        MissedAttack = "missed-attack",
        /// The mistake from which the loser never came back.
        TurningPoint = "turning-point",
        /// A good move, where every other is a blunder.
        OnlyMove = "only-move",
    }
}

impl FindingKind {
    /// The kind that [`FindingKind::as_str`] spells so.
    #[must_use]
    pub fn named(name: &str) -> Option<FindingKind> {
        FindingKind::ALL.iter().copied().find(|kind| kind.as_str() == name)
    }

    /// Whether it tells what is wrong with a marked move.
    #[must_use]
    pub fn is_cause(self) -> bool {
        !matches!(self, FindingKind::SlowerMate | FindingKind::TurningPoint | FindingKind::OnlyMove)
    }
}

/// One thing that is shown about a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// What it says.
    pub kind: FindingKind,
    /// The pieces to point at, each where it stands when the thing happens: first the one that strikes,
    /// then those that it strikes at.
    pub pieces: Vec<(Square, Kind)>,
    /// The evidence, played from the position before the move. A threat is shown by a pass.
    pub moves: Vec<Move>,
    /// The material that changes hands in those moves.
    pub trade: Trade,
}

/// What one side wins and gives in a line, without the pieces that cancel out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trade {
    /// The pieces won, the best first.
    pub won: Vec<Kind>,
    /// The pieces given for them.
    pub given: Vec<Kind>,
}

impl Trade {
    pub(crate) fn worth(&self, spec: &Spec) -> i32 {
        let sum = |kinds: &[Kind]| kinds.iter().map(|&kind| worth(spec, kind)).sum::<i32>();
        sum(&self.won) - sum(&self.given)
    }
}

impl Finding {
    /// A finding whose `moves` from `position` end in mate or check. It points at the last piece to move and the king.
    pub(crate) fn of_mate(kind: FindingKind, position: &AnyPosition, moves: Vec<Move>) -> Finding {
        let mut end = position.clone();
        let last = moves.iter().take_while(|&&mv| end.play(mv).is_ok()).last().and_then(|mv| mv.target());
        let spec = end.spec();
        let is_king = |&square: &Square| {
            end.piece_at(square).is_some_and(|piece| piece.side == end.turn() && spec.piece(piece.kind).royal)
        };
        let pieces = pieces_on(&end, last.into_iter().chain(spec.squares().filter(is_king)));
        Finding { kind, pieces, moves, trade: Trade::default() }
    }

    /// A finding that rests on the engine's scores. It points at the piece that `played` moves in `position`.
    pub(crate) fn of_move(
        kind: FindingKind,
        position: &AnyPosition,
        played: Move,
        moves: Vec<Move>,
    ) -> Finding {
        let pieces = Ply::new(position, played).map(|ply| pieces_on(&ply.after, ply.stands_on()));
        Finding { kind, pieces: pieces.unwrap_or_default(), moves, trade: Trade::default() }
    }
}

/// Whether nobody would praise `played`: it is nearly forced, takes back, or takes more than it risks.
pub(crate) fn is_obvious(position: &AnyPosition, played: Move, previous: Option<Move>) -> bool {
    let Some(ply) = Ply::new(position, played) else { return true };
    let worth = |piece: Piece| worth(position.spec(), piece.kind);
    let risked = played.from().and_then(|from| position.piece_at(from)).map_or(0, worth);
    let gains = |&(square, piece): &(Square, Piece)| {
        previous.and_then(Move::target) == Some(square) || worth(piece) >= risked || !ply.can_be_taken()
    };
    ply.effects.removed.iter().any(gains) || position.legal_moves().len() < 4
}

/// Where the side to move is under threat of mate: the position after its pass, and the mate from there.
#[must_use]
pub fn threat_of_mate(position: &AnyPosition) -> Option<(AnyPosition, Vec<Move>)> {
    let line = Prover::new(&Limits::default(), &Control::new()).threat(position)?;
    Some((Ply::new(position, Move::Pass)?.after, line[1..].to_vec()))
}

/// What makes the first move of `refutation` worse than that of `best`, where no mate does.
/// Both are the engine's lines from `position`.
pub(crate) fn causes(
    prover: &Prover,
    position: &AnyPosition,
    refutation: &[Move],
    best: &[Move],
) -> Vec<Finding> {
    let (refutation, best) = (Replay::new(position, refutation), Replay::new(position, best));
    let mover = position.turn();
    let mut found: Vec<Finding> =
        [material::lost(&refutation, &best, !mover), material::missed(&best, &refutation, mover)]
            .into_iter()
            .flatten()
            .collect();
    // A small loss is beside the point next to a large one.
    let size = |finding: &Finding| finding.trade.worth(position.spec());
    let largest = found.iter().map(size).max().unwrap_or(0);
    found.retain(|finding| size(finding) == largest || 2 * size(finding) > largest);
    if found.is_empty() {
        // A threat explains the difference only if the other line lacks one.
        let threat = |kind, line, other, side| {
            let moves = prover.threat_in(line, side).filter(|_| prover.threat_in(other, side).is_none())?;
            Some(Finding::of_mate(kind, position, moves))
        };
        found.extend(
            threat(FindingKind::AllowedThreat, &refutation, &best, !mover)
                .or_else(|| threat(FindingKind::MissedThreat, &best, &refutation, mover))
                .or_else(|| material::promotion(FindingKind::AllowedPromotion, &refutation, &best, !mover))
                .or_else(|| material::promotion(FindingKind::MissedPromotion, &best, &refutation, mover))
                .or_else(|| attack::invasion(FindingKind::AllowedDrop, &refutation, &best, !mover))
                .or_else(|| attack::invasion(FindingKind::MissedDrop, &best, &refutation, mover))
                .or_else(|| attack::checks(FindingKind::AllowedAttack, &refutation, &best, !mover))
                .or_else(|| attack::checks(FindingKind::MissedAttack, &best, &refutation, mover)),
        );
    }
    found
}

fn pieces_on(position: &AnyPosition, squares: impl IntoIterator<Item = Square>) -> Vec<(Square, Kind)> {
    squares.into_iter().filter_map(|square| Some((square, position.piece_at(square)?.kind))).collect()
}
