//! One game between two engines, under our rules and their clocks.

use std::time::{Duration, Instant};

use gunbai_core::{Outcome, Reason, Side, TimeLeft, TimedGame};
use gunbai_engine::{Choice, Control, Limits};
use gunbai_games::{AnyGame, AnyPosition, Variant};

use crate::player::renew;
use crate::{Entrant, Fault, PlayedGame, Player, Request, Source, Thought, local_time};

/// An entrant with its running engine.
pub(super) struct Seat<'a> {
    entrant: &'a Entrant,
    pub name: String,
    /// `None` from a fault until the next game.
    player: Option<Box<dyn Player>>,
}

/// A way to lose other than on the board.
struct Foul {
    reason: Reason,
    remark: String,
}

impl From<Fault> for Foul {
    fn from(fault: Fault) -> Foul {
        let reason = match fault {
            Fault::IllegalMove(_) => Reason::IllegalMove,
            Fault::Hung { .. } => Reason::Timeout,
            _ => Reason::Forfeit,
        };
        Foul { reason, remark: fault.to_string() }
    }
}

impl<'a> Seat<'a> {
    pub fn take(entrant: &'a Entrant, variant: Variant) -> Result<Seat<'a>, Fault> {
        let player = entrant.source.start(variant)?;
        let name = entrant.name.clone().unwrap_or_else(|| player.name().to_owned());
        Ok(Seat { entrant, name, player: Some(player) })
    }

    /// How long the next move may take, with the margin.
    fn patience(&self, clock: Option<TimeLeft>) -> Option<Duration> {
        let Entrant { source, pace, margin, .. } = self.entrant;
        let allowance = clock.map(TimeLeft::allowance).or(pace.move_time);
        // Our own search cannot hang, and a game limited by nodes must not depend on the machine.
        if allowance.is_none() && matches!(source, Source::InProcess(_) | Source::InStyle(..)) {
            return None;
        }
        Some(allowance.unwrap_or_default().saturating_add(margin.unwrap_or(pace.usual_margin())))
    }

    fn think(
        &mut self,
        timed: &TimedGame<AnyPosition>,
        control: &Control,
    ) -> Result<(Choice, Thought), Foul> {
        let (side, pace) = (timed.turn(), self.entrant.pace);
        let clock = timed.clock(side);
        let limits = Limits {
            depth: pace.depth,
            nodes: pace.nodes,
            move_time: pace.move_time,
            clock,
            ..Limits::default()
        };
        let request = Request { limits, opponent: timed.clock(!side), patience: self.patience(clock) };
        let mut player = self.player.take().ok_or(Fault::Died(String::new()))?;
        let started = Instant::now();
        let verdict = player.search(timed.game(), &request, control, &mut |_| {})?;
        let time = started.elapsed();
        self.player = Some(player);
        if let Some(patience) = request.patience.filter(|&patience| time > patience) {
            let remark = format!("the move took {time:.1?} of the {patience:.1?} allowed");
            return Err(Foul { reason: Reason::Timeout, remark });
        }
        Ok((verdict.choice, Thought::new(side, time, &verdict.report)))
    }
}

/// Plays game `number` on from `opening`. The first seat has the first side in odd games. Gives `None`
/// if `control` is stopped meanwhile.
pub(super) fn play_game(
    seats: &mut [Seat<'_>; 2],
    opening: &AnyGame,
    number: u64,
    seed: u64,
    control: &Control,
) -> Option<PlayedGame> {
    let sides = if number.is_multiple_of(2) { [Side::Second, Side::First] } else { Side::BOTH };
    let [first, second] = seats;
    let seats = if sides[0] == Side::First { [first, second] } else { [second, first] };
    let timed = TimedGame::new(opening.clone(), seats.each_ref().map(|seat| seat.entrant.pace.clock));
    let mut referee = Referee { seats, timed, thoughts: Vec::new(), remark: None };
    for side in Side::BOTH {
        let seat = &mut referee.seats[side.index()];
        if let Err(fault) =
            renew(&mut seat.player, &seat.entrant.source, opening, seed.wrapping_add(side.index() as u64))
        {
            referee.punish(side, fault.into());
            break;
        }
    }
    let started = local_time();
    let outcome = loop {
        match referee.timed.outcome() {
            // A search that was cut short decides nothing.
            _ if control.is_stopped() => return None,
            Some(outcome) => break outcome,
            None => referee.take_turn(control),
        }
    };
    let Referee { mut seats, timed, thoughts, remark } = referee;
    for (seat, side) in seats.iter_mut().zip(Side::BOTH) {
        if let Some(player) = &mut seat.player {
            player.game_over(outcome, side);
        }
    }
    let names = seats.map(|seat| seat.name.clone());
    Some(PlayedGame { number, timed, started, outcome, names, sides, thoughts, remark })
}

/// Runs one game. It times each search itself and forgives a margin, so the game's clock never runs.
struct Referee<'a, 'b> {
    /// By side.
    seats: [&'a mut Seat<'b>; 2],
    timed: TimedGame<AnyPosition>,
    thoughts: Vec<Thought>,
    remark: Option<String>,
}

impl Referee<'_, '_> {
    fn take_turn(&mut self, control: &Control) {
        let side = self.timed.turn();
        match self.seats[side.index()].think(&self.timed, control) {
            Ok((Choice::Play { mv, .. }, thought)) => match self.timed.replay(mv, thought.time) {
                Ok(()) => self.thoughts.push(thought),
                Err(refusal) => {
                    let remark = format!("{} is illegal: {refusal}", self.timed.game().spec().move_text(mv));
                    self.punish(side, Foul { reason: Reason::IllegalMove, remark });
                }
            },
            Ok((Choice::Resign, _)) => {
                self.timed.conclude(Outcome::win(!side, Reason::Resignation), Duration::ZERO);
            }
            Ok((Choice::Declare, _)) => {
                self.timed.declare(Duration::ZERO);
            }
            Err(foul) => self.punish(side, foul),
        }
    }

    fn punish(&mut self, side: Side, foul: Foul) {
        self.timed.conclude(Outcome::win(!side, foul.reason), Duration::ZERO);
        self.remark = Some(format!("{}: {}", self.seats[side.index()].name, foul.remark));
    }
}
