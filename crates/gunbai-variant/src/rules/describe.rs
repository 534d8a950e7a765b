//! The [`Spec`] of a definition, from which everything outside the rules is drawn and written.

use gunbai_core::{Action, Path, Pattern, PieceSpec, Spec};

use crate::definition::{Definition, Movement};

/// The description of the game, with every piece's value still 0.
pub(super) fn describe(definition: &Definition) -> Spec {
    let pieces = definition.kinds().zip(&definition.pieces).map(|(kind, piece)| PieceSpec {
        letters: piece.letters.clone(),
        name: piece.name.clone(),
        kanji: piece.kanji.clone(),
        promotes_to: piece.promotes_to,
        promoted_from: definition.front(kind),
        royal: piece.royal,
        value: 0,
        patterns: patterns(&piece.movement),
    });
    Spec {
        name: definition.name.clone(),
        title: definition.title.clone(),
        width: definition.width,
        height: definition.height,
        missing: definition.missing_squares(),
        checkered: definition.checkered,
        cues: 0,
        promotion_ranks: definition.promotion.ranks,
        notation: definition.notation,
        side_names: definition.sides.clone(),
        pieces: pieces.collect(),
        hand_order: definition.drops.hand.clone(),
        start: definition.start.clone(),
        handicaps: definition.handicaps.clone(),
        endings: definition.end.referee,
    }
}

fn patterns(movement: &Movement) -> Vec<Pattern> {
    let lines = movement.lines.iter().map(|line| {
        let (right, forward) = line.vector;
        let leaps = line.route.is_none() && right.abs().max(forward.abs()) > 1;
        let path = match (line.friends, leaps) {
            (_, true) => Path::Leap,
            (0, false) => Path::Clear,
            _ => Path::OverFriends,
        };
        Pattern { right, forward, range: line.range, action: line.action, path }
    });
    let doubles =
        movement.doubles.iter().filter(|(first, second)| first == second).map(|&((right, forward), _)| {
            Pattern { right, forward, range: 2, action: Action::DoubleMove, path: Path::Leap }
        });
    lines.chain(doubles).collect()
}
