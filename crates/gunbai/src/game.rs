//! A game in progress.

use std::fmt;

use gunbai_core::{EnteringKingRule, Position, Reason, Settings};
use gunbai_draw::Diagram;
use gunbai_games::AnyGame;
use gunbai_record::notation::{self, NotationError, Style};

use crate::{Error, ErrorKind, Move, Outcome, Piece, Result, Side, Variant};

/// How a king that has entered the enemy camp ends a game of shogi.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EnteringKing {
    /// A declaration wins with 28 points for sente and 27 for gote.
    #[default]
    Points27,
    /// A declaration wins with 31 points and draws with 24.
    Points24,
    /// A king that reaches the other king's starting square wins.
    Try,
    /// It does not.
    None,
}

/// A way to write a move for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// `P-7f`, `Bx2b+`.
    Western,
    /// `７六歩`, `同　銀`. A game without kanji is written in the Western way.
    Japanese,
}

/// A start position, the moves played from it, and a referee.
///
/// It displays as `sfen START moves ...`, which [`Game::parse`] and USI's `position` read.
///
/// ```
/// use gunbai::{Game, Side, Variant};
///
/// let mut game = Game::parse(Variant::SHOGI, "4k4/9/4P4/9/9/9/9/9/9 b G 1")?;
/// game.play_text("５二金")?;
/// let outcome = game.outcome().expect("the game is over");
/// assert_eq!((outcome.winner, outcome.reason), (Some(Side::First), "checkmate"));
/// # Ok::<(), gunbai::Error>(())
/// ```
#[derive(Clone)]
pub struct Game(pub(crate) AnyGame);

impl Game {
    /// A game from the usual start.
    #[must_use]
    pub fn new(variant: Variant) -> Game {
        Game(AnyGame::new(variant.0.start()))
    }

    /// Reads what `--position` takes: `startpos`, a handicap's name or a position's text, optionally
    /// followed by `moves m1 m2 ...`. The moves may go on past a repetition, as those of records do.
    ///
    /// # Errors
    /// If the position or a move is bad.
    pub fn parse(variant: Variant, text: &str) -> Result<Game> {
        variant.0.parse_game(text).map(Game).map_err(Error::of_line)
    }

    /// The same game under another rule for entering kings.
    #[must_use]
    pub fn with_entering_king(self, rule: EnteringKing) -> Game {
        let entering_king = match rule {
            EnteringKing::Points27 => EnteringKingRule::Points27,
            EnteringKing::Points24 => EnteringKingRule::Points24,
            EnteringKing::Try => EnteringKingRule::Try,
            EnteringKing::None => EnteringKingRule::None,
        };
        let settings = Settings { entering_king, ..self.0.settings() };
        Game(self.0.with_settings(settings))
    }

    /// The same game, drawn when [`Game::ply`] reaches `plies`; 0 is no limit.
    #[must_use]
    pub fn with_move_limit(self, plies: u32) -> Game {
        let settings = Settings { move_limit: Some(plies).filter(|&plies| plies > 0), ..self.0.settings() };
        Game(self.0.with_settings(settings))
    }

    /// The rules.
    #[must_use]
    pub fn variant(&self) -> Variant {
        Variant(gunbai_games::Variant::of(self.0.start()))
    }

    /// The side to move.
    #[must_use]
    pub fn turn(&self) -> Side {
        Side::wrap(self.0.position().turn())
    }

    /// How many plies came before the present position, by its move number.
    #[must_use]
    pub fn ply(&self) -> u32 {
        self.0.position().ply()
    }

    /// Whether the side to move is in check.
    #[must_use]
    pub fn is_check(&self) -> bool {
        self.0.position().in_check()
    }

    /// The text of the present position: SFEN, or Chess-Battle's form.
    #[must_use]
    pub fn position(&self) -> String {
        self.0.position().text()
    }

    /// A hash of all that a repetition compares.
    #[must_use]
    pub fn key(&self) -> u64 {
        self.0.position().key()
    }

    /// The piece on the square called `square`, such as `7g`; `None` too if there is no such square.
    #[must_use]
    pub fn piece_at(&self, square: &str) -> Option<Piece> {
        let spec = self.0.spec();
        Some(Piece::wrap(spec, self.0.position().piece_at(spec.parse_square(square)?)?))
    }

