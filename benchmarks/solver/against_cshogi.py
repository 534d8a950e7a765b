"""Times the first proof of each 11-ply problem in a table, by Gunbai and by cshogi's DfPn.

    cargo build --release -p gunbai-solver --example table
    pip install cshogi
    python benchmarks/solver/against_cshogi.py short.tsv

The table has the columns position, length and name. The two take turns, and each problem counts
with its best time. Neither time includes reading the position or starting a process.
"""

import argparse
import statistics
import subprocess
import time
from pathlib import Path

import cshogi

TABLE = Path(__file__).parents[2] / "target/release/examples/table"
MATE_IN_ONE = "4k4/9/4P4/9/9/9/9/9/4K4 b G 1"


def time_gunbai(program: Path, rows: list[str]) -> list[float]:
    run = subprocess.run(
        [program, "first", "60", "1024"], input="\n".join(rows), capture_output=True, text=True, check=True
    )
    results = [line.split("\t") for line in run.stdout.splitlines()[1:]]
    if not all(result[2].isdigit() for result in results):
        raise SystemExit("Gunbai missed a mate")
    return [float(result[-1]) for result in results]


def time_cshogi(solver: cshogi.DfPn, positions: list[str]) -> list[float]:
    times = []
    for position in positions:
        board = cshogi.Board(position)
        started = time.perf_counter()
        found = solver.search(board)
        times.append(time.perf_counter() - started)
        if not found:
            raise SystemExit(f"cshogi missed the mate in {position}")
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("table", type=Path)
    parser.add_argument("--length", default="11")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--program", type=Path, default=TABLE)
    arguments = parser.parse_args()
    lines = arguments.table.read_text(encoding="utf-8").splitlines()
    rows = [line for line in lines if line.split("\t")[1:2] == [arguments.length]]
    positions = [row.split("\t")[0] for row in rows]

    solver = cshogi.DfPn()
    solver.set_max_search_node(10_000_000)
    rounds = [
        (time_gunbai(arguments.program, rows), time_cshogi(solver, positions))
        for _ in range(arguments.rounds)
    ]
    ours, theirs = ([min(times) for times in zip(*side, strict=True)] for side in zip(*rounds, strict=True))

    print(f"{len(rows)} problems\tGunbai\tcshogi\tratio")
    for name, measure in (("total", sum), ("median", statistics.median), ("slowest", max)):
        one, other = measure(ours), measure(theirs)
        print(f"{name}\t{one * 1000:.2f} ms\t{other * 1000:.2f} ms\t{one / other:.2f}")
    fixed_cost = min(time_cshogi(solver, [MATE_IN_ONE] * 20))
    print(f"cshogi needs {fixed_cost * 1000:.2f} ms for a mate in one")


if __name__ == "__main__":
    main()
