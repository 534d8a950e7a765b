//! A game with its history, and the referee.

use crate::occurrences::Occurrences;
use crate::{EnteringKingRule, Move, Outcome, Position, Reason, Refusal, Rule, Settings, Side, Spec};

/// A start position, the moves played from it, and every position on the way.
#[derive(Clone, Debug)]
pub struct Game<P> {
    positions: Vec<P>,
    moves: Vec<Move>,
    occurrences: Occurrences,
    settings: Settings,
    /// An ending that the board does not show, such as a resignation.
    conclusion: Option<Outcome>,
}

impl<P: Position> Game<P> {
    /// A game from `start` under the default settings.
    #[must_use]
    pub fn new(start: P) -> Game<P> {
        let (occurrences, settings) = (Occurrences::new(start.key()), Settings::default());
        Game { positions: vec![start], moves: Vec::new(), occurrences, settings, conclusion: None }
    }

    /// The same game under other settings.
    #[must_use]
    pub fn with_settings(self, settings: Settings) -> Game<P> {
        Game { settings, ..self }
    }

    /// What the players agreed on.
    #[must_use]
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The description of the game.
    #[must_use]
    pub fn spec(&self) -> &'static Spec {
        self.start().spec()
    }

    /// The first position.
    #[must_use]
    pub fn start(&self) -> &P {
        &self.positions[0]
    }

    /// The present position.
    #[must_use]
    pub fn position(&self) -> &P {
        &self.positions[self.moves.len()]
    }

    /// Every position from the first to the present one.
    #[must_use]
    pub fn positions(&self) -> &[P] {
        &self.positions
    }

    /// The moves played.
    #[must_use]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays `mv` in a game that is being refereed.
    ///
    /// # Errors
    /// If the game is over, or the move is illegal or a pass.
    pub fn play(&mut self, mv: Move) -> Result<(), Refusal> {
        match self.outcome() {
            Some(outcome) => Err(self.game_over(outcome)),
            None if mv == Move::Pass => Err(Refusal::of_pass()),
            None => self.replay(mv),
        }
    }

    /// Plays `mv` even past a repetition or another of the referee's endings, as records and GUIs do.
    /// It may be a pass.
    ///
    /// # Errors
    /// If the move is illegal.
    pub fn replay(&mut self, mv: Move) -> Result<(), Refusal> {
        let mut next = self.position().clone();
        next.play(mv)
            .map_err(|refusal| self.board_outcome().map_or(refusal, |outcome| self.game_over(outcome)))?;
        self.occurrences.push(next.key());
        self.positions.push(next);
        self.moves.push(mv);
        self.conclusion = None;
        Ok(())
    }

    /// Takes back the last move, and any resignation or the like that followed it.
    pub fn undo(&mut self) -> Option<Move> {
        self.conclusion = None;
        let mv = self.moves.pop()?;
        self.occurrences.pop(self.positions.pop()?.key());
        Some(mv)
    }

    /// Ends the game for a reason that the board does not show. A game that is over keeps its result.
    pub fn conclude(&mut self, outcome: Outcome) -> Outcome {
        *self.conclusion.insert(self.outcome().unwrap_or(outcome))
    }

    /// Replaces or forgets the ending that the board does not show.
    pub(crate) fn set_conclusion(&mut self, conclusion: Option<Outcome>) {
        self.conclusion = conclusion;
    }

    /// The result, if the game ends at the present position.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        self.conclusion
            .or_else(|| self.board_outcome())
            .or_else(|| self.position().decided())
            .or_else(|| self.try_rule())
            .or_else(|| self.repetition())
            .or_else(|| self.length_limit())
    }

    /// The entering-king rule in force: the setting, in a game that has such a rule. Whether a handicap
    /// counts shows in [`Game::handicap_points`] alone.
    #[must_use]
    pub fn entering_king_rule(&self) -> EnteringKingRule {
        let rule = self.settings.entering_king.credited();
        if self.spec().endings.entering_king { rule } else { EnteringKingRule::None }
    }

    /// The points that each side is credited with for the pieces that it gave as a handicap.
    #[must_use]
    pub fn handicap_points(&self) -> [u8; 2] {
        let rule = self.settings.entering_king;
        if rule == rule.credited() { self.start().handicap_points() } else { [0; 2] }
    }

    /// What the side to move would get by declaring an entering king, if every condition holds.
    #[must_use]
    pub fn declaration(&self) -> Option<Outcome> {
        self.position().declaration(self.entering_king_rule(), self.handicap_points())
    }

    /// The side to move declares an entering king, and loses if a condition fails.
    pub fn declare(&mut self) -> Outcome {
        let failed = Outcome::win(!self.position().turn(), Reason::FalseDeclaration);
        self.conclude(self.declaration().unwrap_or(failed))
    }

    /// What the players would get by agreeing to an impasse, if both kings have entered.
    #[must_use]
    pub fn impasse(&self) -> Option<Outcome> {
        self.position().impasse(self.handicap_points()).filter(|_| self.spec().endings.entering_king)
    }

    /// The game as `--position` and USI's `position` take it: `sfen START moves ...`.
    #[must_use]
    pub fn text(&self) -> String {
        let start = self.start().text();
        if self.moves.is_empty() {
            format!("sfen {start}")
        } else {
            format!("sfen {start} moves {}", self.spec().moves_text(&self.moves))
        }
    }

    fn game_over(&self, outcome: Outcome) -> Refusal {
        Refusal::new(Rule::GameOver, format!("the game is over: {}", outcome.describe(self.spec())))
    }

    /// The ending of a position without moves.
    fn board_outcome(&self) -> Option<Outcome> {
        let position = self.position();
        if position.has_moves() {
            return None;
        }
        position.decided().or(Some(if position.in_check() {
            Outcome::win(!position.turn(), Reason::Checkmate)
        } else if self.spec().endings.stalemate_draws {
            Outcome::draw(Reason::Stalemate)
        } else {
            Outcome::win(!position.turn(), Reason::NoMoves)
        }))
    }

    fn try_rule(&self) -> Option<Outcome> {
        let winner =
            self.position().try_winner().filter(|_| self.entering_king_rule() == EnteringKingRule::Try)?;
        Some(Outcome::win(winner, Reason::Try))
    }

    fn repetition(&self) -> Option<Outcome> {
        let rule = self.spec().endings.repetition?;
        let first = self.occurrences.of_last().nth(usize::from(rule.count).saturating_sub(1))?;
        let cycle = &self.positions[first + 1..];
        let always_checked = Side::BOTH
            .map(|side| cycle.iter().filter(|position| position.turn() != side).all(Position::in_check));
        Some(rule.outcome(self.position().turn(), always_checked))
    }

    fn length_limit(&self) -> Option<Outcome> {
        let position = self.position();
        if self.spec().endings.no_progress_plies.is_some_and(|limit| position.quiet_plies() >= limit) {
            return Some(Outcome::draw(Reason::NoProgress));
        }
        self.settings
            .move_limit
            .filter(|&limit| position.ply() >= limit)
            .map(|_| Outcome::draw(Reason::MoveLimit))
    }
}
