//! One game between two engines, under our rules and their clocks.

use std::time::{Duration, Instant};

use gunbai_core::{Clock, Outcome, Position, Reason, Side};
use gunbai_engine::{Choice, Control, Limits, TimeLeft};
use gunbai_games::{AnyGame, Variant};

use crate::player::renew;
use crate::{Entrant, Fault, PlayedGame, Player, Request, Source, Thought};

/// An entrant with its running engine.
pub(super) struct Seat<'a> {
    entrant: &'a Entrant,
    pub name: String,
    /// `None` from a fault until the next game.
    player: Option<Box<dyn Player>>,
    clock: Option<Clock>,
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
        Ok(Seat { entrant, name, player: Some(player), clock: None })
    }

    fn get_ready(&mut self, game: &AnyGame, seed: u64) -> Result<(), Fault> {
        self.clock = self
            .entrant
            .pace
            .clock
            .map(|control| Clock { control, remaining: [control.main.saturating_add(control.increment); 2] });
        renew(&mut self.player, &self.entrant.source, game, seed)
    }

    fn time_left(&self, side: Side) -> Option<TimeLeft> {
        self.clock.map(|Clock { control, remaining }| TimeLeft {
            main: remaining[side.index()],
            byoyomi: control.byoyomi,
            increment: control.increment,
        })
    }

    /// How long the next move may take, with the margin.
    fn patience(&self, side: Side) -> Option<Duration> {
        let Entrant { source, pace, margin, .. } = self.entrant;
        let allowance = self.clock.map(|clock| clock.allowance(side)).or(pace.move_time);
        // Our own search cannot hang, and a game limited by nodes must not depend on the machine.
        if allowance.is_none() && matches!(source, Source::InProcess(_)) {
            return None;
        }
        Some(allowance.unwrap_or_default().saturating_add(margin.unwrap_or(pace.usual_margin())))
    }

    fn think(&mut self, game: &AnyGame, opponent: Option<TimeLeft>) -> Result<(Choice, Thought), Foul> {
        let (side, pace) = (game.position().turn(), self.entrant.pace);
        let limits = Limits {
            depth: pace.depth,
            nodes: pace.nodes,
            move_time: pace.move_time,
            clock: self.time_left(side),
            ..Limits::default()
        };
        let request = Request { limits, opponent, patience: self.patience(side) };
        let mut player = self.player.take().ok_or(Fault::Died(String::new()))?;
        let started = Instant::now();
        let verdict = player.search(game, &request, &Control::new(), &mut |_| {})?;
        let time = started.elapsed();
        self.player = Some(player);
        if let Some(patience) = request.patience.filter(|&patience| time > patience) {
            let remark = format!("the move took {time:.1?} of the {patience:.1?} allowed");
            return Err(Foul { reason: Reason::Timeout, remark });
        }
        if let Some(clock) = &mut self.clock {
            // What the margin forgave is not charged.
            let _ = clock.charge(side, time.min(clock.allowance(side)));
        }
        Ok((verdict.choice, Thought::new(side, time, &verdict.report)))
    }
}

/// Plays game `number` on from `opening`. The first seat has the first side in odd games. Gives `None` if cancelled.
pub(super) fn play_game(
    seats: &mut [Seat<'_>; 2],
    opening: &AnyGame,
    number: u64,
    seed: u64,
    cancelled: &dyn Fn() -> bool,
) -> Option<PlayedGame> {
    let sides = if number.is_multiple_of(2) { [Side::Second, Side::First] } else { Side::BOTH };
    let [first, second] = seats;
    let by_side = if sides[0] == Side::First { [first, second] } else { [second, first] };
    let mut table = Table { seats: by_side, game: opening.clone(), thoughts: Vec::new(), remark: None };
    for side in Side::BOTH {
        if let Err(fault) =
            table.seats[side.index()].get_ready(opening, seed.wrapping_add(side.index() as u64))
        {
            table.punish(side, fault.into());
            break;
        }
    }
    let outcome = loop {
        match table.game.outcome() {
            Some(outcome) => break outcome,
            None if cancelled() => return None,
            None => table.take_turn(),
        }
    };
    let Table { mut seats, game, thoughts, remark } = table;
    for (seat, side) in seats.iter_mut().zip(Side::BOTH) {
        if let Some(player) = &mut seat.player {
            player.game_over(outcome, side);
        }
    }
    Some(PlayedGame {
        number,
        game,
        outcome,
        names: seats.map(|seat| seat.name.clone()),
        sides,
        thoughts,
        remark,
    })
}

/// A game in progress.
struct Table<'a, 'b> {
    /// By side.
    seats: [&'a mut Seat<'b>; 2],
    game: AnyGame,
    thoughts: Vec<Thought>,
    remark: Option<String>,
}

impl Table<'_, '_> {
    fn take_turn(&mut self) {
        let side = self.game.position().turn();
        let opponent = self.seats[(!side).index()].time_left(!side);
        match self.seats[side.index()].think(&self.game, opponent) {
            Ok((Choice::Play { mv, .. }, thought)) => match self.game.play(mv) {
                Ok(()) => self.thoughts.push(thought),
                Err(refusal) => {
                    let remark = format!("{} is illegal: {refusal}", self.game.spec().move_text(mv));
                    self.punish(side, Foul { reason: Reason::IllegalMove, remark });
                }
            },
            Ok((Choice::Resign, _)) => {
                self.game.conclude(Outcome::win(!side, Reason::Resignation));
            }
            Ok((Choice::Declare, _)) => {
                self.game.declare();
            }
            Err(foul) => self.punish(side, foul),
        }
    }

    fn punish(&mut self, side: Side, foul: Foul) {
        self.game.conclude(Outcome::win(!side, foul.reason));
        self.remark = Some(format!("{}: {}", self.seats[side.index()].name, foul.remark));
    }
}
