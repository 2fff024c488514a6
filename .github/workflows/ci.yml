name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      # `cargo install --git` cannot fetch from a shallow clone.
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v6
        with:
          node-version: 26
      - run: rustup toolchain install 1.100.1 --profile default && rustup default 1.100.1
      - run: bash .ci/run ${{ github.ref_type == 'tag' && '--release' || '' }}
