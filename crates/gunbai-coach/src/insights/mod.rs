//! What many reviewed games say about one player.
//!
//! Each game gives its [`shares`]: the player's moves, sorted into groups. Adding those up is all that is
//! left, so a library can keep the sums.

mod clock;
mod phases;
mod table;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::AddAssign;

use gunbai_core::{Move, Side};
use gunbai_games::AnyGame;
use gunbai_record::{Record, folded};
use serde::{Deserialize, Serialize};

use crate::Names;
use crate::review::{Judgement, MoveReview, Review};

/// A group of fewer games proves nothing.
pub const ENOUGH_GAMES: u32 = 8;

/// A way to sort a player's moves into groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub enum Chart {
    /// One group of everything.
    All,
    /// By `first` and `second`.
    Sides,
    /// By the id of the player's opening.
    Openings,
    /// By the id of the player's castle.
    Castles,
    /// By `opening`, `middlegame` and `endgame`.
    Phases,
    /// By the game's month, as `2026-01`.
    Months,
    /// By the kind of each finding that names a cause.
    Findings,
    /// By the time that was left for the move.
    Clock,
}

impl Chart {
    /// Every chart. Libraries store a chart's place in this, so that never changes.
    pub const ALL: [Chart; 8] = [
        Chart::All,
        Chart::Sides,
        Chart::Openings,
        Chart::Castles,
        Chart::Phases,
        Chart::Months,
        Chart::Findings,
        Chart::Clock,
    ];
}

/// The sums of a group.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sums {
    /// The games that have a move in it.
    pub games: u32,
    /// How many of those the player won, drew and lost.
    pub results: [u32; 3],
    /// The moves.
    pub moves: u32,
    /// The mistakes and blunders among them.
    pub mistakes: u32,
    /// The sum of their accuracies in hundredths, which adds up and comes off again exactly.
    pub accuracy: i64,
}

impl AddAssign for Sums {
    fn add_assign(&mut self, more: Sums) {
        self.games += more.games;
        self.results = std::array::from_fn(|index| self.results[index] + more.results[index]);
        self.moves += more.moves;
        self.mistakes += more.mistakes;
        self.accuracy += more.accuracy;
    }
}

/// The sums of each group, by its chart and its key.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shares(pub BTreeMap<(Chart, String), Sums>);

impl Shares {
    /// Adds the sums of one group.
    pub fn add(&mut self, chart: Chart, key: String, sums: Sums) {
        *self.0.entry((chart, key)).or_default() += sums;
    }

    /// Adds those of more games.
    pub fn merge(&mut self, more: Shares) {
        more.0.into_iter().for_each(|((chart, key), sums)| self.add(chart, key, sums));
    }
}

/// What `side` did in `game`, the main line of `record`, whose `names` and whole `review` these are.
#[must_use]
pub fn shares(record: &Record, game: &AnyGame, names: &Names, review: &Review, side: Side) -> Shares {
    let mut empty = Sums { games: 1, ..Sums::default() };
    if let Some(outcome) = record.outcome().or(game.outcome()) {
        empty.results[outcome.winner.map_or(1, |winner| if winner == side { 0 } else { 2 })] = 1;
    }
    let date = record.headers.date();
    let whole = [
        (Chart::All, Some("")),
        (Chart::Sides, Some(side.as_str())),
        (Chart::Openings, names.opening(side).map(|name| name.id.as_str())),
        (Chart::Castles, names.castle(side).map(|name| name.id.as_str())),
        (Chart::Months, date.as_deref().and_then(|date| date.get(..7))),
    ];
    let (phases, clocks) = (phases::of(game), clock::of(record, game, side));
    let mut groups = BTreeMap::from([((Chart::All, ""), empty)]);
    for reviewed in
        review.moves.iter().filter(|reviewed| reviewed.side == side && reviewed.played != Move::Pass)
    {
        let causes = reviewed.findings.iter().filter(|finding| finding.kind.is_cause());
        let own = [(Chart::Phases, Some(phases[reviewed.index])), (Chart::Clock, clocks[reviewed.index])];
        let all = whole
            .into_iter()
            .chain(own)
            .chain(causes.map(|cause| (Chart::Findings, Some(cause.kind.as_str()))));
        for group in all.filter_map(|(chart, key)| Some((chart, key?))) {
            *groups.entry(group).or_insert(empty) += sums_of(reviewed);
        }
    }
    Shares(groups.into_iter().map(|((chart, key), sums)| ((chart, key.to_owned()), sums)).collect())
}

