//! The score sheet: the game with its times, its moves as text, and its file.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use gunbai_arena::local_time;
use gunbai_core::{Move, Outcome, Refusal, Side, TimeControl, TimeLeft, TimedGame};
use gunbai_games::{AnyGame, AnyPosition, Variant};
use gunbai_record::notation::{self, Style};
use gunbai_record::{Format, Record};

use crate::output::Output;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Notation {
    /// P-7f, Sd3-d5
    Western,
    /// ７六歩
    Japanese,
    /// 7g7f, d3d5
    #[value(alias = "usi")]
    Machine,
}

pub struct Sheet {
    timed: TimedGame<AnyPosition>,
    /// The moment from which the timed game counts.
    epoch: Instant,
    started: String,
    /// Whether the game ended with a resignation or the like, which can be taken back alone.
    is_concluded: bool,
    notation: Notation,
    pub players: [String; 2],
    file: Option<(PathBuf, Format)>,
}

impl Sheet {
    pub fn new(
        game: AnyGame,
        control: Option<TimeControl>,
        notation: Notation,
        players: [String; 2],
    ) -> Sheet {
        let (timed, epoch, started) = (TimedGame::new(game, [control; 2]), Instant::now(), local_time());
        Sheet { timed, epoch, started, is_concluded: false, notation, players, file: None }
    }

    pub fn game(&self) -> &AnyGame {
        self.timed.game()
    }

    pub fn turn(&self) -> Side {
        self.timed.turn()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.timed.outcome()
    }

    pub fn is_concluded(&self) -> bool {
        self.is_concluded
    }

    pub fn conclude(&mut self, outcome: Outcome) {
        self.timed.conclude(outcome, self.epoch.elapsed());
        self.is_concluded = true;
    }

    /// The clock of `side` as the present turn began.
    pub fn clock(&self, side: Side) -> Option<TimeLeft> {
        self.timed.clock(side)
    }

    /// What the side to move has left now, in a timed game that goes on.
    pub fn time_left(&self) -> Option<TimeLeft> {
        self.timed.time_left(self.turn(), self.epoch.elapsed()).filter(|_| self.outcome().is_none())
    }

    /// Starts the turn's time now.
    pub fn start_clock(&mut self) {
        let now = self.epoch.elapsed();
        self.timed.discount_wait(now);
        self.timed.run_clock(true, now);
    }

    /// Plays `mv`, unless it took too long, which loses.
    pub fn play(&mut self, mv: Move) -> Result<(), Refusal> {
        self.is_concluded = !self.timed.play(mv, self.epoch.elapsed())?;
        Ok(())
    }

    /// Goes back to the position before the move at `index`.
    pub fn rewind(&mut self, index: usize) {
        self.timed.rewind(index, self.epoch.elapsed());
        self.is_concluded = false;
    }

    /// The text of `mv` as the move at `index`.
    pub fn text_at(&self, index: usize, mv: Move) -> String {
        let (position, previous) =
            (&self.game().positions()[index], self.game().moves()[..index].last().copied());
        match self.notation {
            Notation::Western => notation::write(position, mv, previous, Style::Western),
            Notation::Japanese => notation::write(position, mv, previous, Style::Japanese),
            Notation::Machine => self.game().spec().move_text(mv),
        }
    }

    /// The text of `mv` as the next move.
    pub fn text(&self, mv: Move) -> String {
        self.text_at(self.game().moves().len(), mv)
    }

    /// The move played at `index`, after its number.
    pub fn numbered(&self, index: usize) -> String {
        let number = notation::number(&self.game().positions()[index]);
        format!("{number} {}", self.text_at(index, self.game().moves()[index]))
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_ref().map(|(path, _)| path.as_path())
    }

    /// Saves to `path` from now on. Someone else's file is kept, unless it is to be replaced.
    pub fn save_as(&mut self, path: &Path, replace: bool) -> anyhow::Result<()> {
        let variant = Variant::of(self.game().position());
        let usable = || Format::ALL.iter().filter(|format| format.holds(variant));
        let extension = path.extension().unwrap_or_default();
        let format = *usable()
            .find(|format| extension.eq_ignore_ascii_case(format.extension()))
            .with_context(|| {
                let extensions: Vec<_> = usable().map(|format| format!(".{}", format.extension())).collect();
                format!(
                    "{}: a record of {} ends in one of {}",
                    path.display(),
                    variant.name(),
                    extensions.join(" ")
                )
            })?;
        ensure!(
            replace || self.file() == Some(path) || !path.exists(),
            "{} exists; choose another name, or type `save! FILE` during the game to replace it",
            path.display()
        );
        self.write(path, format)?;
        self.file = Some((path.to_owned(), format));
        Ok(())
    }

    /// Brings the file up to date, if there is one.
    pub fn save(&self) -> anyhow::Result<()> {
        self.file.as_ref().map_or(Ok(()), |(path, format)| self.write(path, *format))
    }

    fn write(&self, path: &Path, format: Format) -> anyhow::Result<()> {
        let mut record =
            Record::from_timed_game(&self.timed, self.players.each_ref().map(String::as_str), &self.started);
        // People count whole seconds, and a fraction needs a version of CSA that fewer programs read.
        for node in Vec::from_iter(record.main_line()) {
            record.set_time(node, record.time(node).map(|time| Duration::from_secs(time.as_secs())));
        }
        Output::new(Some(path))?.write(&gunbai_record::write(&record, format)?.bytes())
    }
}
