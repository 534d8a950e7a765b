"""What boards, the engine and the solver answer. The native half builds these by the order of their fields."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from gunbai._native import Move


@dataclass(frozen=True, slots=True)
class Outcome:
    """The result of a game."""

    winner: int | None
    """`FIRST` or `SECOND`; `None` for a draw."""
    reason: str
    """As `gunbai status` spells it: `checkmate`, `repetition`, `perpetual-check` and so on."""


@dataclass(frozen=True, slots=True)
class Piece:
    """A piece on the board."""

    side: int
    letters: str
    """Its kind as a position spells it for the first player: `P`, `+R`."""
    name: str


@dataclass(frozen=True, slots=True)
class Name:
    """An opening or a castle."""

    id: str
    """Lower case with hyphens, such as `fourth-file-rook`. It stays the same in later releases."""
    kind: Literal["opening", "castle"]
    english: str
    japanese: str
    russian: str
    ply: int | None
    """How many moves had been played when it was earned; `None` in `known_openings`."""


@dataclass(frozen=True, slots=True)
class Score:
    """How good a position is for the side to move. Either `centipawns` or `mate` is set."""

    centipawns: int | None
    mate: int | None
    """A forced win in this many plies; a forced loss if it is negative or 0."""
    winning_chances: float
    """The expected result, from 0 to 1."""


@dataclass(frozen=True, slots=True)
class Line:
    """A way for the game to go on."""

    score: Score
    moves: list[Move]


@dataclass(frozen=True, slots=True)
class Analysis:
    """The state of a search."""

    lines: list[Line]
    """The best lines, best first. Empty if there is no move, or the engine declares."""
    declares: bool
    """Whether declaring an entering king wins at once."""
    depth: int
    nodes: int
    time: float

    @property
    def move(self) -> Move | None:
        """The move to play."""
        return self.lines[0].moves[0] if self.lines else None

    @property
    def score(self) -> Score | None:
        """The score of the best line."""
        return self.lines[0].score if self.lines else None


@dataclass(frozen=True, slots=True)
class Solution:
    """The answer to a mate problem."""

    status: Literal["mate", "nomate", "unknown"]
    moves: list[Move]
    """A line that ends in checkmate, in which every legal defence counts."""
    shortest: bool
    """Whether it is proven that no mate is shorter."""
    book: list[Move] | None
    """The line that a problem book prints, without futile interpositions, if it was looked for."""


@dataclass(frozen=True, slots=True)
class Brinkmate:
    """The answer to a brinkmate (hisshi) problem."""

    status: Literal["brinkmate", "none", "unknown"]
    moves: list[Move]
    """The moves up to the last threat, against the longest defence."""
    shortest: bool
    """Whether it is proven that none is shorter."""
    threat: list[Move]
    """The mate that the last move threatens, unless a limit came first."""
    is_mate: bool
    """Whether no threat is needed, and `moves` is a mate by checks."""


@dataclass(frozen=True, slots=True)
class Finding:
    """One thing that is proved about a move."""

    kind: str
    """As `gunbai analyse --json` spells it: `missed-mate`, `allowed-mate`, `fork` and so on."""
    text: str
    squares: list[str]
    moves: list[Move]
    """The evidence, played from the position before the move. A threat is shown by a pass."""


@dataclass(frozen=True, slots=True)
class MoveReview:
    """What the engine makes of one move. Both scores are the mover's."""

    side: int
    move: Move
    best_score: Score
    score: Score
    best_line: list[Move]
    loss: float
    """The winning chances lost, from 0 to 1."""
    judgement: Literal["inaccuracy", "mistake", "blunder"] | None
    findings: list[Finding] = field(default_factory=list)
    """Why the move is bad, as far as that is proved."""


@dataclass(frozen=True, slots=True)
class Review:
    """The review of a game."""

    moves: list[MoveReview]
    accuracy: tuple[float, float]
    """For each side, from 0 to 100."""


@dataclass(frozen=True, slots=True)
class Group:
    """Some of a player's moves, and the games that they are from."""

    key: str
    """What its moves have in common."""
    games: int
    few: bool
    """Whether the games are too few to conclude anything."""
    wins: int
    draws: int
    losses: int
    moves: int
    mistakes: int
    """The mistakes and blunders among the moves."""
    accuracy: float
    """From 0 to 100."""


@dataclass(frozen=True, slots=True)
class Insights:
    """A player's games together, as `gunbai analyse FOLDER --json` gives them."""

    all: Group
    sides: list[Group]
    openings: list[Group]
    castles: list[Group]
    phases: list[Group]
    months: list[Group]
    findings: list[Group]
    clock: list[Group]
