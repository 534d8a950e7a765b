"""Times the perft of defined games beside Fairy-Stockfish's, on one thread, start-up set aside.

python benchmarks/variants/perft.py target/release/gunbai fairy-stockfish
"""

import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = 3


def timed(arguments: list[str], script: str = "") -> tuple[float, int]:
    """The best time of several runs, and the last number that the program prints."""
    best = float("inf")
    for _ in range(RUNS):
        started = time.perf_counter()
        output = subprocess.run(arguments, input=script, check=True, capture_output=True, text=True).stdout
        best = min(best, time.perf_counter() - started)
    return best, int(re.findall(r"\d+", output)[-1])


def gunbai(variant: str, depth: int) -> tuple[float, int]:
    return timed([sys.argv[1], "perft", str(depth), "--variant", variant])


def fairy(variant: str, depth: int) -> tuple[float, int]:
    script = f"uci\nsetoption name UCI_Variant value {variant}\nposition startpos\ngo perft {depth}\nquit\n"
    return timed([sys.argv[2]], script)


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        shogi = Path(folder, "defined-shogi.toml")
        shogi.write_text('extends = "shogi"\n')
        for name, variant, depth in [("minishogi", "minishogi", 7), ("shogi", str(shogi), 5)]:
            speeds = []
            for program, argument in [(gunbai, variant), (fairy, name)]:
                seconds, nodes = program(argument, depth)
                speeds.append(nodes / (seconds - program(argument, 1)[0]) / 1e6)
                print(
                    f"{name} to depth {depth}, {program.__name__}: {nodes} nodes, {speeds[-1]:.1f} million a second"
                )
            print(f"{name}: {speeds[0] / speeds[1]:.1f} times as fast")


if __name__ == "__main__":
    main()
