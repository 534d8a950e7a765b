//! The socket on which the page analyses, solves and reviews.

use std::num::NonZero;
use std::thread;
use std::time::Duration;

use gunbai_coach::review::{Judgement, MoveReview, review};
use gunbai_core::{Position, Side};
use gunbai_engine::{Control, Engine, Limits, Options, Report};
use gunbai_games::AnyGame;
use gunbai_solver::{Answer, Goal};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

use crate::app::App;
use crate::engines::{Desk, EngineChoice, Leash, Occupant, Question};
use crate::error::{Code, Result};
use crate::limits::LONGEST_SEARCH;
use crate::line::{Ended, Line, error_message};
use crate::shapes::{self, MoveShape};

const MOST_LINES: usize = 5;
const LONGEST_LINE: usize = 24;
const REPORT_GAP: Duration = Duration::from_millis(100);
const SOLVING_TIME: Duration = Duration::from_secs(10);
const SOLVING_MEMORY_MB: usize = 256;
const REVIEW_TIME: Duration = Duration::from_millis(200);

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Request {
    Analyse(Task),
    Solve(Task),
    Review(Task),
    Stop,
}

#[derive(Deserialize)]
struct Task {
    #[serde(default)]
    id: Value,
    variant: String,
    position: String,
    time: Option<u64>,
    lines: Option<usize>,
    engine: Option<String>,
}

impl Task {
    fn time(&self, usual: Duration) -> Duration {
        self.time.map_or(usual, Duration::from_millis).min(LONGEST_SEARCH)
    }
}

type Work = fn(&Job, &mut Occupant, AnyGame) -> Result<()>;

/// What a job has to work with, on its own thread.
struct Job {
    app: App,
    task: Task,
    control: Control,
    answers: mpsc::Sender<Value>,
}

pub async fn serve(app: App, mut line: Line) {
    let ended = match app.analysis_lines.take() {
        Ok(_place) => {
            let Err(ended) = converse(&app, &mut line).await;
            ended
        }
        Err(error) => Ended(Some(error)),
    };
    line.close(ended).await;
}

async fn converse(app: &App, line: &mut Line) -> Result<std::convert::Infallible, Ended> {
    let (desk, (answers, mut answered)) = (Desk::default(), mpsc::channel::<Value>(64));
    let mut _leash = None;
    // The newest lines wait here until they are due, so that the page is never flooded nor left with stale ones.
    let (mut held, mut due) = (None::<Value>, Instant::now());
    loop {
        tokio::select! {
            request = line.receive() => {
                let (work, task): (Work, _) = match request? {
                    Ok(Request::Analyse(task)) => (Job::analyse, task),
                    Ok(Request::Solve(task)) => (Job::solve, task),
                    Ok(Request::Review(task)) => (Job::review, task),
                    Ok(Request::Stop) => { _leash = None; continue }
                    Err(error) => { line.send(error_message(&error)).await?; continue }
                };
                let control = _leash.insert(Leash::default()).0.clone();
                let (job, desk) = (Job { app: app.clone(), task, control, answers: answers.clone() }, desk.clone());
                tokio::task::spawn_blocking(move || job.run(&desk, work));
            }
            Some(answer) = answered.recv() => {
                if answer["type"] == "lines" {
                    held = Some(answer);
                    continue;
                }
                for answer in held.take().into_iter().chain([answer]) {
                    line.send(answer.to_string()).await?;
                }
            }
            () = sleep_until(due), if held.is_some() => {
                due = Instant::now() + REPORT_GAP;
                line.send(held.take().unwrap_or_default().to_string()).await?;
            }
        }
    }
}

/// Every core but one, which is left to the browser, and no more than a laptop's fan will bear.
fn threads() -> usize {
    (thread::available_parallelism().map_or(1, NonZero::get) - 1).clamp(1, 4)
}

