"""Measures the levels' Elo scale, or checks the one that is built in.

`scale.py shogi` plays each row of gunbai-engine/src/level/scale.rs against the one before it, and
prints the ratings to put there. `scale.py shogi --check 600 1800 2800` plays each of those ratings
against the one 200 above it, which should score 76%.
"""

import argparse
import json
import re
import subprocess
from itertools import pairwise
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GAMES = ["shogi", "chess-battle"]
GAP = 200


def steps(game: str) -> list[tuple[int, int]]:
    """Each row's grade, and its present rating in `game`."""
    source = (ROOT / "crates/gunbai-engine/src/level/scale.rs").read_text()
    rows = re.findall(r"\((\d+), \[(\d+), (\d+)\]\)", source)
    return [(int(row[0]), int(row[1 + GAMES.index(game)])) for row in rows]


def play(args: argparse.Namespace, weaker: int, stronger: int) -> tuple[float, float]:
    """Prints a match between two ratings, and returns the stronger's score and lead in Elo."""
    # A rating limits its own search, so the match's limit is never reached.
    command = [args.gunbai, "match", "--variant", args.game, "--nodes", "1000000", "--json"]
    command += ["--games", str(args.games), "--seed", str(args.seed + weaker), "--no-save"]
    command += ["--concurrency", str(args.concurrency), "--option", "USI_Hash=2"]
    command += ["--engine", f"option.Rating={stronger}", "--opponent", f"option.Rating={weaker}"]
    result = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    score, lead = float(result["score"]), result["elo"]["estimate"]
    tally = f"+{result['wins']} ={result['draws']} -{result['losses']}"
    print(f"{stronger} against {weaker}: {tally}, {score:.1%}", flush=True)
    if lead is None:
        raise SystemExit("one side won every game: put a row between these two")
    return score, float(lead)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--check", type=int, nargs="+", metavar="RATING")
    parser.add_argument("--grades", type=int, nargs=2, default=[100, 1000], metavar=("LOW", "HIGH"))
    parser.add_argument("--games", type=int, default=200, help="for each pair")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--concurrency", type=int, default=1)
    parser.add_argument("--gunbai", default=str(ROOT / "target/release/gunbai"))
    args = parser.parse_args()
    if args.check:
        for rating in args.check:
            play(args, rating, rating + GAP)
        return
    rows = [row for row in steps(args.game) if args.grades[0] <= row[0] <= args.grades[1]]
    measured = float(rows[0][1])
    for (_, weaker), (grade, stronger) in pairwise(rows):
        measured += play(args, weaker, stronger)[1]
        print(f"grade {grade}: {measured:.0f}", flush=True)


if __name__ == "__main__":
    main()
