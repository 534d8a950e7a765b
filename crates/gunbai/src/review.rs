//! The review of a game.

use gunbai_coach::review as coach;
use gunbai_core::Position;
use gunbai_games::AnyGame;

use crate::{Engine, Error, ErrorKind, Game, Limits, Move, Notation, Record, Result, Score, Side};

/// How bad a move is, by the winning chances that it loses. A mate missed or allowed is always marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Judgement {
    /// `?!`: 5 points out of 100, or more.
    Inaccuracy,
    /// `?`: 10 or more.
    Mistake,
    /// `??`: 20 or more.
    Blunder,
}

/// One thing that is proved about a move, by the solver or by the engine's line replayed through the rules.
///
/// ```
/// # use gunbai::{Engine, Game, Limits, Variant};
/// let game = Game::parse(Variant::SHOGI, "4k4/9/4P4/9/9/9/9/9/4K4 b G 1 moves 5i5h")?;
/// let review = Engine::new().review(&game, &Limits::new().depth(2));
/// let finding = &review.moves()[0].findings[0];
/// assert_eq!((finding.kind, finding.text.as_str()), ("missed-mate", "misses mate in 1: G*5b"));
/// # Ok::<(), gunbai::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Its code, as `gunbai analyse --json` spells it: `missed-mate`, `allowed-mate`, `fork` and so on.
    pub kind: &'static str,
    /// The same in English.
    pub text: String,
    /// The names of the squares of the pieces in it.
    pub squares: Vec<String>,
    /// The evidence, played from the position before the move. A threat is shown by a pass.
    pub moves: Vec<Move>,
}

/// What the engine makes of one move. Both scores are the mover's, and count a mate from before the move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveReview {
    /// Who made the move.
    pub side: Side,
    /// The move.
    pub mv: Move,
    /// What it is worth.
    pub score: Score,
    /// What the best move is worth.
    pub best_score: Score,
    /// The best play instead. It is empty where the best was to declare an entering king.
    pub best_line: Vec<Move>,
    /// The winning chances lost, from 0 to 1.
    pub loss: f64,
    /// The verdict, if the move is bad.
    pub judgement: Option<Judgement>,
    /// Why it is bad, as far as that is proved.
    pub findings: Vec<Finding>,
}

impl MoveReview {
    fn wrap(game: &Game, reviewed: &coach::MoveReview) -> MoveReview {
        let variant = game.variant();
        let findings = reviewed.findings.iter().map(|finding| {
            let coach::FindingReport { text, squares, .. } =
                coach::FindingReport::new(&game.0, reviewed.index, finding, Notation::Western.style());
            Finding {
                kind: finding.kind.as_str(),
                text,
                squares,
                moves: Move::wrap_all(variant, &finding.moves),
            }
        });
        MoveReview {
            side: Side::wrap(reviewed.side),
            mv: Move { variant, inner: reviewed.played },
            score: Score::wrap(reviewed.after),
            best_score: Score::wrap(reviewed.before),
            best_line: Move::wrap_all(variant, &reviewed.best_line),
            loss: reviewed.loss,
            judgement: reviewed.judgement.map(|judgement| match judgement {
                coach::Judgement::Inaccuracy => Judgement::Inaccuracy,
                coach::Judgement::Mistake => Judgement::Mistake,
                coach::Judgement::Blunder => Judgement::Blunder,
            }),
            findings: findings.collect(),
        }
    }
}

/// The review of a game, from [`Engine::review`].
#[derive(Clone, Debug)]
pub struct Review {
    pub(crate) inner: coach::Review,
    game: Game,
    moves: Vec<MoveReview>,
}

impl Engine {
    /// Judges each move of `game` at full strength. `limits` bound the search of each position, and must
    /// end it. Once their [`Stop`](crate::Stop) is raised, the moves that are done are returned.
    ///
    /// ```
    /// # use gunbai::{Engine, Game, Judgement, Limits, Variant};
    /// let game = Game::parse(Variant::SHOGI, "startpos moves 7g7f 3c3d 8h4d 2b4d")?;
    /// let review = Engine::new().review(&game, &Limits::new().depth(4));
    /// assert_eq!(review.moves()[2].judgement, Some(Judgement::Blunder));
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    pub fn review(&mut self, game: &Game, limits: &Limits) -> Review {
        self.review_reporting(game, limits, |_| {})
    }

    /// [`Engine::review`], calling `on_move` as each move is done. Only the whole review knows the
    /// turning point.
    ///
    /// ```
    /// # use gunbai::{Engine, Game, Limits, Stop, Variant};
    /// let game = Game::parse(Variant::SHOGI, "startpos moves 7g7f 3c3d 2g2f")?;
    /// let stop = Stop::new();
    /// let review = Engine::new().review_reporting(&game, &Limits::new().depth(2).until(&stop), |_| stop.stop());
    /// assert_eq!((review.moves().len(), review.is_complete()), (1, false));
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    pub fn review_reporting(
        &mut self,
        game: &Game,
        limits: &Limits,
        mut on_move: impl FnMut(&MoveReview),
    ) -> Review {
        let on_move = &mut |reviewed: &_| on_move(&MoveReview::wrap(game, reviewed));
        Review::wrap(
            game.clone(),
            coach::review(&mut self.0, &game.0, &limits.inner, &limits.stop.0, on_move),
        )
    }
}

