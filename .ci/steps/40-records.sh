#!/usr/bin/env bash
# Other programs must read what we write: tsshogi, Kifu for JS and cshogi.
set -euo pipefail

node benchmarks/records/cross-check.mjs "$GUNBAI_BIN/gunbai" "$GUNBAI_DATA/records"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Outside the project's own environments, which hold nothing under the GPL.
pip install --quiet --only-binary :all: --target "$scratch/python" cshogi==1.1.0
npm install --silent --no-audit --no-fund --prefix "$scratch/node" json-kifu-format@5.5.0
PYTHONPATH="$scratch/python" NODE_PATH="$scratch/node/node_modules" \
    python benchmarks/records/other_readers.py "$GUNBAI_BIN/gunbai" "$GUNBAI_DATA/records"
