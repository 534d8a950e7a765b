"""Times the first proof of the hard problems in a table on one thread and on several.

    cargo build --release -p gunbai-solver --example table
    python benchmarks/solver/threads.py classics.tsv

The table has the columns position, length and name. A problem counts if one thread decides it within the
limit, and it or the earlier release takes at least a second. Several threads differ from run to run, so they count with their median.
`--earlier` also times the `gunbai` program of an earlier release. No time includes starting a process.
"""

import argparse
import math
import re
import statistics
import subprocess
from pathlib import Path

TABLE = Path(__file__).parents[2] / "target/release/examples/table"


def solve(arguments: argparse.Namespace, row: str, threads: int) -> tuple[str, int, float]:
    """The verdict, the nodes and the seconds."""
    command = [arguments.program, "first", str(arguments.limit), str(arguments.memory), str(threads)]
    run = subprocess.run(command, input=row, capture_output=True, text=True, check=True)
    _, _, answer, *_, nodes, seconds = run.stdout.splitlines()[1].split("\t")
    return "mate" if answer.isdigit() else answer, int(nodes), float(seconds)


def time_earlier(arguments: argparse.Namespace, row: str) -> float:
    limits = ["--time", str(arguments.limit), "--memory", str(arguments.memory)]
    command = [arguments.earlier, "solve", "--first", "--position", row.split("\t")[0], *limits]
    summary = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return float(re.findall(r"([\d.]+) s\)", summary)[-1])


def compare(name: str, slower: list[float], faster: list[float]) -> None:
    typical = statistics.geometric_mean(
        one / max(other, 0.005) for one, other in zip(slower, faster, strict=True)
    )
    total = (
        f"{math.fsum(slower):.1f} s / {math.fsum(faster):.1f} s = {math.fsum(slower) / math.fsum(faster):.2f}"
    )
    print(f"{name}: {total}; geometric mean {typical:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("table", type=Path)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--limit", type=float, default=20, help="seconds for each run")
    parser.add_argument("--least", type=float, default=1, help="seconds that a problem must take")
    parser.add_argument("--memory", type=int, default=2048)
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--program", type=Path, default=TABLE)
    parser.add_argument("--earlier", type=Path)
    arguments = parser.parse_args()

    alone, together, earlier = [], [], []
    print("name\tverdict\tnodes\tseconds\tnodes together\tseconds together")
    for row in arguments.table.read_text(encoding="utf-8").splitlines()[1:]:
        name, (verdict, nodes, seconds) = row.split("\t")[2], solve(arguments, row, 1)
        if verdict == "unknown":
            print(f"{name}\tunknown", flush=True)
            continue
        before = max(time_earlier(arguments, row), 0.005) if arguments.earlier else 0
        if max(seconds, before) < arguments.least:
            continue
        runs = sorted(
            (solve(arguments, row, arguments.threads) for _ in range(arguments.rounds)),
            key=lambda run: run[2],
        )
        _, shared_nodes, shared_seconds = runs[len(runs) // 2]
        if any(run[0] not in (verdict, "unknown") for run in runs):
            raise SystemExit(f"the threads disagree on {name}")
        print(f"{name}\t{verdict}\t{nodes}\t{seconds:.2f}\t{shared_nodes}\t{shared_seconds:.2f}", flush=True)
        alone.append(seconds)
        together.append(shared_seconds)
        earlier.append(before)
    if not alone:
        raise SystemExit("no problem took long enough")
    compare(f"{len(alone)} problems, one thread / {arguments.threads}", alone, together)
    if arguments.earlier:
        compare("the earlier release / one thread", earlier, alone)


if __name__ == "__main__":
    main()
