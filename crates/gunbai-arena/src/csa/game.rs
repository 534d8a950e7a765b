//! One game on the server, from `START` to its result. The server is the referee.

use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use gunbai_core::{Move, Outcome, Position, Reason, Side};
use gunbai_engine::{Choice, Control, Limits, Report, Score, Verdict};
use gunbai_games::AnyGame;
use gunbai_record::{Ending, Field, NodeId, csa};

use super::connection::{Connection, Dropped, Input};
use super::summary::{Summary, is_move};
use super::{Client, Event, ServerGame};
use crate::played::record_of;
use crate::{Fault, Player, Request, SEARCH_STACK, local_time};

/// The time for a move in a game without a clock.
const UNTIMED_MOVE: Duration = Duration::from_secs(10);
/// When we think that the game is drawn, the server has this long to say so before we play on.
const VERDICT_TIME: Duration = Duration::from_millis(500);
/// Floodgate's score for a mate.
const MATE_SCORE: i32 = 100_000;

/// A search for the engine's thread.
struct Order {
    number: u64,
    game: AnyGame,
    request: Request,
    control: Control,
}

/// The search that we are waiting for. Dropping it stops it.
struct Search {
    number: u64,
    control: Control,
    /// The opponent's move that it assumes, until that is played.
    assumed: Option<Move>,
    answer: Option<Result<Verdict, Fault>>,
}

impl Drop for Search {
    fn drop(&mut self) {
        self.control.stop();
    }
}

/// All that is known of the game so far.
struct Progress {
    terms: Summary,
    started: String,
    /// Our score for each move that has one.
    scores: Vec<(usize, Score)>,
    reason: Option<Reason>,
    outcome: Option<Outcome>,
    remark: Option<String>,
}

/// Plays the game, and tells whether the server gave a result. The game is reported even if the line
/// drops or we are stopped.
pub(super) fn play(
    terms: Summary,
    client: &Client,
    player: &mut Option<Box<dyn Player>>,
    connection: &mut Connection<'_>,
) -> Result<bool, Dropped> {
    connection.notice(format!("playing {} v {} ({})", terms.names[0], terms.names[1], terms.id));
    let mut progress = Progress {
        terms,
        started: local_time(),
        scores: Vec::new(),
        reason: None,
        outcome: None,
        remark: None,
    };
    let ended = thread::scope(|scope| {
        let ((orders, queue), inbox, player) =
            (mpsc::channel::<Order>(), connection.inbox.clone(), &mut *player);
        thread::Builder::new().stack_size(SEARCH_STACK).spawn_scoped(scope, move || {
            for order in queue {
                let _ = inbox.send(Ok(Input::Answer(order.number, think(player, &order))));
            }
        })?;
        let ended =
            GameLoop { progress: &mut progress, client, connection, orders, search: None, expected: None }
                .play();
        // Before waiting for the engine, which may hang.
        connection.tell(Event::Game(&progress.finish()));
        ended
    });
    if let Some((player, outcome)) = player.as_mut().zip(progress.outcome) {
        player.game_over(outcome, progress.terms.side);
    }
    ended.map(|()| progress.outcome.is_some())
}

fn think(slot: &mut Option<Box<dyn Player>>, order: &Order) -> Result<Verdict, Fault> {
    if order.game.outcome().is_some() && order.game.position().has_moves() {
        thread::sleep(VERDICT_TIME);
    }
    let mut player = slot.take().ok_or(Fault::Died(String::new()))?;
    let verdict = player.search(&order.game, &order.request, &order.control, &mut |_| {})?;
    *slot = Some(player);
    Ok(verdict)
}

/// Follows the server's lines, and sends the engine's answers.
struct GameLoop<'a, 'b> {
    progress: &'a mut Progress,
    client: &'a Client,
    connection: &'a mut Connection<'b>,
    orders: Sender<Order>,
    search: Option<Search>,
    /// The reply that the engine expects to the move that we last sent.
    expected: Option<Move>,
}

impl GameLoop<'_, '_> {
    fn play(&mut self) -> Result<(), Dropped> {
        self.start_thinking();
        loop {
            match self.connection.next()? {
                Input::Line(line) if is_move(&line) => self.follow(&line),
                Input::Line(line) if line.starts_with(['#', '%']) && !line.starts_with("##") => {
                    self.search = None;
                    if self.progress.hear_ending(line.split(',').next().unwrap_or_default().trim()) {
                        return Ok(());
                    }
                }
                Input::Line(_) => {}
                Input::Answer(number, answer) => {
                    if let Some(search) = self.search.as_mut().filter(|search| search.number == number) {
                        search.answer = Some(answer);
                    }
                }
            }
            let is_due = |search: &mut Search| search.assumed.is_none() && search.answer.is_some();
            if let Some(answer) = self.search.take_if(is_due).and_then(|mut search| search.answer.take()) {
                self.send(answer)?;
            }
        }
    }

    /// Takes in a move of either side. Ours too counts only once the server has confirmed it.
    fn follow(&mut self, line: &str) {
        if let Err(cause) = self.progress.terms.play(line) {
            self.search = None;
            return self.complain(cause);
        }
        let played = self.progress.terms.timed.game().moves().last().copied();
        match self.search.as_mut().filter(|search| search.assumed == played) {
            Some(search) => {
                search.assumed = None;
                search.control.ponder_hit();
            }
            None => self.start_thinking(),
        }
    }

