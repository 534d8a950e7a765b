"""Unpacks each archive of `cargo xtask release`, and uses its programs as a player would.

    python3 xtask/archive/try_archives.py [FOLDER]

It runs on Linux: the programs for Windows under Wine, and those for another processor under qemu.
"""

import argparse
import hashlib
import json
import os
import platform
import pty
import re
import select
import shutil
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

HERE = Path(__file__).resolve().parent
REPOSITORY = HERE.parents[1]
PATIENCE_S = 300
GAME = "startpos moves 7g7f 3c3d 8h2b+"
TEXTS = ["LICENSE-APACHE.txt", "LICENSE-MIT.txt", "NOTICES.txt", "README.txt"]
# What every installation of the system has.
LINUX_LIBRARIES = r"(libc|libm|libgcc_s|ld-linux-[\w-]+)\.so\.\d"
WINDOWS_LIBRARIES = (
    r"(advapi32|api-ms-win-core-[\w-]+|bcrypt|bcryptprimitives|combase|iphlpapi|kernel32|msvcrt|ntdll|ole32"
    r"|shell32|user32|userenv|ws2_32)\.dll"
)


def expect(holds: object, fault: object) -> None:
    if not holds:
        raise SystemExit(f"failed: {fault}")


def wait_until(holds: Callable[[], object], fault: str) -> None:
    deadline = time.monotonic() + PATIENCE_S
    while not holds():
        expect(time.monotonic() < deadline, fault)
        time.sleep(0.1)


class Download:
    """An archive that is unpacked in `scratch`, with the means to run its programs."""

    def __init__(self, archive: Path, scratch: Path) -> None:
        self.home = scratch / "将棋 のフォルダ"
        shutil.unpack_archive(archive, self.home)
        (self.folder,) = self.home.iterdir()
        self.is_windows = "-windows-" in archive.name
        self.ending = ".exe" if self.is_windows else ""
        self.processor = "aarch64" if "aarch64" in archive.name else "x86_64"
        # In place of a browser, a script notes the addresses that it is given.
        self.opened = scratch / "opened"
        self.opened.touch()
        browser = scratch / "xdg-open"
        browser.write_text(f'#!/bin/sh\necho "$1" >> "{self.opened}"\n')
        browser.chmod(0o755)
        self.environment = os.environ | {
            "PATH": f"{scratch}:{os.environ['PATH']}",
            "GUNBAI_HOME": "棋譜 の保存先",
            "LC_ALL": "C.UTF-8",
        }
        self.runner: list[str] = []
        if self.is_windows:
            self.runner = ["wine"]
            self.set_up_wine(scratch / "wine")
        elif self.processor != platform.machine():
            self.runner = [f"qemu-{self.processor}", "-L", f"/usr/{self.processor}-linux-gnu"]

    def set_up_wine(self, prefix: Path) -> None:
        # Without these overrides Wine would offer to download its browser and .NET, and make menu entries.
        overrides = "mscoree,mshtml,winemenubuilder.exe="
        self.environment |= {"WINEPREFIX": str(prefix), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": overrides}
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run(["wineboot", "--init"], env=self.environment, check=True, **quiet)
        library = prefix / "drive_c/windows/system32/bcryptprimitives.dll"
        if not library.exists():
            source = HERE / "bcryptprimitives.c"
            subprocess.run(["x86_64-w64-mingw32-gcc", "-shared", "-o", library, source], check=True)

    def close(self) -> None:
        if self.is_windows:
            subprocess.run(["wineserver", "--kill"], env=self.environment, check=False)
            subprocess.run(["wineserver", "--wait"], env=self.environment, check=False)

    def programs(self) -> list[Path]:
        return [self.folder / f"{name}{self.ending}" for name in ("gunbai", "gunbai-usi")]

    @contextmanager
    def start(self, program: str, *arguments: str, **streams: int) -> Iterator[subprocess.Popen[str]]:
        """Kills the process at the end, if it still runs."""
        command = [*self.runner, str(self.folder / f"{program}{self.ending}"), *arguments]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
        process = subprocess.Popen(command, cwd=self.home, env=self.environment, encoding="utf-8", **pipes)
        try:
            yield process
        finally:
            process.kill()
            process.wait()

    def run(self, program: str, *arguments: str, text: str = "", code: int = 0) -> str:
        with self.start(program, *arguments) as process:
            printed, complaint = process.communicate(text, PATIENCE_S)
        expect(process.returncode == code, f"{program} {arguments}: exit {process.returncode}: {complaint}")
        return printed


def holds_its_files(download: Download) -> str:
    names = sorted(path.name for path in download.folder.iterdir())
    expect(names == sorted(TEXTS + [program.name for program in download.programs()]), names)
    expect("rusqlite" in (download.folder / "NOTICES.txt").read_text("utf-8"), "the notices lack a library")
    return ", ".join(names)


def needs_only_the_system(download: Download) -> str:
    system = "w64-mingw32" if download.is_windows else "linux-gnu"
    command = [f"{download.processor}-{system}-objdump", "-p", *download.programs()]
    headers = subprocess.check_output(command, text=True)
    needed = sorted({name.lower() for name in re.findall(r"(?:NEEDED|DLL Name:) +(\S+)", headers)})
    known = WINDOWS_LIBRARIES if download.is_windows else LINUX_LIBRARIES
    expect(needed and all(re.fullmatch(known, name) for name in needed), needed)
    glibc = max(map(int, re.findall(r"0x00 \d+ GLIBC_2\.(\d+)", headers)), default=None)
    return " ".join(needed) + (f"; glibc 2.{glibc}" if glibc else "")


def counts_the_committed_nodes(download: Download) -> str:
    for row in (REPOSITORY / ".ci/bench.tsv").read_text().splitlines():
        variant, nodes = row.split("\t")
        printed = download.run("gunbai", "bench", "--variant", variant)
        report = dict(line.split(": ") for line in printed.splitlines())
        expect(report["nodes"] == nodes, printed)
    expect(download.processor != "aarch64" or report["evaluation"].endswith("neon"), printed)
    return report["evaluation"]


def plays_over_usi(download: Download) -> str:
    position = "startpos moves"
    with download.start("gunbai-usi") as engine:
        print("usi\r\nsetoption name Threads value 2\r\nisready\r\nusinewgame\r", file=engine.stdin)
        for _ in range(6):
            print(f"position {position}\r\ngo btime 0 wtime 0 byoyomi 200\r", file=engine.stdin, flush=True)
            move = next(line for line in engine.stdout if line.startswith("bestmove")).split()[1]
            expect(move in download.run("gunbai", "moves", "--position", position).split(), move)
            position += f" {move}"
        print("quit", file=engine.stdin, flush=True)
        expect(engine.wait(PATIENCE_S) == 0, "the engine does not quit")
    return position


def converts_and_replaces(download: Download) -> str:
    source, copy = "対局 その１.usi", "変換 の結果.kif"
    for game, force in ((GAME, []), ("startpos moves 2g2f", ["--force"])):
        (download.home / source).write_text(game)
        download.run("gunbai", "convert", source, "-o", copy, *force)
        read_back = download.run("gunbai", "convert", copy, "--to", "usi")
        expect(read_back.strip().endswith(game.removeprefix("startpos")), read_back)
    expect("２六歩" in (download.home / copy).read_text("cp932"), "the record is not in Shift_JIS")
    expect(not list(download.home.glob(".gunbai-*")), "a temporary file is left")
    return copy


def fetch(address: str, body: bytes | None = None) -> bytes:
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
        address, body, PATIENCE_S
    ) as answer:
        return answer.read()


