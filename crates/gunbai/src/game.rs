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

impl Notation {
    pub(crate) fn style(self) -> Style {
        if self == Notation::Japanese { Style::Japanese } else { Style::Western }
    }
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
    ///
    /// ```
    /// # use gunbai::{Game, Side, Variant};
    /// assert_eq!(Game::new(Variant::CHESS_BATTLE).turn(), Side::First);
    /// ```
    #[must_use]
    pub fn new(variant: Variant) -> Game {
        Game(AnyGame::new(variant.0.start()))
    }

    /// Reads what `--position` takes: `startpos`, a handicap's name or a position's text, optionally
    /// followed by `moves m1 m2 ...`. The moves may go on past a repetition, as those of records do.
    ///
    /// ```
    /// # use gunbai::{Game, Variant};
    /// let game = Game::parse(Variant::SHOGI, "two-pieces moves 7a6b")?;
    /// assert_eq!(game.moves().len(), 1);
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the position or a move is bad.
    pub fn parse(variant: Variant, text: &str) -> Result<Game> {
        variant.0.parse_game(text).map(Game).map_err(Error::of_line)
    }

    /// The same game under another rule for entering kings.
    ///
    /// ```
    /// # use gunbai::{EnteringKing, Game, Variant};
    /// let game = Game::parse(Variant::SHOGI, "K+R+BGGSSNN/LL7/9/9/9/9/9/9/8k b 10P 1")?;
    /// assert_eq!(game.with_entering_king(EnteringKing::None).declaration(), None);
    /// # Ok::<(), gunbai::Error>(())
    /// ```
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
    ///
    /// ```
    /// # use gunbai::{Game, Variant};
    /// let game = Game::parse(Variant::SHOGI, "startpos moves 7g7f 3c3d")?.with_move_limit(2);
    /// assert_eq!(game.outcome().map(|outcome| outcome.reason), Some("move-limit"));
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    #[must_use]
    pub fn with_move_limit(self, plies: u32) -> Game {
        let settings = Settings { move_limit: Some(plies).filter(|&plies| plies > 0), ..self.0.settings() };
        Game(self.0.with_settings(settings))
    }

    /// The rules.
    ///
    /// ```
    /// # use gunbai::{Game, Variant};
    /// assert_eq!(Game::new(Variant::SHAKHBOI).variant().name(), "shakhboi");
    /// ```
    #[must_use]
    pub fn variant(&self) -> Variant {
        Variant(gunbai_games::Variant::of(self.0.start()))
    }

    /// The side to move.
    ///
    /// ```
    /// # use gunbai::{Game, Side, Variant};
    /// assert_eq!(Game::parse(Variant::SHOGI, "startpos moves 7g7f")?.turn(), Side::Second);
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    #[must_use]
    pub fn turn(&self) -> Side {
        Side::wrap(self.0.position().turn())
    }

    /// How many plies came before the present position, by its move number.
    ///
    /// ```
    /// # use gunbai::{Game, Variant};
    /// assert_eq!(Game::parse(Variant::SHOGI, "4k4/9/9/9/9/9/9/9/4K4 b - 41 moves 5i5h")?.ply(), 41);
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    #[must_use]
    pub fn ply(&self) -> u32 {
        self.0.position().ply()
    }

    /// Whether the side to move is in check.
    ///
    /// ```
    /// # use gunbai::{Game, Variant};
    /// assert!(Game::parse(Variant::SHOGI, "startpos moves 7g7f 3c3d 8h3c+")?.is_check());
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    #[must_use]
    pub fn is_check(&self) -> bool {
        self.0.position().in_check()
    }

    /// The text of the present position: SFEN, or Chess-Battle's form.
    ///
    /// ```
    /// # use gunbai::{Game, Variant};
    /// let game = Game::parse(Variant::SHOGI, "4k4/9/9/9/9/9/9/9/4K4 b G 1 moves G*5c")?;
    /// assert_eq!(game.position(), "4k4/9/4G4/9/9/9/9/9/4K4 w - 2");
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    #[must_use]
    pub fn position(&self) -> String {
        self.0.position().text()
    }

