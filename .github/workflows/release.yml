# On a tag: tests on three systems, and everything that a release offers, as the run's artifacts.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo test --locked --workspace

  archives:
    needs: test
    strategy:
      matrix:
        include:
          # A program needs the glibc that it was built with, so this is an old Ubuntu.
          - os: ubuntu-22.04
            targets: x86_64-pc-windows-gnu x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu
          - os: macos-latest
            targets: aarch64-apple-darwin x86_64-apple-darwin
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y gcc-aarch64-linux-gnu gcc-mingw-w64-x86-64-win32
      - run: rustup update stable && rustup target add ${{ matrix.targets }}
      - run: cargo install --locked --features cli cargo-about
      - run: cargo xtask release ${{ matrix.targets }}
      - uses: actions/upload-artifact@v4
        with:
          name: archives-${{ runner.os }}
          path: target/dist/gunbai-*

  checksums:
    needs: archives
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: archives-*
          merge-multiple: true
      - run: sha256sum gunbai-* > SHA256SUMS
      - uses: actions/upload-artifact@v4
        with:
          name: checksums
          path: SHA256SUMS

  wheels:
    needs: test
    strategy:
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist
          manylinux: auto
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: dist/*.whl

  site:
    needs: test
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: sudo apt-get update && sudo apt-get install -y clang llvm
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: cargo xtask site
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: target/site
