//! Replays a finding's evidence through the rules, with none of the code that found it.

use gunbai_coach::findings::{Finding, FindingKind};
use gunbai_coach::review::MoveReview;
use gunbai_core::{Move, Position, Side, Square};
use gunbai_games::{AnyGame, AnyPosition};
use gunbai_solver::{Answer, Goal, Options, solve};

/// The solver's answer with more nodes than a review gives it.
pub fn solved(position: &AnyPosition, goal: Goal) -> Answer {
    let options = Options { goal, time: None, nodes: Some(400_000), memory_mb: 64, ..Options::default() };
    solve(position, &options, &|| false, &mut |_| {}).answer
}

pub fn successors(position: &AnyPosition) -> Vec<(Move, AnyPosition)> {
    let after = |mv| {
        let mut next = position.clone();
        next.play(mv).unwrap();
        (mv, next)
    };
    position.legal_moves().into_iter().map(after).collect()
}

/// Whether the move into `position` is a check that no defence is proven to get away from.
pub fn may_still_mate(position: &AnyPosition) -> bool {
    position.in_check()
        && successors(position).iter().all(|(_, next)| solved(next, Goal::First) != Answer::NoMate)
}

/// The pieces that `side` has, on the board and in hand, each at its worth before promotion.
fn material(position: &AnyPosition, side: Side) -> i32 {
    let spec = position.spec();
    let worth = |kind| spec.piece(spec.piece(kind).promoted_from.unwrap_or(kind)).value;
    let board =
        spec.squares().filter_map(|square| position.piece_at(square)).filter(|piece| piece.side == side);
    let hand = spec.hand_order.iter().map(|&kind| worth(kind) * i32::from(position.in_hand(side, kind)));
    board.map(|piece| worth(piece.kind)).chain(hand).sum()
}

fn attacks(position: &AnyPosition, from: Square, target: Square) -> bool {
    let reach = position.reach(from);
    reach.captures.contains(&target) || reach.shots.contains(&target)
}

fn is_in_line(squares: &[Square]) -> bool {
    let way = |from: Square, to: Square| {
        (i32::from(to.column()) - i32::from(from.column()), i32::from(to.row()) - i32::from(from.row()))
    };
    let ((x, y), (next_x, next_y)) = (way(squares[0], squares[1]), way(squares[1], squares[2]));
    x * next_y == y * next_x && x * next_x + y * next_y > 0
}

/// `side` mates in `positions`, from the one in which it moves first to the last.
fn check_mate(positions: &[AnyPosition], side: Side) -> Result<(), &'static str> {
    let (start, end) = (&positions[0], &positions[positions.len() - 1]);
    require(
        start.turn() == side && end.turn() != side && end.in_check() && !end.has_moves(),
        "no checkmate",
    )?;
    if positions.iter().skip(1).step_by(2).all(Position::in_check) && start.spec().has_hands() {
        require(matches!(solved(start, Goal::First), Answer::Mate(_)), "the mate is not forced")
    } else {
        require(!start.spec().has_hands(), "a move of the mate is no check")
    }
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), &'static str> {
    holds.then_some(()).ok_or(otherwise)
}