    fn start_thinking(&mut self) {
        self.search = None;
        let Summary { timed, side, .. } = &self.progress.terms;
        let (mut game, mut assumed, mut control) = (timed.game().clone(), None, Control::new());
        if game.position().turn() != *side {
            let expected = self.expected.take().filter(|_| self.client.ponder);
            assumed = expected.filter(|&reply| game.play(reply).is_ok() && game.outcome().is_none());
            if assumed.is_none() {
                return;
            }
            control = Control::pondering();
        }
        let clock = self.progress.terms.time_left(*side, self.client.latency);
        let limits =
            Limits { clock, move_time: clock.is_none().then_some(UNTIMED_MOVE), ..Limits::default() };
        let request =
            Request { opponent: self.progress.terms.time_left(!*side, Duration::ZERO), ..limits.into() };
        let number = self.connection.next_search_number();
        // The engine's thread outlives this loop.
        let _ = self.orders.send(Order { number, game, request, control: control.clone() });
        self.search = Some(Search { number, control, assumed, answer: None });
    }

    fn send(&mut self, answer: Result<Verdict, Fault>) -> Result<(), Dropped> {
        let game = self.progress.terms.timed.game();
        let line = match answer {
            Ok(Verdict { choice: Choice::Play { mv, ponder }, report }) => {
                self.expected = ponder;
                self.progress
                    .scores
                    .extend(report.lines.first().map(|line| (game.moves().len(), line.score)));
                let comment = score_comment(game, mv, &report).filter(|_| self.client.send_scores);
                csa::move_text(game.position(), mv) + &comment.unwrap_or_default()
            }
            Ok(Verdict { choice: Choice::Declare, .. }) => "%KACHI".to_owned(),
            Ok(Verdict { choice: Choice::Resign, .. }) => "%TORYO".to_owned(),
            Err(fault) => {
                self.complain(format!("resigning, because {fault}"));
                "%TORYO".to_owned()
            }
        };
        self.connection.send(&line)
    }

    fn complain(&mut self, text: String) {
        self.connection.notice(text.clone());
        self.progress.remark = Some(text);
    }
}

/// `,'* SCORE MOVES`: the score for sente, and the line that follows `mv`.
fn score_comment(game: &AnyGame, mv: Move, report: &Report) -> Option<String> {
    let (line, mut position) = (report.lines.first()?, game.position().clone());
    let score = match line.score {
        Score::Centipawns(value) => value,
        Score::Mate(plies) => (if plies > 0 { MATE_SCORE } else { -MATE_SCORE }) - plies,
    };
    let mut comment = format!(",'* {}", if position.turn() == Side::First { score } else { -score });
    position.play(mv).ok()?;
    for &next in line.moves.strip_prefix(&[mv]).unwrap_or_default() {
        comment = format!("{comment} {}", csa::move_text(&position, next));
        position.play(next).ok()?;
    }
    Some(comment)
}

impl Progress {
    /// Takes in one of the lines that end a game, and tells whether it was the last.
    fn hear_ending(&mut self, word: &str) -> bool {
        let declared = self.reason == Some(Reason::Declaration);
        let side = self.terms.side;
        let (winner, usual_reason) = match word {
            "#WIN" => (Some(side), Reason::Forfeit),
            "#LOSE" => (Some(!side), Reason::Forfeit),
            "#DRAW" => (None, Reason::Agreement),
            "#CENSORED" => (None, Reason::MoveLimit),
            "#CHUDAN" => return true,
            _ => {
                self.reason = match word {
                    "%TORYO" | "#RESIGN" => Some(Reason::Resignation),
                    "%KACHI" | "#JISHOGI" => Some(Reason::Declaration),
                    "#ILLEGAL_MOVE" if declared => Some(Reason::FalseDeclaration),
                    "#ILLEGAL_MOVE" => Some(Reason::IllegalMove),
                    "#SENNICHITE" => Some(Reason::Repetition),
                    "#OUTE_SENNICHITE" => Some(Reason::PerpetualCheck),
                    "#TIME_UP" => Some(Reason::Timeout),
                    "#MAX_MOVES" => Some(Reason::MoveLimit),
                    _ => None,
                };
                return false;
            }
        };
        self.outcome = Some(Outcome { winner, reason: self.reason.unwrap_or(usual_reason) });
        true
    }

    fn finish(&mut self) -> ServerGame {
        let Summary { id, names, side, timed, .. } = &mut self.terms;
        if let Some(outcome) = self.outcome {
            timed.overrule(outcome);
        }
        let mut record =
            record_of(timed, names, &self.started, self.scores.iter().copied(), self.remark.as_deref());
        record.headers.set(Field::Event, id.clone());
        if timed.outcome().is_none() {
            record.add_ending(record.main_line().last().unwrap_or(NodeId::ROOT), Ending::Interrupted);
        }
        ServerGame { id: id.clone(), side: *side, outcome: self.outcome, record }
    }
}
