#!/usr/bin/env bash
# The library builds without the two programs, and then depends on no trainer and no server.
set -euo pipefail

dependencies=$(cargo tree --locked --package gunbai --no-default-features --edges no-dev --prefix none)
if grep -E '^(gunbai-(app|arena|server|train|web)|axum|clap|rusqlite|tokio) ' <<< "$dependencies"; then
    echo "error: the library alone must not depend on these" >&2
    exit 1
fi
cargo check --quiet --locked --package gunbai --no-default-features
