name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          # The API check needs the released commit.
          fetch-depth: 0
      # Ready built, since compiling it takes many minutes.
      - uses: taiki-e/install-action@cargo-semver-checks
      - run: bash .ci/run

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - run: cargo test --workspace --no-fail-fast
      - run: cargo xtask verify
