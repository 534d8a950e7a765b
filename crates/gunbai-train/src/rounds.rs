//! The loop: play, fit, and keep the new network if it beats the old one.
//!
//! All state is in the folder, and every file appears whole or not at all, so a run that is killed
//! resumes at the shard, or at the fit, that it was in.

use std::path::PathBuf;
use std::sync::Arc;

use gunbai_arena::{Entrant, Match, Pace, Source, Tally};
use gunbai_engine::{Control, Evaluation, Network, Options};
use rayon::prelude::*;

use crate::fit::{groups, positions};
use crate::folder::{Progress, write};
use crate::{Epoch, Fitting, Folder, SelfPlay, ShardFile, TrainError, fit};

/// The settings of a training run.
#[derive(Clone, Debug)]
pub struct Training {
    /// Where everything is kept.
    pub folder: Folder,
    /// How games are played. Its evaluation plays until the folder has a best network.
    pub self_play: SelfPlay,
    /// The new games of a round.
    pub games: u64,
    /// How a network is fitted.
    pub fitting: Fitting,
    /// Whether a fit starts from random weights rather than from the best network.
    pub fresh: bool,
    /// A fit uses the newest shards that hold this many positions.
    pub window: u64,
    /// The pairs of games in which a new network meets the best one.
    pub match_pairs: u64,
    /// The threads for every step.
    pub threads: usize,
}

/// What a run has just begun or finished.
#[derive(Debug)]
pub enum Event {
    /// A round begins, with this number.
    Round(u32),
    /// A file in the folder cannot be used, and is left alone.
    Skipped(TrainError),
    /// Self-play of this many games begins.
    SelfPlay(u64),
    /// A game of self-play or of the match has ended.
    Game,
    /// A fit to this many positions begins.
    Fit(u64),
    /// A pass of the fit has ended.
    Epoch(Epoch),
    /// The new network is saved here, and is this many centipawns from the floating-point one on average.
    Fitted(PathBuf, f64),
    /// A match of this many games begins.
    Match(u64),
    /// The match has ended. If the new network won, it is now the best one, saved here.
    Judged(Tally, Option<PathBuf>),
}

/// Hears of events, from any thread.
type Listener<'a> = &'a (dyn Fn(Event) + Sync);

impl Training {
    /// Runs rounds until the folder has seen `rounds` of them.
    ///
    /// # Errors
    /// If the folder cannot be used.
    pub fn run(&self, rounds: u32, listener: Listener) -> Result<(), TrainError> {
        loop {
            let progress = self.folder.progress()?;
            if progress.rounds >= rounds {
                return Ok(());
            }
            listener(Event::Round(progress.rounds + 1));
            let games = || {
                Ok::<u64, TrainError>(self.folder.shards(&mut |_| {})?.iter().map(|shard| shard.games).sum())
            };
            let played = games()?.saturating_sub(progress.games);
            self.play(self.games.saturating_sub(played), listener)?;
            self.improve(listener)?;
            self.folder.save_progress(Progress { rounds: progress.rounds + 1, games: games()? })?;
        }
    }

    /// Plays `games` with the best evaluation, saving each shard as it is finished.
    ///
    /// # Errors
    /// If the folder cannot be used.
    pub fn play(&self, games: u64, listener: Listener) -> Result<(), TrainError> {
        let evaluation = self.champion()?;
        let per_shard = u64::from(self.self_play.games.max(1));
        listener(Event::SelfPlay(games));
        let play_shard = |index: u64| {
            let games = per_shard.min(games - index * per_shard) as u32;
            let self_play = SelfPlay { evaluation: evaluation.clone(), games, ..self.self_play.clone() };
            // A random seed, so that no two runs or machines play the same games.
            let seed = fastrand::u64(..);
            let shard = self_play.play(seed, &mut |_| {
                listener(Event::Game);
                true
            });
            shard.map_or(Ok(()), |shard| self.folder.save_shard(seed, &shard))
        };
        self.pool()?.install(|| (0..games.div_ceil(per_shard)).par_bridge().try_for_each(play_shard))
    }

    /// Fits a network to the folder's shards, and makes it the best one if it wins its match.
    ///
    /// # Errors
    /// If the folder cannot be used, or holds too few games.
    pub fn improve(&self, listener: Listener) -> Result<(), TrainError> {
        let variant = self.self_play.variant;
        let champion = self.champion()?;
        let shards = self.newest_shards(listener)?;
        listener(Event::Fit(positions(&shards)));
        let parent = champion.network(variant.spec()).filter(|_| !self.fresh);
        let fitted = self.pool()?.install(|| {
            fit(variant, &shards, parent, &self.fitting, &mut |epoch| listener(Event::Epoch(epoch)))
        })?;
        let bytes = fitted.network.to_bytes();
        write(&self.folder.candidate_path(), &bytes)?;
        listener(Event::Fitted(self.folder.candidate_path(), fitted.quantisation_error));
        if self.match_pairs == 0 {
            return Ok(());
        }

        listener(Event::Match(self.match_pairs.saturating_mul(2)));
        let tally = self.play_match(fitted.network, champion, listener)?;
        let best = (tally.wins > tally.losses).then(|| self.folder.best_path());
        best.iter().try_for_each(|path| write(path, &bytes))?;
        listener(Event::Judged(tally, best));
        Ok(())
    }

    /// The shards that a fit uses.
    ///
    /// # Errors
    /// If the folder cannot be listed.
    pub fn newest_shards(&self, listener: Listener) -> Result<Vec<ShardFile>, TrainError> {
        let shards = self.folder.shards(&mut |error| listener(Event::Skipped(error)))?;
        Ok(groups(&shards, self.window).next().unwrap_or_default().to_vec())
    }

    fn play_match(
        &self,
        candidate: Network,
        champion: Evaluation,
        listener: Listener,
    ) -> Result<Tally, TrainError> {
        let entrants = [Evaluation::File(Arc::new(candidate)), champion].map(|evaluation| {
            let source = Source::InProcess(Options { hash_mb: 2, evaluation, ..Options::default() });
            Entrant::new(source, Pace { nodes: Some(self.self_play.nodes), ..Pace::default() })
        });
        let contest = Match {
            concurrency: self.threads,
            seed: fastrand::u64(..),
            ..Match::new(self.self_play.variant, entrants, self.match_pairs)
        };
        Ok(contest.run(&Control::new(), &mut |_, _| listener(Event::Game))?)
    }

    fn champion(&self) -> Result<Evaluation, TrainError> {
        let best = self.folder.best()?.map(|network| Evaluation::File(Arc::new(network)));
        Ok(best.unwrap_or_else(|| self.self_play.evaluation.clone()))
    }

    fn pool(&self) -> Result<rayon::ThreadPool, TrainError> {
        Ok(rayon::ThreadPoolBuilder::new().num_threads(self.threads).build()?)
    }
}
