//! A game between engines in this process, given up as soon as it is decided.

use gunbai_core::{Move, Position, Settings, Side};
use gunbai_engine::{Choice, Verdict};
use gunbai_games::{AnyGame, AnyPosition};

use crate::ShardGame;

/// A game is drawn at this length.
pub(crate) const MOVE_LIMIT: u32 = 400;
/// A game is given to the side that both players put far enough ahead for this many plies in a row.
const WINNING_PLIES: usize = 4;

/// Plays from `start` by the verdicts of `think`, until the game ends or a side leads by `winning_score`.
pub(crate) fn play_out(
    start: AnyPosition,
    winning_score: i32,
    mut think: impl FnMut(&AnyGame) -> Verdict,
) -> ShardGame {
    let mut game =
        AnyGame::new(start).with_settings(Settings { move_limit: Some(MOVE_LIMIT), ..Settings::default() });
    let mut plies = Vec::new();
    let winner = loop {
        let turn = game.position().turn();
        if let Some(outcome) = game.outcome() {
            break outcome.winner;
        }
        let verdict = think(&game);
        let (Choice::Play { mv, .. }, Some(line)) = (verdict.choice, verdict.report.lines.first()) else {
            break Some(if verdict.choice == Choice::Declare { turn } else { !turn });
        };
        if game.replay(mv).is_err() {
            break Some(!turn);
        }
        plies.push((mv, line.score.value() as i16));
        if last_mover_leads(&plies, winning_score) {
            break Some(turn);
        }
    };
    let half_points = winner.map_or(1, |winner| 2 * u8::from(winner == Side::First));
    ShardGame { start: game.start().text(), half_points, plies }
}

fn last_mover_leads(plies: &[(Move, i16)], margin: i32) -> bool {
    let scores =
        plies.iter().rev().zip([1, -1].into_iter().cycle()).map(|(ply, sign)| sign * i32::from(ply.1));
    scores.take_while(|&score| score >= margin).nth(WINNING_PLIES - 1).is_some()
}
