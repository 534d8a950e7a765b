//! The loop: play, fit, and keep the new network if it beats the old one.
//!
//! All state is in the folder, and every file appears whole or not at all, so a run that is killed
//! resumes at the shard, or at the fit, that it was in.

use std::path::PathBuf;
use std::sync::Arc;

use gunbai_engine::{Evaluation, Network, Options};
use rayon::prelude::*;

use crate::fit::{groups, positions};
use crate::folder::Progress;
use crate::{
    Checkpoint, Epoch, Fitted, Fitting, Folder, Gate, Judgement, PolicyEpoch, SelfPlay, ShardFile,
    TrainError, fit, fit_policy, pool,
};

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
    /// Whether the best network's policy is kept as it is. Very quick games only repeat its own choices.
    pub keep_policy: bool,
    /// A fit uses the newest shards that hold this many positions.
    pub window: u64,
    /// The test in which a new network meets the best one.
    pub gate: Gate,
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
    /// A pass of the policy's fit has ended.
    PolicyEpoch(PolicyEpoch),
    /// The new network is saved here, and is this many centipawns from the floating-point one on average.
    Fitted(PathBuf, f64),
    /// A match of at most this many games begins.
    Match(u64),
    /// The match has ended. If the new network passed, it is now the best one, saved here.
    Judged(Judgement, Option<PathBuf>),
}

/// Hears of events, from any thread.
type Listener<'a> = &'a (dyn Fn(Event) + Sync);

impl Training {
    /// Runs rounds until the folder has seen `rounds` of them.
    ///
    /// # Errors
    /// If the folder cannot be used.
    pub fn run(&self, rounds: u32, listener: Listener) -> Result<(), TrainError> {
        let mut progress = self.folder.progress()?;
        if progress.rounds >= rounds {
            return Ok(());
        }
        let games_in = |shards: &[ShardFile]| shards.iter().map(|shard| shard.games).sum::<u64>();
        // A run that was killed has played some of its round.
        let mut played = games_in(&self.folder.shards(&mut |_| {})?).saturating_sub(progress.games);
        while progress.rounds < rounds {
            listener(Event::Round(progress.rounds + 1));
            self.play(self.games.saturating_sub(std::mem::take(&mut played)), listener)?;
            let shards = self.shards(listener)?;
            self.improve_on(&shards, listener)?;
            progress = Progress { rounds: progress.rounds + 1, games: games_in(&shards) };
            self.folder.save_progress(progress)?;
        }
        Ok(())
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
        pool(self.threads)?.install(|| (0..games.div_ceil(per_shard)).par_bridge().try_for_each(play_shard))
    }

    /// Fits a network to the folder's shards, and makes it the best one if it passes the gate.
    ///
    /// # Errors
    /// If the folder cannot be used, or holds too few games.
    pub fn improve(&self, listener: Listener) -> Result<(), TrainError> {
        self.improve_on(&self.shards(listener)?, listener)
    }

    fn improve_on(&self, shards: &[ShardFile], listener: Listener) -> Result<(), TrainError> {
        let (variant, champion, shards) = (self.self_play.variant, self.champion()?, self.newest(shards));
        listener(Event::Fit(positions(shards)));
        let elder = champion.network(variant.spec()).filter(|_| !self.fresh);
        let parent = match elder {
            Some(network) => {
                self.folder.checkpoint_of(network)?.or_else(|| Some(Checkpoint::rounded(network)))
            }
            None => None,
        };
        let fitted = pool(self.threads)?.install(|| {
            let fitted =
                fit(variant, shards, parent, &self.fitting, &mut |epoch| listener(Event::Epoch(epoch)))?;
            let policy = if self.keep_policy {
                champion.network(variant.spec()).and_then(Network::policy).cloned()
            } else {
                fit_policy(variant, shards, elder.and_then(Network::policy), &self.fitting, &mut |epoch| {
                    listener(Event::PolicyEpoch(epoch));
                })?
            };
            Ok::<_, TrainError>(Fitted { network: fitted.network.with_policy(policy), ..fitted })
        })?;
        Folder::save_network(&self.folder.candidate_path(), &fitted)?;
        listener(Event::Fitted(self.folder.candidate_path(), fitted.quantisation_error));
        if self.gate.most_pairs == 0 {
            return Ok(());
        }

        listener(Event::Match(self.gate.most_pairs.saturating_mul(2)));
        let players = [Evaluation::File(Arc::new(fitted.network.clone())), champion]
            .map(|evaluation| Options { evaluation, ..Options::default() });
        let judgement = self.gate.judge(variant, players, self.threads, &|| listener(Event::Game))?;
        let best = (judgement.passed == Some(true)).then(|| self.folder.best_path());
        best.iter().try_for_each(|path| Folder::save_network(path, &fitted))?;
        listener(Event::Judged(judgement, best));
        Ok(())
    }

    /// The shards that a fit uses.
    ///
    /// # Errors
    /// If the folder cannot be listed.
    pub fn newest_shards(&self, listener: Listener) -> Result<Vec<ShardFile>, TrainError> {
        Ok(self.newest(&self.shards(listener)?).to_vec())
    }

    fn shards(&self, listener: Listener) -> Result<Vec<ShardFile>, TrainError> {
        self.folder.shards(&mut |error| listener(Event::Skipped(error)))
    }

    fn newest<'a>(&self, shards: &'a [ShardFile]) -> &'a [ShardFile] {
        groups(shards, self.window).next().unwrap_or_default()
    }

    fn champion(&self) -> Result<Evaluation, TrainError> {
        let best = self.folder.best()?.map(|network| Evaluation::File(Arc::new(network)));
        Ok(best.unwrap_or_else(|| self.self_play.evaluation.clone()))
    }
}
