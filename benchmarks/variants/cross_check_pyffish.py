"""Plays random games and compares each position's moves and result with pyffish's.

pip install pyffish
python benchmarks/variants/cross_check_pyffish.py target/release/gunbai [GAMES]
"""

import json
import random
import re
import subprocess
import sys

import pyffish

BOARDS = {"judkins": (6, 6), "gorogoro": (5, 6), "minishogi": (5, 5)}
LONGEST_GAME = 120


def gunbai(command: str, variant: str, moves: list[str]) -> str:
    line = " ".join(["startpos", "moves", *moves])
    arguments = [sys.argv[1], command, "--variant", variant, "--position", line]
    return subprocess.run(arguments, check=True, capture_output=True, text=True).stdout


def to_usi(move: str, variant: str) -> str:
    files, ranks = BOARDS[variant]

    def square(found: re.Match[str]) -> str:
        return f"{files - (ord(found[1]) - ord('a'))}{chr(ord('a') + ranks - int(found[2]))}"

    return re.sub(r"([a-z])(\d)", square, move).replace("@", "*")


def is_pawn_drop_mate(variant: str, fen: str, move: str) -> bool:
    """pyffish lists such a drop, and counts it as a loss afterwards."""
    return (
        move.startswith("P@")
        and pyffish.gives_check(variant, fen, [move])
        and not pyffish.legal_moves(variant, fen, [move])
    )


def play(variant: str, chance: random.Random) -> tuple[int, int]:
    """Returns the positions compared and the pawn-drop mates set aside."""
    fen, mates = pyffish.start_fen(variant), 0
    played: list[str] = []
    while len(played) < LONGEST_GAME:
        listed = pyffish.legal_moves(variant, fen, [])
        moves = [move for move in listed if not is_pawn_drop_mate(variant, fen, move)]
        mates += len(listed) - len(moves)
        ours = gunbai("moves", variant, played).split()
        if ours != sorted(to_usi(move, variant) for move in moves):
            sys.exit(f"{variant}: the moves differ after {' '.join(played)}")
        if not moves:
            winner = json.loads(gunbai("status", variant, played))["result"]["winner"]
            if winner != ["second", "first"][len(played) % 2]:
                sys.exit(f"{variant}: the result differs after {' '.join(played)}")
            return len(played) + 1, mates
        move = chance.choice(moves)
        fen = pyffish.get_fen(variant, fen, [move])
        played.append(to_usi(move, variant))
    return len(played), mates


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    games = int(sys.argv[2]) if len(sys.argv) > 2 else 50
    for variant in BOARDS:
        counts = [play(variant, random.Random(seed)) for seed in range(games)]
        positions, mates = (sum(column) for column in zip(*counts, strict=True))
        print(f"{variant}: {positions} positions of {games} games agree, apart from {mates} pawn-drop mates")


if __name__ == "__main__":
    main()
