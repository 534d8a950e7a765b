#!/usr/bin/env bash
# Lints the Rust that a workspace build leaves out: the Python module, the solver's fit, the fuzz targets and the benchmarks.
set -euo pipefail

export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$PWD/target}"

cargo clippy --quiet --locked -p gunbai-python --features module -- -D warnings
cargo clippy --quiet --locked -p gunbai-solver --features fitting --example fit -- -D warnings
for manifest in fuzz/Cargo.toml benchmarks/*/Cargo.toml; do
    cargo fmt --manifest-path "$manifest" --check
    cargo clippy --quiet --manifest-path "$manifest" --all-targets -- -D warnings
done