    /// A hash of all that a repetition compares.
    ///
    /// ```
    /// # use gunbai::{Game, Variant};
    /// let one = Game::parse(Variant::SHOGI, "startpos moves 7g7f 3c3d 2g2f")?;
    /// let other = Game::parse(Variant::SHOGI, "startpos moves 2g2f 3c3d 7g7f")?;
    /// assert_eq!(one.key(), other.key());
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    #[must_use]
    pub fn key(&self) -> u64 {
        self.0.position().key()
    }

    /// The piece on the square called `square`, such as `7g`; `None` too if there is no such square.
    ///
    /// ```
    /// # use gunbai::{Game, Side, Variant};
    /// let piece = Game::new(Variant::SHOGI).piece_at("8b").expect("it is there");
    /// assert_eq!((piece.side, piece.name), (Side::Second, "rook"));
    /// ```
    #[must_use]
    pub fn piece_at(&self, square: &str) -> Option<Piece> {
        let spec = self.0.spec();
        Some(Piece::wrap(spec, self.0.position().piece_at(spec.parse_square(square)?)?))
    }

    /// Each kind of piece that `side` holds, and how many.
    ///
    /// ```
    /// # use gunbai::{Game, Side, Variant};
    /// let game = Game::parse(Variant::SHOGI, "startpos moves 7g7f 3c3d 8h2b+")?;
    /// let (piece, count) = game.hand(Side::First)[0];
    /// assert_eq!((piece.name, count), ("bishop", 1));
    /// # Ok::<(), gunbai::Error>(())
    /// ```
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
    ///
    /// ```
    /// # use gunbai::{Game, Variant};
    /// let game = Game::parse(Variant::SHOGI, "startpos moves 7g7f 3c3d 8h2b+")?;
    /// assert_eq!(game.moves().last().map(|mv| mv.to_string()).as_deref(), Some("8h2b+"));
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator + '_ {
        let variant = self.variant();
        self.0.moves().iter().map(move |&inner| Move { variant, inner })
    }

    /// Every legal move, in no promised order. Like `gunbai moves`, it ignores the referee's endings.
    ///
    /// ```
    /// # use gunbai::{Game, Variant};
    /// assert_eq!(Game::new(Variant::SHOGI).legal_moves().len(), 30);
    /// ```
    #[must_use]
    pub fn legal_moves(&self) -> Vec<Move> {
        Move::wrap_all(self.variant(), &self.0.position().legal_moves())
    }

    /// Reads a legal move in machine form, in either [`Notation`], or as CSA writes it.
    ///
    /// ```
    /// # use gunbai::{Game, Variant};
    /// let game = Game::new(Variant::SHOGI);
    /// assert_eq!(game.parse_move("７六歩")?, game.parse_move("P-7f")?);
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the text is malformed or ambiguous, or the move is illegal.
    pub fn parse_move(&self, text: &str) -> Result<Move> {
        let inner = notation::parse(self.0.position(), text, self.last_move()).map_err(Error::of_move)?;
        Ok(Move { variant: self.variant(), inner })
    }

    /// Writes the legal move `mv` for people.
    ///
    /// ```
    /// # use gunbai::{Game, Notation, Variant};
    /// let game = Game::new(Variant::SHOGI);
    /// assert_eq!(game.write_move(game.parse_move("7g7f")?, Notation::Japanese)?, "７六歩");
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it is illegal.
    pub fn write_move(&self, mv: Move, notation: Notation) -> Result<String> {
        self.0.position().clone().play(self.own(mv)?).map_err(|refusal| refused(mv, refusal))?;
        Ok(notation::write(self.0.position(), mv.inner, self.last_move(), notation.style()))
    }

    /// Writes `moves`, played in turn from the present position, for people. In Japanese each has its
    /// player's mark.
    ///
    /// ```
    /// # use gunbai::{Game, Notation, Variant};
    /// let line: Vec<_> = Game::parse(Variant::SHOGI, "startpos moves 7g7f 3c3d")?.moves().collect();
    /// assert_eq!(Game::new(Variant::SHOGI).write_line(&line, Notation::Japanese)?, "▲７六歩 △３四歩");
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    ///
    /// # Errors
    /// If one of them is illegal.
    pub fn write_line(&self, moves: &[Move], notation: Notation) -> Result<String> {
        let mut position = self.0.position().clone();
        let check = |&mv| {
            let inner = self.own(mv)?;
            position.play(inner).map(|()| inner).map_err(|refusal| refused(mv, refusal))
        };
        let moves = moves.iter().map(check).collect::<Result<Vec<_>>>()?;
        Ok(notation::marked_line(self.0.position(), &moves, self.last_move(), notation.style()).join(" "))
    }

    /// Plays `mv`.
    ///
    /// ```
    /// # use gunbai::{Game, Variant};
    /// let mut game = Game::new(Variant::SHOGI);
    /// let mv = game.legal_moves()[0];
    /// game.play(mv)?;
    /// assert!(game.play(mv).is_err());
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the move is illegal or the game is over. The game is then unchanged.
    pub fn play(&mut self, mv: Move) -> Result<()> {
        self.0.play(self.own(mv)?).map_err(|refusal| refused(mv, refusal))
    }

    /// Reads a move as [`Game::parse_move`] does, and plays it.
    ///
    /// ```
    /// # use gunbai::{Game, Variant};
    /// let mut game = Game::new(Variant::SHOGI);
    /// assert_eq!(game.play_text("P-7f")?.to_string(), "7g7f");
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    ///
    /// # Errors
    /// If either step fails. The game is then unchanged.
    pub fn play_text(&mut self, text: &str) -> Result<Move> {
        let mv = self.parse_move(text)?;
        self.play(mv).map(|()| mv)
    }

    /// Takes back the last move, and any resignation or declaration that followed it.
    ///
    /// ```
    /// # use gunbai::{Game, Variant};
    /// let mut game = Game::new(Variant::SHOGI);
    /// let mv = game.play_text("7g7f")?;
    /// assert_eq!((game.undo(), game.undo()), (Some(mv), None));
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    pub fn undo(&mut self) -> Option<Move> {
        self.0.undo().map(|inner| Move { variant: self.variant(), inner })
    }

    /// The result, if the game is over.
    ///
    /// ```
    /// # use gunbai::{Game, Side, Variant};
    /// let game = Game::parse(Variant::SHOGI, "4k4/9/4P4/9/9/9/9/9/9 b G 1 moves G*5b")?;
    /// assert_eq!(game.outcome().and_then(|outcome| outcome.winner), Some(Side::First));
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.outcome().map(Outcome::wrap)
    }

    /// `side` resigns. A game that is over keeps its result.
    ///
    /// ```
    /// # use gunbai::{Game, Side, Variant};
    /// assert_eq!(Game::new(Variant::SHOGI).resign(Side::First).winner, Some(Side::Second));
    /// ```
    pub fn resign(&mut self, side: Side) -> Outcome {
        Outcome::wrap(self.0.conclude(gunbai_core::Outcome::win(!side.inner(), Reason::Resignation)))
    }

    /// What the side to move would get by declaring an entering king, if every condition holds.
    ///
    /// ```
    /// # use gunbai::{Game, Side, Variant};
    /// let game = Game::parse(Variant::SHOGI, "K+R+BGGSSNN/LL7/9/9/9/9/9/9/8k b 10P 1")?;
    /// assert_eq!(game.declaration().and_then(|outcome| outcome.winner), Some(Side::First));
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    #[must_use]
    pub fn declaration(&self) -> Option<Outcome> {
        self.0.declaration().map(Outcome::wrap)
    }

    /// The side to move declares an entering king, and loses if a condition fails.
    ///
    /// ```
    /// # use gunbai::{Game, Variant};
    /// assert_eq!(Game::new(Variant::SHOGI).declare().reason, "false-declaration");
    /// ```
    pub fn declare(&mut self) -> Outcome {
        Outcome::wrap(self.0.declare())
    }

    /// A diagram of the present position as SVG, with the last move marked.
    ///
    /// ```
    /// # use gunbai::{Game, Variant};
    /// assert!(Game::new(Variant::CHESS_BATTLE).svg().starts_with("<svg"));
    /// ```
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