impl Job {
    fn run(&self, desk: &Desk, work: Work) {
        let done = desk.run(&self.app, &self.control, |occupant| {
            work(self, occupant, self.app.catalogue.game(&self.task.variant, &self.task.position)?)
        });
        self.answer(match done {
            Err(error) if error.code != Code::NotNow => json!({ "type": "error", "error": error }),
            _ => json!({ "type": "done" }),
        });
    }

    fn answer(&self, mut answer: Value) {
        answer["id"] = self.task.id.clone();
        // If the page has gone, the leash has stopped this job already.
        let _ = self.answers.blocking_send(answer);
    }

    fn analyse(&self, occupant: &mut Occupant, game: AnyGame) -> Result<()> {
        let engine = EngineChoice {
            registered: self.task.engine.clone(),
            lines: self.task.lines.unwrap_or(1).clamp(1, MOST_LINES),
            threads: threads(),
            hash_mb: 64,
            ..EngineChoice::default()
        };
        let time = self.task.time(LONGEST_SEARCH);
        let mut request = gunbai_arena::Request::from(Limits::move_time(time));
        request.patience = Some(time + Duration::from_secs(10));
        let question = Question { engine, game, request };
        let mut report = |report: &Report| self.answer(lines(&question.game, report));
        occupant.search(&self.app, &question, &self.control, &mut report).map(drop)
    }

    fn solve(&self, _: &mut Occupant, game: AnyGame) -> Result<()> {
        let options = gunbai_solver::Options {
            goal: Goal::Shortest,
            time: Some(self.task.time(SOLVING_TIME)),
            memory_mb: SOLVING_MEMORY_MB,
            ..Default::default()
        };
        let solution =
            gunbai_solver::solve(game.position(), &options, &|| self.control.is_stopped(), &mut |_| {});
        let (verdict, moves, shortest) = match solution.answer {
            Answer::Mate(mate) => {
                ("mate", MoveShape::line(&game, game.moves().len(), &mate.moves), mate.shortest)
            }
            Answer::NoMate => ("nomate", Vec::new(), false),
            Answer::Unknown => ("unknown", Vec::new(), false),
        };
        self.answer(json!({ "type": "solved", "verdict": verdict, "moves": moves, "shortest": shortest }));
        Ok(())
    }

    fn review(&self, _: &mut Occupant, game: AnyGame) -> Result<()> {
        let positions = u32::try_from(game.positions().len()).unwrap_or(u32::MAX);
        let limits = Limits::move_time(self.task.time(REVIEW_TIME).min(LONGEST_SEARCH / positions));
        let mut engine = Engine::new(Options { threads: threads(), hash_mb: 64, ..Options::default() });
        let mut report = |judged: &MoveReview| self.answer(reviewed(&game, judged));
        let whole = review(&mut engine, &game, &limits, &self.control, &mut report);
        if whole.complete {
            self.answer(
                json!({ "type": "summary", "accuracy": Side::BOTH.map(|side| whole.summary(side).accuracy) }),
            );
        }
        Ok(())
    }
}

fn lines(game: &AnyGame, report: &Report) -> Value {
    let lines = report.lines.iter().map(|line| {
        let moves =
            MoveShape::line(game, game.moves().len(), &line.moves[..line.moves.len().min(LONGEST_LINE)]);
        json!({ "score": shapes::score(line.score, game.position().turn()), "moves": moves })
    });
    json!({
        "type": "lines",
        "depth": report.depth,
        "nodes": report.nodes,
        "time": report.time.as_millis(),
        "lines": Value::from_iter(lines),
    })
}

fn reviewed(game: &AnyGame, judged: &MoveReview) -> Value {
    json!({
        "type": "reviewed",
        "ply": judged.index + 1,
        "before": shapes::score(judged.before, judged.side),
        "after": shapes::score(judged.after, judged.side),
        "mark": judged.judgement.map(Judgement::as_str),
        "best": MoveShape::line(game, judged.index, &judged.best_line[..judged.best_line.len().min(LONGEST_LINE)]),
    })
}
