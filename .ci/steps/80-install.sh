#!/usr/bin/env bash
# Installs both programs from a local git URL and from the packages, and plays with each from another folder.
set -euo pipefail

repository=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Unoptimised builds in the checkout's target folder reuse most compiled dependencies.
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$repository/target}" CARGO_PROFILE_DEV_DEBUG=false

# Plays an engine move in both games, and checks that the variants are inside.
check_programs() {
    local programs=$1/bin variant move
    for variant in shogi chess-battle minishogi; do
        move=$(engine_move "$programs" "$variant")
        "$programs/gunbai" moves --variant "$variant" | grep -Fx -- "$move" > /dev/null
        echo "$(basename "$1") plays $move in $variant"
    done
    "$programs/gunbai" analyse --depth 2 > /dev/null
    "$programs/gunbai" completions bash | grep gunbai > /dev/null
}

engine_move() {
    printf 'usi\nsetoption name USI_Variant value %s\nisready\nposition startpos\ngo depth 2\n' "$2" |
        "$1/gunbai-usi" | awk '$1 == "bestmove" { print $2 }'
}

cargo package --quiet --workspace --exclude gunbai-python --exclude gunbai-web --no-verify --allow-dirty
version=$(cargo pkgid gunbai | sed 's/.*[#@]//')

cd "$scratch"
patches=()
unoptimised=()
for manifest in "$repository"/crates/*/Cargo.toml; do
    name=$(basename "$(dirname "$manifest")")
    [[ $name != gunbai-python && $name != gunbai-web ]] || continue
    tar -xzf "$CARGO_TARGET_DIR/package/$name-$version.crate"
    cmp "$name-$version/LICENSE-MIT" "$repository/LICENSE-MIT"
    cmp "$name-$version/LICENSE-APACHE" "$repository/LICENSE-APACHE"
    # Until the packages are in a registry, each finds the others through a patch.
    [[ $name == gunbai ]] || patches+=(--config "patch.crates-io.$name.path='$scratch/$name-$version'")
    unoptimised+=(--config "profile.dev.package.$name.opt-level=0")
done

cargo install --quiet --debug --locked --root from-git "${unoptimised[@]}" --git "file://$repository" gunbai
check_programs "$scratch/from-git"

# The package's lock file looks for the others in the registry. This changes only those entries.
cargo update --quiet --workspace "${patches[@]}" --manifest-path "gunbai-$version/Cargo.toml"
cargo install --quiet --debug --locked --root from-packages "${patches[@]}" --path "gunbai-$version"
check_programs "$scratch/from-packages"
