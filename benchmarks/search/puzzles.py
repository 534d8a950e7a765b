"""Counts how often another USI engine plays the first move of our shogi puzzles that are not mates.

cargo build --release
python3 benchmarks/search/puzzles.py path/to/engine Threads=1 BookFile=no_book
"""

import argparse
import csv
import random
import subprocess

from search import Engine


def first_move(engine: Engine, position: str, nodes: int) -> str:
    engine.send("usinewgame")
    engine.ask("isready", "readyok")
    engine.send(f"position sfen {position}")
    return engine.ask(f"go nodes {nodes}", "bestmove")[-1][1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("engine")
    parser.add_argument("options", nargs="*", metavar="NAME=VALUE")
    parser.add_argument("--gunbai", default="target/release/gunbai")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--nodes", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    table = subprocess.check_output([args.gunbai, "puzzles", "--shipped", "--theme", "all"], text=True)
    rows = csv.DictReader(table.splitlines(), delimiter="\t")
    puzzles = [row for row in rows if "mate" not in row["themes"].split(",")]
    engine = Engine(args.engine, dict(option.split("=", 1) for option in args.options))
    agreed = 0
    for puzzle in random.Random(args.seed).sample(puzzles, args.count):
        ours, theirs = puzzle["solution"].split()[0], first_move(engine, puzzle["position"], args.nodes)
        agreed += ours == theirs
        if ours != theirs:
            print(f"{puzzle['name']} ({puzzle['themes']}): {ours}, but it plays {theirs}")
    engine.quit()
    print(f"{agreed} of {args.count} agree, from {len(puzzles)} puzzles")


if __name__ == "__main__":
    main()
