"""Self-play, tuning, matches and reviews on a Ray cluster. It needs the extra `gunbai[ray]`.

Each function uses the cluster that `ray.init` has connected to, or else the one at `address`. With neither,
it starts a cluster on this machine for the time of the call. Only the calling machine reads or writes files.
"""

from __future__ import annotations

import secrets
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from gunbai import Engine, Record, Review, Variant, _native, parse_records, play_shard
from gunbai._ray import spread

__all__ = ["FolderReview", "MatchResult", "Player", "match", "review", "self_play", "tune"]

_Path: TypeAlias = str | PathLike[str]
_Progress: TypeAlias = Callable[[int, int], object]

_RECORD_EXTENSIONS = {".kif", ".kifu", ".ki2", ".ki2u", ".csa", ".jkf", ".json", ".pgn", ".usi"}


@dataclass(frozen=True, kw_only=True)
class Player:
    """An engine in a match, with at least one of `depth`, `nodes` and `time` for each move."""

    name: str | None = None
    depth: int | None = None
    nodes: int | None = None
    time: float | None = None
    level: int = 10
    evaluation: _Path | bytes = "built-in"
    hash_mb: int = 16
    program: _Path | None = None
    """A USI engine, installed on every node, that plays in place of ours."""
    options: Mapping[str, str] = field(default_factory=dict)
    """The USI options of `program`."""


@dataclass(frozen=True)
class MatchResult:
    """A match as its first player sees it."""

    wins: int
    draws: int
    losses: int
    elo: float
    elo_interval: tuple[float, float]
    """The 95% interval."""
    games: list[Record] = field(repr=False, compare=False)
    """The games in the order of their numbers."""


@dataclass(frozen=True)
class FolderReview:
    """The reviews of a folder of records."""

    reviews: dict[Path, list[Review]]
    """For each file, a review of each of its games."""
    errors: dict[Path, str]
    """For each file that could not be reviewed, why."""


def _read(path: _Path) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise ValueError(f"{path}: {error.strerror}") from error


def _portable(evaluation: _Path | bytes) -> str | bytes:
    """`evaluation` in a form that needs no file on the workers. A bad one fails here, and not there."""
    Engine(evaluation=evaluation)
    if isinstance(evaluation, bytes) or (
        isinstance(evaluation, str) and evaluation in ("built-in", "hand-made")
    ):
        return evaluation
    return _read(evaluation)


def _shards_by_seed(folder: _Path, variant: Variant) -> dict[str, Path]:
    """The sound shards in `folder`, by the 16 hexadecimal digits that end their names."""
    return {path.stem[-16:]: path for path in _native.saved_shards(folder, variant)}


def self_play(
    folder: _Path,
    seeds: Iterable[int],
    *,
    variant: Variant | _Path = "shogi",
    games: int | None = None,
    nodes: int | None = None,
    evaluation: _Path | bytes = "built-in",
    address: str | None = None,
    progress: _Progress | None = None,
) -> list[Path]:
    """Saves `play_shard` of each seed in a folder of `gunbai train`, and returns the files.

    A seed whose shard is there already is skipped, so a second call finishes an interrupted one.
    `progress` is called with the number of shards done and their total.
    """
    rules = Variant(variant)
    work = partial(play_shard, variant=rules, games=games, nodes=nodes, evaluation=_portable(evaluation))
    names = {seed: f"{seed:016x}" for seed in seeds}
    saved = _shards_by_seed(folder, rules)
    missing = {seed for seed, name in names.items() if name not in saved}

    def save(seed: int, shard: bytes) -> None:
        _native.save_shard(folder, rules, seed, shard)
        missing.remove(seed)
        if progress:
            progress(len(names) - len(missing), len(names))

    if missing:
        spread(work, sorted(missing), address, save)
        saved = _shards_by_seed(folder, rules)
    return [saved[name] for name in names.values()]


def tune(
    folder: _Path,
    pairs: int,
    *,
    variant: Variant | _Path = "shogi",
    nodes: int | None = None,
    evaluation: _Path | bytes = "built-in",
    address: str | None = None,
    progress: _Progress | None = None,
) -> dict[str, int]:
    """Tunes the search as `gunbai tune` does, until `folder` has seen `pairs` of games.

    A second call finishes an interrupted one. It returns each parameter's value, and `progress` counts pairs.
    """
    if not 1 <= pairs < 2**32:
        raise ValueError(f"pairs is from 1 to {2**32 - 1}, not {pairs}")
    rules = Variant(variant)
    work = partial(_native.play_trial, rules, nodes, _portable(evaluation))
    done, estimate, values = _native.tuning_estimate(folder, rules)

    def learn(trial: tuple[int, str], lead: int) -> None:
        nonlocal done, estimate, values
        _native.save_trial(folder, rules, trial[0], lead, pairs)
        done, estimate, values = _native.tuning_estimate(folder, rules)
        if progress:
            progress(done, pairs)

    if done < pairs:
        # A generator, so that each trial starts from the newest estimate.
        spread(work, ((secrets.randbits(64), estimate) for _ in range(done, pairs)), address, learn)
    return dict(values)


