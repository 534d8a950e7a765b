"""Random playouts from Python, with gunbai and with cshogi in turn.

Each ply lists the legal moves, picks one and pushes it. Run it with both modules installed:
`python benchmarks/python/playouts.py`.
"""

import argparse
import random
import time
from collections.abc import Callable
from typing import Any

import cshogi

import gunbai

LONGEST_GAME = 256


def plies_a_second(new_board: Callable[[], Any], games: int) -> float:
    choose, plies = random.Random(1).choice, 0
    started = time.process_time()
    for _ in range(games):
        board = new_board()
        for _ in range(LONGEST_GAME):
            moves = list(board.legal_moves)
            if not moves:
                break
            board.push(choose(moves))
            plies += 1
    return plies / (time.process_time() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    best = {"gunbai": 0.0, "cshogi": 0.0}
    for _ in range(arguments.rounds):
        for name, new_board in (("gunbai", gunbai.Board), ("cshogi", cshogi.Board)):
            best[name] = max(best[name], plies_a_second(new_board, arguments.games))
    for name, speed in best.items():
        print(f"{name}: {speed:,.0f} plies a second")
    print(f"gunbai over cshogi: {best['gunbai'] / best['cshogi']:.2f}")


if __name__ == "__main__":
    main()
