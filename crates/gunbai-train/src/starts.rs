//! Where the games of self-play and of tuning start.

use gunbai_coach::{Style, planned_opening};
use gunbai_core::{Position, Side, Square};
use gunbai_engine::{Choice, Engine, Limits, random_opening};
use gunbai_games::{AnyGame, AnyPosition, Variant};

use crate::playout::MOVE_LIMIT;

/// A game so short that no opening of the wanted length survives starts from ever shorter ones.
const OPENING_ATTEMPTS: u32 = 10;
/// The nodes for each move on the way to a middle game.
const APPROACH_NODES: u64 = 600;
/// The largest score at which a middle game still counts as open.
const OPEN_MARGIN: i32 = 350;
/// The largest score at which a king that was set down in the enemy's half still has a game.
const ENTERED_MARGIN: i32 = 1_000;
const ENTERING_ATTEMPTS: usize = 30;

/// A start for self-play. Left to itself the engine builds no castle, gives no odds and seldom enters with its king, so
/// as far as the game has such things, half of the starts come from the repertoire, and one in twenty from each of the others.
pub(crate) fn varied_start(
    variant: Variant,
    plies: u32,
    engine: &mut Engine,
    random: &mut fastrand::Rng,
) -> AnyPosition {
    let spec = variant.spec();
    match random.u32(..20) {
        0..10 if Style::all(variant).iter().any(|style| style.name().is_some()) => {
            let planned = planned_opening(variant, random.u64(..), random.u32(12..40));
            random_start(planned.position().clone(), 0, random)
        }
        10 if !spec.handicaps.is_empty() => {
            let handicap = &spec.handicaps[random.u32(..spec.handicaps.len() as u32) as usize];
            random_start(
                variant.parse_position(&handicap.position).unwrap_or_else(|_| variant.start()),
                plies,
                random,
            )
        }
        11 if spec.endings.entering_king => {
            let late = middle_game(random_start(variant.start(), plies, random), 100, engine);
            (0..ENTERING_ATTEMPTS).find_map(|_| entered(variant, &late, engine, random)).unwrap_or(late)
        }
        _ => random_start(variant.start(), plies, random),
    }
}

/// `position` with one king on a random square of the enemy's half, if that leaves a game to play.
fn entered(
    variant: Variant,
    position: &AnyPosition,
    engine: &mut Engine,
    random: &mut fastrand::Rng,
) -> Option<AnyPosition> {
    let (spec, mut setup) = (variant.spec(), position.setup());
    let side = Side::BOTH[usize::from(random.bool())];
    let (from, _) = setup.pieces().find(|(_, piece)| piece.side == side && spec.piece(piece.kind).royal)?;
    let to = Square::new(random.u8(..spec.width), random.u8(..spec.height.div_ceil(2)));
    let to = if side == Side::First { to } else { spec.rotated(to) };
    if setup.board[to.index()].is_some() {
        return None;
    }
    setup.board.swap(from.index(), to.index());
    let position = variant.position(&setup).ok()?;
    let report = engine.think(&AnyGame::new(position.clone()), &Limits::nodes(APPROACH_NODES)).report;
    (report.lines.first()?.score.value().abs() <= ENTERED_MARGIN).then_some(position)
}

/// The position `plies` random moves from `start`, or one more.
pub(crate) fn random_start(start: AnyPosition, plies: u32, random: &mut fastrand::Rng) -> AnyPosition {
    let start = AnyGame::new(start);
    let plies = plies.min(MOVE_LIMIT) + random.u32(..2);
    let opening = (0..plies * OPENING_ATTEMPTS)
        .find_map(|attempt| random_opening(&start, plies - attempt / OPENING_ATTEMPTS, random));
    opening.as_ref().unwrap_or(&start).position().clone()
}

/// The last position that is still open in a quick game of up to `plies` from `start`.
pub(crate) fn middle_game(start: AnyPosition, plies: u32, engine: &mut Engine) -> AnyPosition {
    let mut game = AnyGame::new(start.clone());
    let mut open = start;
    for _ in 0..plies {
        let verdict = engine.think(&game, &Limits::nodes(APPROACH_NODES));
        let (Choice::Play { mv, .. }, Some(line)) = (verdict.choice, verdict.report.lines.first()) else {
            break;
        };
        if line.score.value().abs() <= OPEN_MARGIN {
            open = game.position().clone();
        }
        if game.play(mv).is_err() || game.outcome().is_some() {
            break;
        }
    }
    open
}

#[cfg(test)]
mod tests {
    use gunbai_engine::Options;

    use super::*;

    #[test]
    fn shogi_starts_from_plans_handicaps_entered_kings_and_random_moves() {
        let mut engine = Engine::new(Options { hash_mb: 1, ..Options::default() });
        let (spec, mut random) = (Variant::SHOGI.spec(), fastrand::Rng::with_seed(1));
        let mut sorts = std::collections::BTreeSet::new();
        for _ in 0..60 {
            let setup = varied_start(Variant::SHOGI, 7, &mut engine, &mut random).setup();
            let pieces = setup.pieces().count()
                + setup.hands.iter().flatten().map(|&count| usize::from(count)).sum::<usize>();
            let has_entered = setup.pieces().any(|(square, piece)| {
                spec.piece(piece.kind).royal
                    && if piece.side == Side::First { square.row() <= 4 } else { square.row() >= 4 }
            });
            sorts.insert(match setup.ply {
                _ if pieces < 40 => "handicap",
                _ if has_entered => "entered",
                ..=8 => "random",
                _ => "planned",
            });
        }
        assert_eq!(Vec::from_iter(sorts), ["entered", "handicap", "planned", "random"]);
    }
}
