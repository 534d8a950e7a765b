"""Measures Gunbai's shogi search over USI, beside Fairy-Stockfish in the same run.

cargo build --release
python3 benchmarks/search/search.py
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

# An opening, two middle games and an ending, none with a quick mate to cut the search short.
POSITIONS = [
    "startpos",
    "startpos moves 7g7f 3c3d 2g2f 4c4d 3i4h 8b4b 5i6h 5a6b 6h7h 6b7b 4i5h 7b8b 5g5f 7a7b 9g9f 9c9d",
    "sfen ln1g3nl/1r1s1kg2/p2ppp1pp/2p2sp2/1p5P1/2P1P4/PPSP1PP1P/2G2S1R1/LN1K1G1NL b Bb 27",
    "sfen l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1",
]
HASH_MB = 256
STARTS = 200


class Engine:
    """A USI engine in its own process."""

    def __init__(self, program: str, options: dict[str, object]) -> None:
        self.process = subprocess.Popen(
            [program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
        )
        self.ask("usi", "usiok")
        for name, value in options.items():
            self.send(f"setoption name {name} value {value}")

    def send(self, command: str) -> None:
        print(command, file=self.process.stdin, flush=True)

    def ask(self, command: str, last: str) -> list[list[str]]:
        """Sends a command, and gives the words of each line up to the one that starts with `last`."""
        self.send(command)
        lines = []
        for line in self.process.stdout or []:
            lines.append(line.split())
            if line.startswith(last):
                return lines
        sys.exit(f"{self.process.args!r} ended before {last}")

    def search(self, position: str, milliseconds: int) -> tuple[int, int]:
        """Searches with an empty table, and gives the nodes and milliseconds of the last report."""
        self.send("usinewgame")
        self.ask("isready", "readyok")
        self.send(f"position {position}")
        lines = self.ask(f"go movetime {milliseconds}", "bestmove")
        words = [words for words in lines if "nodes" in words and "time" in words][-1]
        return int(words[words.index("nodes") + 1]), int(words[words.index("time") + 1])

    def quit(self) -> float:
        """Ends the engine, and gives its peak resident memory in MB."""
        self.send("quit")
        _, _, usage = os.wait4(self.process.pid, 0)
        return usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def measure_speeds(engines: list[Engine], milliseconds: int, rounds: int) -> list[float]:
    """Nodes a second over all positions. The engines take turns, so that a change of load meets them all."""
    totals = [[0, 0] for _ in engines]
    for position in POSITIONS * rounds:
        for engine, total in zip(engines, totals, strict=True):
            nodes, elapsed = engine.search(position, milliseconds)
            total[0] += nodes
            total[1] += elapsed
    return [1000 * nodes / max(elapsed, 1) for nodes, elapsed in totals]


def measure_starts(commands: list[list[str]]) -> list[float]:
    """The median milliseconds that each command takes from start to exit."""
    samples: list[list[float]] = [[] for _ in commands]
    for _ in range(STARTS):
        for command, times in zip(commands, samples, strict=True):
            started = time.perf_counter()
            subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
            times.append(1000 * (time.perf_counter() - started))
    return [statistics.median(times) for times in samples]


def find(program: str, folders: str) -> str:
    return shutil.which(program, path=folders) or sys.exit(f"cannot find {program}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    release = Path(__file__).resolve().parents[2] / "target" / "release"
    parser.add_argument("--bin", default=str(release), help="the folder of gunbai and gunbai-usi")
    parser.add_argument("--peer", default="fairy-stockfish", help="the path of Fairy-Stockfish")
    parser.add_argument("--movetime", type=int, default=2000, help="milliseconds for each search")
    parser.add_argument("--rounds", type=int, default=2, help="searches of each position")
    parser.add_argument("--eval", default="built-in", help="our EvalFile: built-in, hand-made or a path")
    args = parser.parse_args()
    gunbai, ours = find("gunbai", args.bin), find("gunbai-usi", args.bin)
    peer = find(args.peer, os.pathsep.join([*os.get_exec_path(), "/usr/games"]))

    engines = [Engine(peer, {"UCI_Variant": "shogi", "Hash": HASH_MB, "Threads": 1})]
    engines += [Engine(ours, {"USI_Hash": HASH_MB, "Threads": n, "EvalFile": args.eval}) for n in (1, 2)]
    theirs, one, two = measure_speeds(engines, args.movetime, args.rounds)
    memory = max([engine.quit() for engine in engines][1:])
    version, moves = measure_starts([[gunbai, "--version"], [gunbai, "moves"]])

    print(f"Fairy-Stockfish, one thread  {theirs:12,.0f} nodes/s")
    print(f"Gunbai, one thread           {one:12,.0f} nodes/s  {one / theirs:.2f} times Fairy-Stockfish")
    print(f"Gunbai, two threads          {two:12,.0f} nodes/s  {two / one:.2f} times one thread")
    print(f"Gunbai, peak memory          {memory:12.0f} MB       USI_Hash {HASH_MB} + {memory - HASH_MB:.0f}")
    print(f"gunbai --version             {version:12.2f} ms")
    print(f"gunbai moves                 {moves:12.2f} ms       {moves / version:.2f} times --version")


if __name__ == "__main__":
    main()