fn sums_of(reviewed: &MoveReview) -> Sums {
    Sums {
        moves: 1,
        mistakes: u32::from(reviewed.judgement >= Some(Judgement::Mistake)),
        accuracy: (100.0 * reviewed.accuracy()).round() as i64,
        ..Sums::default()
    }
}

/// The side that `player` had in `record`, whose name is compared as [`folded`]. Nobody plays both.
#[must_use]
pub fn side_of(record: &Record, player: &str) -> Option<Side> {
    let player = folded(player);
    match record.headers.players().map(|name| name.is_some_and(|name| folded(name) == player)) {
        [true, false] => Some(Side::First),
        [false, true] => Some(Side::Second),
        _ => None,
    }
}

/// Some of a player's moves, and the games that they are from. Programs rely on these fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Group {
    /// What its moves have in common.
    pub key: String,
    /// How many games it rests on.
    pub games: u32,
    /// Whether those are too few to conclude anything.
    pub few: bool,
    /// How many of them the player won.
    pub wins: u32,
    /// How many were drawn.
    pub draws: u32,
    /// How many the player lost.
    pub losses: u32,
    /// How many moves it has.
    pub moves: u32,
    /// The mistakes and blunders among them.
    pub mistakes: u32,
    /// Their mean accuracy, from 0 to 100.
    pub accuracy: f64,
}

impl Group {
    /// The group that has these sums.
    #[must_use]
    pub fn new(
        key: String,
        Sums { games, results: [wins, draws, losses], moves, mistakes, accuracy }: Sums,
    ) -> Group {
        let accuracy = if moves == 0 { 100.0 } else { (accuracy as f64 / f64::from(moves)).round() / 100.0 };
        Group { key, games, few: games < ENOUGH_GAMES, wins, draws, losses, moves, mistakes, accuracy }
    }
}

/// A player's games of one variant, together. Programs rely on these fields.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Insights {
    /// Every move.
    pub all: Group,
    /// `first`, then `second`.
    pub sides: Vec<Group>,
    /// The most played first.
    pub openings: Vec<Group>,
    /// The most played first.
    pub castles: Vec<Group>,
    /// In the order of a game.
    pub phases: Vec<Group>,
    /// The oldest first.
    pub months: Vec<Group>,
    /// The commonest first.
    pub findings: Vec<Group>,
    /// From the most time to the least.
    pub clock: Vec<Group>,
}

impl Insights {
    /// The insights that `shares` add up to.
    #[must_use]
    pub fn new(shares: &Shares) -> Insights {
        let place = |keys: &[&str], group: &Group| keys.iter().position(|&key| key == group.key);
        let [mut all, sides, openings, castles, phases, months, findings, clock] = Chart::ALL.map(|chart| {
            let own = shares.0.iter().filter(|((other, _), sums)| *other == chart && sums.games > 0);
            let mut groups = Vec::from_iter(own.map(|((_, key), &sums)| Group::new(key.clone(), sums)));
            match chart {
                Chart::All | Chart::Sides | Chart::Months => {}
                Chart::Openings | Chart::Castles => groups.sort_by_key(|group| Reverse(group.games)),
                Chart::Findings => groups.sort_by_key(|group| Reverse(group.moves)),
                Chart::Phases => groups.sort_by_key(|group| place(&phases::KEYS, group)),
                Chart::Clock => groups.sort_by_key(|group| place(&clock::KEYS, group)),
            }
            groups
        });
        let all = all.pop().unwrap_or_else(|| Group::new(String::new(), Sums::default()));
        Insights { all, sides, openings, castles, phases, months, findings, clock }
    }
}