/// What is false in `finding`, which is about the move `reviewed` of `game`.
pub fn check(game: &AnyGame, reviewed: &MoveReview, finding: &Finding) -> Result<(), &'static str> {
    use FindingKind::*;

    let mut line = AnyGame::new(game.positions()[reviewed.index].clone());
    finding.moves.iter().try_for_each(|&mv| line.replay(mv)).map_err(|_| "an illegal move")?;
    let (positions, moves, kind) = (line.positions(), line.moves(), finding.kind);
    let is_missed = kind == SlowerMate || kind.as_str().starts_with("missed-");
    let winner = if is_missed { reviewed.side } else { !reviewed.side };
    if kind == OnlyMove {
        let is_best = reviewed.judgement.is_none() && reviewed.best_line.first() == Some(&reviewed.played);
        return require(is_best && moves[0] != reviewed.played, "not the best move");
    }
    require((moves[0] != reviewed.played) == (is_missed || kind == IgnoredThreat), "the wrong first move")?;
    require(reviewed.judgement.is_some() != (kind == SlowerMate), "the wrong mark")?;

    let squares: Vec<Square> = finding.pieces.iter().map(|&(square, _)| square).collect();
    let shows_pieces = |position: &&AnyPosition| {
        (finding.pieces.iter())
            .all(|&(square, kind)| position.piece_at(square).is_some_and(|piece| piece.kind == kind))
    };
    let shown_where = |holds: &dyn Fn(&AnyPosition) -> bool| positions.iter().filter(shows_pieces).any(holds);
    let strikes = |position: &AnyPosition| attacks(position, squares[0], squares[1]);
    let after = &game.positions()[reviewed.index + 1];
    match kind {
        MissedMate => {
            let escapes =
                |(_, next): &(Move, AnyPosition)| !matches!(solved(next, Goal::First), Answer::Mate(_));
            require(!after.in_check() || successors(after).iter().any(escapes), "the move mates too")?;
            return check_mate(positions, winner);
        }
        SlowerMate => {
            require(may_still_mate(after) && after.has_moves(), "the move is no slower mate")?;
            return check_mate(positions, winner);
        }
        AllowedMate => {
            let mut better = positions[0].clone();
            let is_better =
                reviewed.best_line.first().is_none_or(|&best| best != moves[0] && better.play(best).is_ok());
            require(is_better, "no better move is shown")?;
            return check_mate(&positions[1..], winner);
        }
        IgnoredThreat | AllowedThreat | MissedThreat => {
            let pass = moves.iter().position(|&mv| mv == Move::Pass).ok_or("no pass")?;
            return check_mate(&positions[pass + 1..], winner);
        }
        AllowedPromotion | MissedPromotion => {
            return require(
                moves[moves.len() - 1].promotes() && line.position().turn() != winner,
                "no promotion",
            );
        }
        AllowedDrop | MissedDrop => {
            let (Move::Drop { to, .. }, height) = (moves[moves.len() - 1], game.spec().height) else {
                return Err("no drop");
            };
            let is_deep =
                if winner == Side::First { to.row() < height / 3 } else { to.row() >= height - height / 3 };
            return require(is_deep && line.position().turn() != winner, "not in the camp");
        }
        AllowedAttack | MissedAttack => {
            let checks =
                positions[1..].iter().filter(|position| position.turn() != winner && position.in_check());
            return require(checks.count() >= 2, "no run of checks");
        }
        TurningPoint | OnlyMove => return require(reviewed.loss >= 0.1, "little is lost"),
        Fork | MissedFork => {
            require(
                shown_where(&|position| strikes(position) && attacks(position, squares[0], squares[2])),
                "no fork",
            )?;
        }
        Pin | Skewer => require(shown_where(&strikes) && is_in_line(&squares), "not on one line")?,
        DiscoveredAttack => {
            require(shown_where(&strikes) && !strikes(&positions[1]) || moves.len() > 4, "not discovered")?
        }
        TrappedPiece => {
            let is_trapped = |position: &AnyPosition| {
                let is_taken = |(mv, next): (Move, AnyPosition)| {
                    let stands = if next.piece_at(squares[1]).is_some() { squares[1] } else { mv.to() };
                    let is_gone =
                        |end: &AnyPosition| end.piece_at(stands).is_none_or(|piece| piece.side == winner);
                    successors(&next).iter().any(|(_, end)| is_gone(end))
                };
                let mut flights =
                    successors(position).into_iter().filter(|(mv, _)| mv.from() == Some(squares[1]));
                position.turn() != winner && strikes(position) && flights.all(is_taken)
            };
            require(shown_where(&is_trapped), "the piece gets away")?;
        }
        HangingPiece | LosingExchange | FieldOfFire | StrikeOverFriend => {
            require(
                moves[1].target() == Some(squares[1]) && strikes(after),
                "the reply takes something else",
            )?;
            require(
                kind != FieldOfFire || after.reach(squares[0]).shots.contains(&reviewed.played.to()),
                "no shot",
            )?;
        }
        AllowedBreakthrough => {
            require(matches!(moves[1], Move::Board { victim: Some(_), .. }), "no breakthrough")?
        }
        MissedCapture => {
            require(positions[1].piece_at(squares[1]) != positions[0].piece_at(squares[1]), "no capture")?
        }
        MaterialLoss | MissedGain => require(shown_where(&|_| true), "the pieces are not there")?,
    }
    let lead = |position| material(position, winner) - material(position, !winner);
    let spec = game.spec();
    let worth = |kinds: &[_]| -> i32 {
        kinds.iter().map(|&kind| spec.piece(spec.piece(kind).promoted_from.unwrap_or(kind)).value).sum()
    };
    // A piece that goes to a hand counts twice: one side loses it, and the other gets it.
    let traded =
        (worth(&finding.trade.won) - worth(&finding.trade.given)) * if spec.has_hands() { 2 } else { 1 };
    require(
        !finding.trade.won.is_empty() && lead(line.position()) - lead(line.start()) == traded,
        "another trade",
    )
}
