//! The score sheet: the game with its times, its moves as text, and its file.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use gunbai_core::{Clock, Move, Outcome, Position, Reason, Refusal, Side, TimeControl};
use gunbai_games::{AnyGame, Variant};
use gunbai_record::notation::{self, Style};
use gunbai_record::{Field, Format, Record};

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
    game: AnyGame,
    /// What each move took, if it was played here.
    times: Vec<Option<Duration>>,
    /// A resignation or the like. Kept apart from the game, so that it can be taken back alone.
    pub conclusion: Option<Outcome>,
    control: Option<TimeControl>,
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
        let times = vec![None; game.moves().len()];
        Sheet { game, times, conclusion: None, control, notation, players, file: None }
    }

    pub fn game(&self) -> &AnyGame {
        &self.game
    }

    pub fn turn(&self) -> Side {
        self.game.position().turn()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.conclusion.or_else(|| self.game.outcome())
    }

    /// The side to move loses.
    pub fn lose(&mut self, reason: Reason) {
        self.conclusion = Some(Outcome::win(!self.turn(), reason));
    }

    /// The clock as the present turn began. A move that is taken back gives its time back.
    pub fn clock(&self) -> Option<Clock> {
        let mut clock = Clock::new(self.control?);
        for (position, time) in self.game.positions().iter().zip(&self.times) {
            if let Some(time) = *time {
                let in_time = clock.charge(position.turn(), time);
                debug_assert!(in_time, "a late move is never played");
            }
        }
        Some(clock)
    }

    /// How long the side to move may take over this turn.
    pub fn allowance(&self) -> Option<Duration> {
        Some(self.clock()?.allowance(self.turn()))
    }

    /// Plays `mv`, unless it took too long, which loses.
    pub fn play(&mut self, mv: Move, time: Duration) -> Result<(), Refusal> {
        if self.allowance().is_some_and(|allowance| time > allowance) {
            self.lose(Reason::Timeout);
        } else {
            self.game.play(mv)?;
            self.times.push(Some(time));
        }
        Ok(())
    }

    /// Goes back to the position before the move at `index`.
    pub fn rewind(&mut self, index: usize) {
        while self.game.moves().len() > index {
            self.game.undo();
        }
        self.times.truncate(index);
        self.conclusion = None;
    }

    /// The text of `mv` as the move at `index`.
    pub fn text_at(&self, index: usize, mv: Move) -> String {
        let (position, previous) =
            (&self.game.positions()[index], self.game.moves()[..index].last().copied());
        match self.notation {
            Notation::Western => notation::write(position, mv, previous, Style::Western),
            Notation::Japanese => notation::write(position, mv, previous, Style::Japanese),
            Notation::Machine => self.game.spec().move_text(mv),
        }
    }

    /// The text of `mv` as the next move.
    pub fn text(&self, mv: Move) -> String {
        self.text_at(self.game.moves().len(), mv)
    }

    /// The move played at `index`, after its number.
    pub fn numbered(&self, index: usize) -> String {
        let number = notation::number(&self.game.positions()[index]);
        format!("{number} {}", self.text_at(index, self.game.moves()[index]))
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_ref().map(|(path, _)| path.as_path())
    }

    /// Saves to `path` from now on. Someone else's file is kept, unless it is to be replaced.
    pub fn save_as(&mut self, path: &Path, replace: bool) -> anyhow::Result<()> {
        let variant = Variant::of(self.game.position());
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
        let mut game = self.game.clone();
        if let Some(outcome) = self.conclusion {
            game.conclude(outcome);
        }
        let mut record = Record::from_game(&game);
        for (node, &time) in record.main_line().collect::<Vec<_>>().into_iter().zip(&self.times) {
            record.set_time(node, time);
        }
        for side in Side::BOTH.into_iter().filter(|side| !self.players[side.index()].is_empty()) {
            record.headers.set(Field::player(side), &self.players[side.index()]);
        }
        let bytes = gunbai_record::write(&record, format)?.bytes();
        gunbai_record::write_atomically(path, &bytes)
            .with_context(|| format!("cannot write {}", path.display()))
    }
}
