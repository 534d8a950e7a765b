//! What many reviewed games say about one player.

use gunbai_coach::Names;
use gunbai_coach::insights as coach;

use crate::{Error, ErrorKind, Record, Result, Review, Side, Variant};

/// A way to sort a player's moves into [`Group`]s, with the keys that those have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Chart {
    /// One group of everything.
    All,
    /// `first` and `second`.
    Sides,
    /// The ids of the player's openings, the most played first.
    Openings,
    /// The ids of the player's castles, the most played first.
    Castles,
    /// `opening`, `middlegame` and `endgame`.
    Phases,
    /// Such as `2026-01`, the oldest first.
    Months,
    /// The kinds of the findings that name a cause, the commonest first.
    Findings,
    /// The time left: `over-3-minutes`, `under-3-minutes`, `under-1-minute` and `under-15-seconds`.
    Clock,
}

/// Some of a player's moves, and the games that they are from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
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

/// A player's reviewed games of one variant, together.
///
/// ```
/// # use gunbai::{Chart, Engine, Insights, Limits, Record, Variant};
/// let record = Record::parse("先手：Akiko\n▲７六歩 △３四歩 ▲４四角 △同角")?;
/// let review = Engine::new().review(&record.game(), &Limits::new().depth(4));
/// let mut insights = Insights::new(Variant::SHOGI);
/// insights.add(&record, &review, record.side_of("akiko").expect("she played"))?;
/// assert_eq!(insights.groups(Chart::Findings)[0].key, "hanging-piece");
/// # Ok::<(), gunbai::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Insights {
    variant: Variant,
    shares: coach::Shares,
}

impl Insights {
    /// Those of no game yet.
    #[must_use]
    pub fn new(variant: Variant) -> Insights {
        Insights { variant, shares: coach::Shares::default() }
    }

    /// Adds what `side` did in the game of `record`.
    ///
    /// # Errors
    /// If the game is of another variant, or `review` is not the whole review of the record's main line.
    pub fn add(&mut self, record: &Record, review: &Review, side: Side) -> Result<()> {
        review.game_of(record)?;
        if record.inner.variant() != self.variant.0 || !review.is_complete() {
            let message = format!("insights take only whole reviews of games of {}", self.variant.name());
            return Err(Error::new(ErrorKind::Record, message));
        }
        let game = record.inner.game();
        self.shares.merge(coach::shares(
            &record.inner,
            &game,
            &Names::of(&game),
            &review.inner,
            side.inner(),
        ));
        Ok(())
    }

    /// The groups of one chart.
    #[must_use]
    pub fn groups(&self, chart: Chart) -> Vec<Group> {
        let all = coach::Insights::new(&self.shares);
        let groups = match chart {
            Chart::All => vec![all.all],
            Chart::Sides => all.sides,
            Chart::Openings => all.openings,
            Chart::Castles => all.castles,
            Chart::Phases => all.phases,
            Chart::Months => all.months,
            Chart::Findings => all.findings,
            Chart::Clock => all.clock,
        };
        let wrap = |coach::Group { key, games, few, wins, draws, losses, moves, mistakes, accuracy }| Group {
            key,
            games,
            few,
            wins,
            draws,
            losses,
            moves,
            mistakes,
            accuracy,
        };
        groups.into_iter().map(wrap).collect()
    }

    /// The tables that `gunbai analyse FOLDER` prints.
    #[must_use]
    pub fn text(&self) -> String {
        coach::Insights::new(&self.shares).table(self.variant.0.spec())
    }

    /// The object that `gunbai analyse FOLDER --json` prints about `player`.
    #[must_use]
    pub fn json(&self, player: Option<&str>) -> String {
        let mut object = serde_json::json!({ "player": player, "variant": self.variant.name() });
        if let (Some(object), serde_json::Value::Object(charts)) =
            (object.as_object_mut(), serde_json::json!(coach::Insights::new(&self.shares)))
        {
            object.extend(charts);
        }
        object.to_string()
    }
}

impl Record {
    /// The side that `player` had, whatever the case, the spaces and the width of the name. Nobody plays both.
    #[must_use]
    pub fn side_of(&self, player: &str) -> Option<Side> {
        coach::side_of(&self.inner, player).map(Side::wrap)
    }
}
