//! The [`Spec`] of a definition, from which everything outside the rules is drawn and written.

use gunbai_core::{Action, Path, Pattern, PieceSpec, Spec};

use crate::definition::{Definition, Movement, Ray};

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
        cannot_take: definition.kinds().filter(|&prey| piece.cannot_take.has(prey)).collect(),
    });
    Spec {
        name: definition.name.clone(),
        title: definition.title.clone(),
        width: definition.width,
        height: definition.height,
        missing: definition.missing_squares(),
        checkered: definition.checkered,
        cues: 0,
        former_cues: &[],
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
        let Ray { range, action, friends, from_light, .. } = *line;
        Pattern { right, forward, range, action, path, friends, from_light }
    });
    let doubles =
        movement.doubles.iter().filter(|(first, second)| first == second).map(|&((right, forward), _)| {
            let (action, path) = (Action::DoubleMove, Path::Leap);
            Pattern { right, forward, range: 2, action, path, friends: 0, from_light: None }
        });
    lines.chain(doubles).collect()
}