impl Record {
    /// The review that [`Review::annotate`] or the page kept in this record, if it has that of every move.
    ///
    /// ```
    /// # use gunbai::{Engine, Format, Limits, Notation, Record};
    /// let mut record = Record::parse("▲７六歩 △３四歩 ▲４四角 △同角")?;
    /// Engine::new().review(&record.game(), &Limits::new().depth(4)).annotate(&mut record, Notation::Western)?;
    /// let kept = Record::parse(record.write(Format::Kifu)?.text())?.review().expect("the file keeps it");
    /// assert_eq!(kept.moves()[2].findings[0].kind, "hanging-piece");
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    #[must_use]
    pub fn review(&self) -> Option<Review> {
        let game = self.game();
        coach::Review::kept_in(&self.inner, &game.0).map(|inner| Review::wrap(game, inner))
    }
}

impl Review {
    fn wrap(game: Game, inner: coach::Review) -> Review {
        let moves = inner.moves.iter().map(|reviewed| MoveReview::wrap(&game, reviewed)).collect();
        Review { inner, game, moves }
    }

    /// The moves in order.
    #[must_use]
    pub fn moves(&self) -> &[MoveReview] {
        &self.moves
    }

    /// Whether every move is there, as it is unless the review was stopped.
    #[must_use]
    pub fn is_complete(&self) -> bool {
        self.inner.complete
    }

    /// How well `side` played, from 0 to 100: the mean of `100·e^(−5·loss)` over its moves.
    ///
    /// ```
    /// # use gunbai::{Engine, Game, Limits, Side, Variant};
    /// let game = Game::parse(Variant::SHOGI, "startpos moves 7g7f 3c3d 8h4d 2b4d")?;
    /// let review = Engine::new().review(&game, &Limits::new().depth(4));
    /// assert!(review.accuracy(Side::First) < review.accuracy(Side::Second));
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    #[must_use]
    pub fn accuracy(&self, side: Side) -> f64 {
        self.inner.summary(side.inner()).accuracy
    }

    /// The table that `gunbai analyse FILE` prints, with the names and the ending of the game's `record`.
    ///
    /// ```
    /// # use gunbai::{Engine, Limits, Notation, Record};
    /// let record = Record::parse("▲７六歩 △３四歩 ▲４四角 △同角")?;
    /// let review = Engine::new().review(&record.game(), &Limits::new().depth(4));
    /// assert!(review.text(&record, Notation::Western)?.contains("3. B-4d??"));
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the record's main line is not the game that was reviewed.
    pub fn text(&self, record: &Record, notation: Notation) -> Result<String> {
        Ok(coach::table(&record.inner, self.game_of(record)?, &self.inner, notation.style()))
    }

    /// The object that `gunbai analyse FILE --json` prints, with the names in the game's `record`.
    ///
    /// ```
    /// # use gunbai::{Engine, Limits, Notation, Record};
    /// let record = Record::parse("先手：Akiko\n▲７六歩")?;
    /// let review = Engine::new().review(&record.game(), &Limits::new().depth(2));
    /// assert!(review.json(&record, Notation::Western)?.contains(r#""first":{"name":"Akiko""#));
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the record's main line is not the game that was reviewed.
    pub fn json(&self, record: &Record, notation: Notation) -> Result<String> {
        let report =
            coach::ReviewReport::new(&record.inner, self.game_of(record)?, &self.inner, notation.style());
        serde_json::to_string(&report).map_err(|error| Error::new(ErrorKind::Record, error))
    }

    /// Keeps the review in the game's `record`. Each move gets its evaluation, and each bad one a mark, a comment
    /// and the better line as a variation.
    ///
    /// ```
    /// # use gunbai::{Engine, Format, Limits, Notation, Record};
    /// let mut record = Record::parse("▲７六歩 △３四歩 ▲４四角 △同角")?;
    /// let review = Engine::new().review(&record.game(), &Limits::new().depth(4));
    /// review.annotate(&mut record, Notation::Japanese)?;
    /// assert!(record.write(Format::Kifu)?.text().contains("変化：3手"));
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the record's main line is not the game that was reviewed. The record is then unchanged.
    pub fn annotate(&self, record: &mut Record, notation: Notation) -> Result<()> {
        let game = self.game_of(record)?;
        coach::annotate(&mut record.inner, game, &self.inner, notation.style());
        Ok(())
    }

    pub(crate) fn game_of(&self, record: &Record) -> Result<&AnyGame> {
        let (game, record) = (&self.game.0, &record.inner);
        let is_same = record.variant() == self.game.variant().0
            && record.start().key() == game.start().key()
            && record.main_moves().eq(game.moves().iter().copied());
        let other = || Error::new(ErrorKind::Record, "the record is not of the game that was reviewed");
        is_same.then_some(game).ok_or_else(other)
    }
}
