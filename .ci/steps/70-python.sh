#!/usr/bin/env bash
# The wheel in a clean environment, its tests, and the linters of all Python in the project.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

pip install --quiet mypy pytest ruff
ruff check .
ruff format --check python benchmarks/python xtask

# What `pip install .` builds, but in the profile that compiles fastest.
pip wheel --quiet --no-deps --wheel-dir "$scratch" --config-settings "maturin.build-args=--locked --profile dev" .
wheel=$(echo "$scratch"/gunbai-*.whl)
python -m zipfile --list "$wheel" | grep LICENSE-MIT > /dev/null

python -m venv --without-pip "$scratch/clean"
pip --python "$scratch/clean" install --quiet --no-compile "$wheel"
(cd "$scratch" && clean/bin/python -) <<'PYTHON'
import gunbai

for variant in ("shogi", "chess-battle"):
    board = gunbai.Board(variant=variant)
    board.push(gunbai.Engine().search(board, depth=2).move)
    print(f"the wheel plays {board.peek()} in {variant}")
PYTHON

pip uninstall --quiet --yes gunbai 2> /dev/null
pip install --quiet --no-compile "${wheel}[ray]"
mypy
(cd "$scratch" && python -m mypy.stubtest --concise gunbai._native)
pytest --quiet