def match(
    first: Player,
    second: Player,
    pairs: int,
    *,
    variant: Variant | _Path = "shogi",
    seed: int = 1,
    openings: _Path | None = None,
    move_limit: int = 512,
    address: str | None = None,
    progress: _Progress | None = None,
) -> MatchResult:
    """Plays `pairs` openings twice each, with the sides swapped, as `gunbai match` does.

    `openings` is a file with a position on each line; without it they are random and level. A match of our
    own engines by depth or nodes is the same on every cluster. `progress` counts pairs.
    """
    if not 1 <= pairs < 2**32:
        raise ValueError(f"pairs is from 1 to {2**32 - 1}, not {pairs}")
    one, other = (
        replace(player, evaluation=_portable(player.evaluation), options=dict(player.options))
        for player in (first, second)
    )
    lines = None if openings is None else _read(openings).decode()
    work = partial(
        _native.play_pair, Variant(variant), (one, other), seed, openings=lines, move_limit=move_limit
    )
    played: dict[int, tuple[tuple[int, int, int, list[int]], list[Record]]] = {}

    def count(pair: int, result: tuple[tuple[int, int, int, list[int]], list[Record]]) -> None:
        played[pair] = result
        if progress:
            progress(len(played), pairs)

    spread(work, range(pairs), address, count)
    tallies = [tally for tally, _ in played.values()]
    wins, draws, losses = map(sum, zip(*(tally[:3] for tally in tallies), strict=True))
    by_points = [sum(tally[3][points] for tally in tallies) for points in range(5)]
    elo, low, high = _native.elo(wins, draws, losses, by_points)
    games = [game for pair in range(pairs) for game in played[pair][1]]
    return MatchResult(wins, draws, losses, elo, (low, high), games)


_Reviewed: TypeAlias = list[tuple[Record, Review]]


def _review_file(
    file: tuple[Path, bytes], *, variant: Variant, nodes: int, evaluation: str | bytes
) -> _Reviewed | str:
    """Each game in the file, annotated and with its review, or why there is none."""
    try:
        # A new engine for each game, so that its review does not depend on what the worker did before.
        return [
            (record, Engine(hash_mb=16, evaluation=evaluation).annotate(record, nodes=nodes))
            for record in parse_records(file[1], variant)
        ]
    except ValueError as error:
        return str(error)


def _save_annotated(stem: Path, games: _Reviewed) -> None:
    """Writes PGN, the one format that holds all of every game."""
    stem.parent.mkdir(parents=True, exist_ok=True)
    for number, (record, _) in enumerate(games, 1):
        record.save(f"{stem}.{number}.pgn")


def review(
    folder: _Path,
    output: _Path | None = None,
    *,
    nodes: int = 200_000,
    variant: Variant | _Path = "shogi",
    evaluation: _Path | bytes = "built-in",
    address: str | None = None,
    progress: _Progress | None = None,
) -> FolderReview:
    """Reviews every record in `folder` and below it, with `nodes` for each position.

    With `output`, the nth game of each file is saved below that folder as `FILE.n.pgn`, annotated.
    A bad file is listed in the result and stops nothing. `progress` counts files.
    """
    if not Path(folder).is_dir():
        raise ValueError(f"{folder}: there is no such folder")
    if output is not None and Path(output).resolve().is_relative_to(Path(folder).resolve()):
        raise ValueError(
            f"{output}: the output must lie outside the folder, or the next review would read it"
        )
    if nodes < 1:
        raise ValueError(f"nodes is at least 1, not {nodes}")
    work = partial(_review_file, variant=Variant(variant), nodes=nodes, evaluation=_portable(evaluation))
    found = Path(folder).rglob("*")
    paths = sorted(path for path in found if path.suffix.lower() in _RECORD_EXTENSIONS and path.is_file())
    results: dict[Path, list[Review] | str] = {}

    def keep(path: Path, result: _Reviewed | str) -> None:
        if output is not None and not isinstance(result, str):
            _save_annotated(Path(output) / path.relative_to(folder), result)
        results[path] = result if isinstance(result, str) else [review for _, review in result]
        if progress:
            progress(len(results), len(paths))

    def files() -> Iterable[tuple[Path, bytes]]:
        for path in paths:
            try:
                contents = _read(path)
            except ValueError as error:
                keep(path, str(error))
            else:
                yield path, contents

    if paths:
        spread(work, files(), address, lambda file, result: keep(file[0], result))
    ordered = sorted(results.items())
    return FolderReview(
        reviews={path: result for path, result in ordered if not isinstance(result, str)},
        errors={path: result for path, result in ordered if isinstance(result, str)},
    )