    /// Each kind of piece that `side` holds, and how many.
    #[must_use]
    pub fn hand(&self, side: Side) -> Vec<(Piece, usize)> {
        let (spec, side) = (self.0.spec(), side.inner());
        let held = |&kind| {
            let count = self.0.position().in_hand(side, kind);
            (count > 0).then(|| (Piece::wrap(spec, gunbai_core::Piece { side, kind }), count.into()))
        };
        spec.hand_order.iter().filter_map(held).collect()
    }

    /// The moves played.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator + '_ {
        let variant = self.variant();
        self.0.moves().iter().map(move |&inner| Move { variant, inner })
    }

    /// Every legal move, in no promised order. Like `gunbai moves`, it ignores the referee's endings.
    #[must_use]
    pub fn legal_moves(&self) -> Vec<Move> {
        Move::wrap_all(self.variant(), &self.0.position().legal_moves())
    }

    /// Reads a legal move in machine form, in either [`Notation`], or as CSA writes it.
    ///
    /// # Errors
    /// If the text is malformed or ambiguous, or the move is illegal.
    pub fn parse_move(&self, text: &str) -> Result<Move> {
        let inner = notation::parse(self.0.position(), text, self.last_move()).map_err(Error::of_move)?;
        Ok(Move { variant: self.variant(), inner })
    }

    /// Writes the legal move `mv` for people.
    ///
    /// # Errors
    /// If it is illegal.
    pub fn write_move(&self, mv: Move, notation: Notation) -> Result<String> {
        self.0.position().clone().play(self.own(mv)?).map_err(|refusal| refused(mv, refusal))?;
        let style = if notation == Notation::Japanese { Style::Japanese } else { Style::Western };
        Ok(notation::write(self.0.position(), mv.inner, self.last_move(), style))
    }

    /// Plays `mv`.
    ///
    /// # Errors
    /// If the move is illegal or the game is over. The game is then unchanged.
    pub fn play(&mut self, mv: Move) -> Result<()> {
        self.0.play(self.own(mv)?).map_err(|refusal| refused(mv, refusal))
    }

    /// Reads a move as [`Game::parse_move`] does, and plays it.
    ///
    /// # Errors
    /// If either step fails. The game is then unchanged.
    pub fn play_text(&mut self, text: &str) -> Result<Move> {
        let mv = self.parse_move(text)?;
        self.play(mv).map(|()| mv)
    }

    /// Takes back the last move, and any resignation or declaration that followed it.
    pub fn undo(&mut self) -> Option<Move> {
        self.0.undo().map(|inner| Move { variant: self.variant(), inner })
    }

    /// The result, if the game is over.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.outcome().map(Outcome::wrap)
    }

    /// `side` resigns. A game that is over keeps its result.
    pub fn resign(&mut self, side: Side) -> Outcome {
        Outcome::wrap(self.0.conclude(gunbai_core::Outcome::win(!side.inner(), Reason::Resignation)))
    }

    /// What the side to move would get by declaring an entering king, if every condition holds.
    #[must_use]
    pub fn declaration(&self) -> Option<Outcome> {
        self.0.declaration().map(Outcome::wrap)
    }

    /// The side to move declares an entering king, and loses if a condition fails.
    pub fn declare(&mut self) -> Outcome {
        Outcome::wrap(self.0.declare())
    }

    /// The number of legal sequences of `depth` moves, as `gunbai perft` counts them.
    #[must_use]
    pub fn perft(&self, depth: u8) -> u64 {
        self.0.position().perft(depth)
    }

    /// A diagram of the present position as SVG, with the last move marked.
    #[must_use]
    pub fn svg(&self) -> String {
        let diagram = Diagram::new(self.0.position());
        match (self.0.positions(), self.last_move()) {
            ([.., before, _], Some(mv)) => diagram.after(before, mv).svg(),
            _ => diagram.svg(),
        }
    }

    fn last_move(&self) -> Option<gunbai_core::Move> {
        self.0.moves().last().copied()
    }

    fn own(&self, mv: Move) -> Result<gunbai_core::Move> {
        let foreign = || format!("{mv} is a move of {}, not of {}", mv.variant, self.variant());
        if mv.variant == self.variant() { Ok(mv.inner) } else { Err(Error::new(ErrorKind::Move, foreign())) }
    }
}

fn refused(mv: Move, refusal: gunbai_core::Refusal) -> Error {
    Error::of_move(NotationError::Illegal { text: mv.to_string(), refusal })
}

impl fmt::Display for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.text())
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Game({}: {self})", self.variant())
    }
}
