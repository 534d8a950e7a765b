"""Times the reading of KIF and CSA beside cshogi, on one thread.

Usage: python benchmarks/records/compare.py FOLDER

It uses the folder's files that cshogi reads to the main line in the folder's expected.jsonl.
Both sides start from bytes in memory, and each reports its quickest pass over all the files.
"""

import contextlib
import json
import multiprocessing
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import cshogi
import cshogi.CSA
import cshogi.KIF

MEASURING_SECONDS = 1.0
ROUNDS = 3

Reader = Callable[[str], list[int]]


def read_kif(text: str) -> list[int]:
    return list(cshogi.KIF.Parser.parse_str(text).moves)


def read_csa(text: str) -> list[int]:
    return list(cshogi.CSA.Parser.parse_str(text)[0].moves)


def encoding_of(data: bytes) -> str:
    """cshogi must be told the encoding, and is not charged for finding it."""
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp932"
    return "utf-8-sig"


def exit_if_wrong(read: Reader, path: Path, expected: list[str]) -> None:
    data = path.read_bytes()
    with contextlib.suppress(Exception):
        sys.exit([cshogi.move_to_usi(move) for move in read(data.decode(encoding_of(data)))] != expected)
    sys.exit(1)


def agrees(read: Reader, path: Path, expected: list[str]) -> bool:
    """Tries cshogi in a process of its own, since some files crash it."""
    trial = multiprocessing.Process(target=exit_if_wrong, args=(read, path, expected))
    trial.start()
    trial.join()
    return trial.exitcode == 0


def time_cshogi(read: Reader, paths: list[Path]) -> float:
    files = [(data, encoding_of(data)) for data in map(Path.read_bytes, paths)]
    passes: list[float] = []
    while sum(passes) < MEASURING_SECONDS:
        started = time.perf_counter()
        for data, encoding in files:
            read(data.decode(encoding))
        passes.append(time.perf_counter() - started)
    return min(passes)


def time_gunbai(paths: list[Path]) -> float:
    command = ["cargo", "bench", "--quiet", "-p", "gunbai-record", "--bench", "read", "--", *map(str, paths)]
    return float(subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout)


def main(folder: Path) -> None:
    rows = [json.loads(line) for line in (folder / "expected.jsonl").read_text(encoding="utf-8").splitlines()]
    print("format  files  moves  cshogi ms  gunbai ms  ratio")
    for name, extensions, read in [("KIF", (".kif", ".kifu"), read_kif), ("CSA", (".csa",), read_csa)]:
        used = [row for row in rows if row["file"].endswith(extensions)]
        used = [row for row in used if agrees(read, folder / row["file"], row["moves"])]
        paths = [folder / row["file"] for row in used]
        rounds = [(time_cshogi(read, paths), time_gunbai(paths)) for _ in range(ROUNDS)]
        theirs, ours = (min(times) for times in zip(*rounds, strict=True))
        moves = sum(len(row["moves"]) for row in used)
        print(
            f"{name:6}  {len(used):5}  {moves:5}  {theirs * 1e3:9.2f}  {ours * 1e3:9.2f}  {theirs / ours:5.1f}"
        )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve())
