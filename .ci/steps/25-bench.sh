#!/usr/bin/env bash
# The bench's node count changes with any change to the search, so one that was not meant shows here.
set -euo pipefail

while read -r variant committed; do
    counted=$("$GUNBAI_BIN/gunbai" bench --variant "$variant" | awk '$1 == "nodes:" { print $2 }')
    if [[ $counted != "$committed" ]]; then
        echo "error: the bench of $variant counts $counted nodes, not $committed; if that is meant, change .ci/bench.tsv" >&2
        exit 1
    fi
done < .ci/bench.tsv
