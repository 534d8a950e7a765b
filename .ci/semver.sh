#!/usr/bin/env bash
# A program written against the released `gunbai` crate must still compile, whatever the version number says.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

released=daf68df

# A folder of its own, so that this can run beside other builds.
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$PWD/target}/semver"
export PATH="$PATH:$CARGO_TARGET_DIR/bin"

# Unoptimised, it compiles several times sooner, and still checks in a second.
command -v cargo-semver-checks > /dev/null ||
    CARGO_PROFILE_DEV_DEBUG=false cargo install --quiet --debug --locked --root "$CARGO_TARGET_DIR" \
        --config 'profile.dev.package."*".opt-level=0' cargo-semver-checks@0.51.0

# The feature `cli` adds only the programs.
cargo semver-checks --package gunbai --baseline-rev "$released" --release-type minor --only-explicit-features
