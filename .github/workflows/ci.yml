name: CI

on: [push, pull_request]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: scripts/test
      - run: cargo run --locked --bin shortfuse -- ship
      - uses: actions/upload-artifact@v4
        with:
          name: bomb-massacre-${{ runner.os }}
          path: dist/*.zip

  linux:
    runs-on: ubuntu-latest
    # A game starts only where the C library is as new as the one it was built with.
    container:
      image: rust:bookworm
      # The tests break the driver through a debugger.
      options: --cap-add SYS_PTRACE
    steps:
      - uses: actions/checkout@v5
      - run: scripts/test
      - run: cargo run --locked --bin shortfuse -- ship
      - uses: actions/upload-artifact@v4
        with:
          name: bomb-massacre-Linux
          path: dist/*.zip

  web:
    runs-on: ubuntu-latest
    # Ubuntu has Chromium only as a snap.
    container: rust:bookworm
    steps:
      - uses: actions/checkout@v5
      - run: scripts/check-web
      - uses: actions/upload-artifact@v4
        with:
          name: bomb-massacre-web
          path: dist/*.zip

  lints:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && scripts/install-packages
      - run: cargo fmt --all --check
      - run: cargo clippy --locked --workspace --all-targets -- -D warnings
      - run: scripts/check-shipping