def serves_and_remembers(download: Download) -> str:
    with download.start("gunbai") as first:
        address = first.stdout.readline().strip()
        expect(b"Gunbai" in fetch(address) and fetch(f"{address}js/main.js"), "no page")
        (stored,) = json.loads(fetch(f"{address}api/games", GAME.encode()))["ids"]
        expect(download.run("gunbai").strip() == address, "a second start has another address")
        wait_until(lambda: download.opened.read_text().split() == [address] * 2, "no browser was opened")
    with download.start("gunbai") as again:
        address = again.stdout.readline().strip()
        record = fetch(f"{address}api/games/{stored}/record?format=usi").decode()
        expect("7g7f 3c3d 8h2b+" in record, record)
    return address


def leaves_an_error_on_screen(download: Download) -> str:
    """Alone on a terminal, a program under Wine is alone in its console, as after a double click."""
    download.run("gunbai", "convert", "missing.kif", "--to", "csa", code=1)
    if not download.is_windows:
        return "a terminal keeps it"
    keyboard, terminal = pty.openpty()
    screen = b""

    def is_held() -> bool:
        nonlocal screen
        while select.select([keyboard], [], [], 0)[0]:
            screen += os.read(keyboard, 4096)
        return b"Enter" in screen or process.poll() is not None

    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    with download.start("gunbai", "convert", "missing.kif", "--to", "csa", **streams) as process:
        wait_until(is_held, "the error is not shown")
        time.sleep(1)
        expect(b"missing.kif" in screen and process.poll() is None, screen)
        os.write(keyboard, b"\r")
        expect(process.wait(PATIENCE_S) == 1, "Enter does not end it")
    return "until Enter"


TRIALS = [
    holds_its_files,
    needs_only_the_system,
    counts_the_committed_nodes,
    plays_over_usi,
    converts_and_replaces,
    serves_and_remembers,
    leaves_an_error_on_screen,
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=Path, default=REPOSITORY / "target/dist")
    folder = parser.parse_args().folder
    for row in (folder / "SHA256SUMS").read_text().splitlines():
        checksum, name = row.split()
        expect(hashlib.sha256((folder / name).read_bytes()).hexdigest() == checksum, f"{name} has changed")
        if "-apple-" in name:
            print(f"{name} cannot run here")
            continue
        print(name, flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            download = Download(folder / name, Path(scratch))
            try:
                for trial in TRIALS:
                    print(f"  {trial.__name__.replace('_', ' ')}: {trial(download)}", flush=True)
            finally:
                download.close()


if __name__ == "__main__":
    main()
