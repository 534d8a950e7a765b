#!/usr/bin/env bash
# Another program, tsshogi, must read every reference record as we write it.
set -euo pipefail

node benchmarks/records/cross-check.mjs "$GUNBAI_BIN/gunbai" "$GUNBAI_DATA/records"
