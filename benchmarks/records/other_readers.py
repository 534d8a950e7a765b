"""Has cshogi and Kifu for JS read what we write, and compares the moves and the winner.

Usage: python benchmarks/records/other_readers.py GUNBAI FOLDER

The games are the reference records in FOLDER, and a short one for each way to end.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cshogi
from cshogi import CSA, KI2, KIF

# The reasons by who wins: the side that has just moved, the side to move, or nobody.
LAST_MOVER_WINS = (
    "checkmate no-moves resignation timeout illegal-move false-declaration perpetual-check forfeit try"
)
MOVER_WINS = "declaration illegal-move perpetual-check forfeit resignation"
DRAWS = "repetition impasse move-limit agreement declaration"
SCORES = ("1-0", "0-1")
DRAW = "1/2-1/2"


@dataclass
class Game:
    """A record as Gunbai reads it."""

    name: str
    source: str
    start: str
    moves: list[str]
    turn: int
    result: str
    reason: str
    has_variations: bool


@dataclass
class Reading:
    """The same as another program reads it. A result of None is one that it has no way to hold."""

    moves: list[str]
    result: str | None


def write_inputs(folder: Path, reference: Path) -> dict[str, str]:
    """Fills `folder` with records, and tells what each of their names stands for."""
    sources = {}
    for number, line in enumerate((reference / "expected.jsonl").read_text().splitlines()):
        sources[str(number)] = json.loads(line)["file"]
        shutil.copy(reference / sources[str(number)], folder / f"{number}.txt")
    for turn, moves in enumerate(["P-7f P-3d", "P-7f P-3d P-2f"]):
        for reasons, result in [
            (LAST_MOVER_WINS, SCORES[1 - turn]),
            (MOVER_WINS, SCORES[turn]),
            (DRAWS, DRAW),
        ]:
            for reason in reasons.split():
                name = str(len(sources))
                sources[name] = f"{result} by {reason} after {moves}"
                text = f'[Gunbai "1"]\n[First "甲"]\n{moves} <{reason} {result}> {{the end}} {result}\n'
                (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    return sources


def our_game(scratch: Path, name: str, source: str) -> Game:
    start, _, moves = (scratch / "usi" / f"{name}.usi").read_text().splitlines()[0].partition(" moves ")
    tags = dict(
        re.findall(r'^\[(\w+) "(.*)"\]$', (scratch / "pgn" / f"{name}.pgn").read_text("utf-8"), re.MULTILINE)
    )
    turn = (len(moves.split()) + (" w " in start)) % 2
    has_variations = "\n変化：" in (scratch / "kifu" / f"{name}.kifu").read_text("utf-8")
    start = start.removeprefix("position sfen ")
    return Game(
        name, source, start, moves.split(), turn, tags["Result"], tags.get("Termination", ""), has_variations
    )


def misreads_own_ki2(game: Game) -> bool:
    """cshogi takes 金左 and the like for a drop where a gold is in hand."""
    board = cshogi.Board(game.start)
    for text in game.moves:
        own = KI2.move_to_ki2(board.move_from_usi(text), board)
        if [cshogi.move_to_usi(move) for move in KI2.Parser.parse_move_str(own, board)] != [text]:
            return True
    return False


def by_cshogi(path: Path, game: Game) -> Reading | str:
    """What cshogi reads, or why it cannot hold the record."""
    text = path.read_text("cp932" if path.suffix in (".kif", ".ki2") else "utf-8")
    parser: Any
    if path.suffix == ".csa":
        parser = CSA.Parser.parse_str(text)[0]
    elif "\n|" in text:
        return "a diagram"
    elif game.has_variations and game.result == "*":
        return "variations after a line without a result"
    elif path.suffix.startswith(".ki2") and misreads_own_ki2(game):
        return "a move that it misreads in its own KI2"
    else:
        parser = (KIF if path.suffix.startswith(".kif") else KI2).Parser.parse_str(text)
    results = {cshogi.BLACK_WIN: "1-0", cshogi.WHITE_WIN: "0-1", cshogi.DRAW: DRAW, None: "*"}
    # Its CSA reader calls a game without a result a draw.
    is_open = path.suffix == ".csa" and parser.win == cshogi.DRAW and game.result == "*"
    return Reading(
        [cshogi.move_to_usi(move) for move in parser.moves], "*" if is_open else results[parser.win]
    )


def by_kifu_for_js(path: Path, game: Game, found: dict[str, Any]) -> Reading | str:
    """What Kifu for JS read, or why it cannot hold the record."""
    if path.suffix == ".csa" and b"\nV3.0\n" in path.read_bytes():
        return "fractions of a second"
    if "error" in found:
        raise ValueError(found["error"])
    wins, loses = SCORES[game.turn], SCORES[1 - game.turn]
    results = {"KACHI": wins, "+ILLEGAL_ACTION": "0-1", "-ILLEGAL_ACTION": "1-0"}
    results |= dict.fromkeys(["TORYO", "TSUMI", "TIME_UP", "ILLEGAL_MOVE"], loses)
    results |= dict.fromkeys(["SENNICHITE", "JISHOGI", "HIKIWAKE", "MAX_MOVES"], DRAW)
    # In KIF and KI2 it knows no forfeit, and no win for the side to move but by a foul.
    is_foul = game.reason in ("illegal-move", "perpetual-check")
    is_beyond = game.reason == "forfeit" or (game.result == wins and not is_foul)
    if path.suffix.startswith(".ki") and is_beyond:
        return Reading(found["moves"], None)
    return Reading(found["moves"], results.get(found.get("special", ""), "*"))


def judge(title: str, folder: Path, games: list[Game], read: Callable[[Path, Game], Reading | str]) -> bool:
    faults, beyond = [], Counter[str]()
    for game in games:
        try:
            reading = read(folder / f"{game.name}.{folder.name}", game)
        except Exception as error:  # noqa: BLE001 - whatever another program throws is its refusal
            faults.append(f"  {game.source}: refused: {error!r}")
            continue
        if isinstance(reading, str):
            beyond[reading] += 1
        elif reading.moves != game.moves:
            faults.append(f"  {game.source}: {len(reading.moves)} moves, which are not our {len(game.moves)}")
        elif reading.result is None:
            beyond["the winner"] += 1
        elif reading.result != game.result:
            faults.append(f"  {game.source}: the result is {reading.result}, not {game.result}")
    held = len(games) - beyond.total()
    excuses = "".join(f"; {count} times it cannot hold {what}" for what, count in beyond.items())
    print(f"{folder.name}: {title} agrees on {held - len(faults)} of {held}{excuses}", *faults, sep="\n")
    return not faults


def main(gunbai: str, reference: Path, scratch: Path) -> bool:
    (scratch / "input").mkdir()
    sources = write_inputs(scratch / "input", reference)
    formats = ["kif", "kifu", "ki2", "ki2u", "csa", "jkf"]
    for name in ["usi", "pgn", *formats]:
        command = [
            gunbai,
            "convert",
            str(scratch / "input"),
            "--game",
            "1",
            "--to",
            name,
            "-o",
            str(scratch / name),
        ]
        subprocess.run(command, check=True, capture_output=True)
    games = [our_game(scratch, name, source) for name, source in sources.items()]
    verdicts = []
    for name in formats:
        script = Path(__file__).with_name("kifu-for-js.mjs")
        found = json.loads(subprocess.check_output(["node", script, scratch / name, name]))

        def by_script(path: Path, game: Game, found: dict[str, Any] = found) -> Reading | str:
            return by_kifu_for_js(path, game, found[path.name])

        verdicts.append(judge("Kifu for JS", scratch / name, games, by_script))
        if name != "jkf":
            verdicts.append(judge("cshogi", scratch / name, games, by_cshogi))
    return all(verdicts)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(0 if main(sys.argv[1], Path(sys.argv[2]), Path(temporary)) else 1)
