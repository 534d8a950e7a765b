#!/usr/bin/env bash
# Builds the static site, lints what only it compiles, and holds it to its size.
set -euo pipefail

target=wasm32-unknown-unknown
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$PWD/target}"

# Where Rust lacks the target, conda-forge has a whole toolchain with it.
if [[ ! -d "$(rustc --print target-libdir --target $target)" ]]; then
    if ! command -v micromamba > /dev/null; then
        echo "error: Rust lacks the target: run \`rustup target add $target\`, or install micromamba" >&2
        exit 1
    fi
    toolchain=$CARGO_TARGET_DIR/wasm-toolchain
    [[ -x $toolchain/bin/rustc ]] ||
        micromamba create --yes --quiet --prefix "$toolchain" --channel conda-forge rust=1.94.0 rust-std-$target=1.94.0
    PATH=$toolchain/bin:$PATH
fi

cargo xtask site
cargo fmt --manifest-path xtask/Cargo.toml --check
cargo clippy --quiet --locked --manifest-path xtask/Cargo.toml -- -D warnings
# The site's own profile and flags, so that SQLite is not compiled again.
CARGO_ENCODED_RUSTFLAGS=-Ctarget-feature=+simd128 \
    cargo clippy --quiet --locked --package gunbai-web --profile web --target $target -- -D warnings
npm run --silent typecheck:site

bytes=$(tar -cz -C "$CARGO_TARGET_DIR" site | wc -c)
if ((bytes > 8000000)); then
    echo "error: the site is $bytes bytes gzipped, which is over 8 MB" >&2
    exit 1
fi
