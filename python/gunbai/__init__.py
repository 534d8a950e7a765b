"""Shogi, Chess-Battle and their variants: rules, records, an engine and a mate solver.

Bad input raises `ValueError`, with a message that names the cause.
"""

from __future__ import annotations

from os import PathLike
from typing import Final

from gunbai._arrays import features, legal_masks
from gunbai._native import (
    VERSION,
    Board,
    Engine,
    Move,
    Node,
    Record,
    Variant,
    brinkmate,
    known_openings,
    openings,
    parse_records,
    play_shard,
    read_records,
    solve,
    threat,
)
from gunbai._results import (
    Analysis,
    Brinkmate,
    Finding,
    Group,
    Insights,
    Line,
    MoveReview,
    Name,
    Outcome,
    Piece,
    Review,
    Score,
    Solution,
)

__all__ = [
    "FIRST",
    "SECOND",
    "Analysis",
    "Board",
    "Brinkmate",
    "Engine",
    "Finding",
    "Group",
    "Insights",
    "Line",
    "Move",
    "MoveReview",
    "Name",
    "Node",
    "Outcome",
    "Piece",
    "Record",
    "Review",
    "Score",
    "Solution",
    "Variant",
    "brinkmate",
    "features",
    "known_openings",
    "legal_masks",
    "openings",
    "parse_record",
    "parse_records",
    "play_shard",
    "read_record",
    "read_records",
    "solve",
    "threat",
]

__version__: Final = VERSION

FIRST: Final = 0
"""Sente or Red."""
SECOND: Final = 1
"""Gote or White."""


def read_record(
    path: str | PathLike[str],
    variant: Variant | str | PathLike[str] | None = None,
    *,
    encoding: str | None = None,
) -> Record:
    """The first of `read_records`."""
    return read_records(path, variant, encoding=encoding)[0]


def parse_record(
    contents: str | bytes,
    variant: Variant | str | PathLike[str] | None = None,
    *,
    encoding: str | None = None,
) -> Record:
    """The first of `parse_records`."""
    return parse_records(contents, variant, encoding=encoding)[0]
