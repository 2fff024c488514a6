# Builds the wheels and binaries of a version tag, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.100.1

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    env:
      PACKAGE: namesakes-${{ github.ref_name }}-${{ matrix.target }}
    steps:
      # The program embeds text files, which must have the same bytes on every platform.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal

      - name: Build the binary
        run: |
          cargo install --locked --path crates/runner --root "$RUNNER_TEMP/installed"
          mkdir dist "$PACKAGE"
          cp "$RUNNER_TEMP"/installed/bin/* README.md LICENSE-* NOTICE.md licenses/THIRD-PARTY.txt "$PACKAGE"
          test "$("$PACKAGE/namesakes" --version)" = "namesakes ${GITHUB_REF_NAME#v}"
          format=$([ "$RUNNER_OS" = Windows ] && echo zip || echo gztar)
          python -c 'import shutil, sys; shutil.make_archive(*sys.argv[1:])' "dist/$PACKAGE" "$format" . "$PACKAGE"

      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          maturin-version: v1.17.3
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --out dist

      - name: Check that the binary and the wheel agree
        run: |
          python -m pip install dist/*-abi3-*.whl
          cd "$PACKAGE"
          ./namesakes corpus export sample >sample.csv
          ./namesakes cluster sample.csv --format csv >people.csv
          python -m namesakes cluster sample.csv --format csv | diff - people.csv

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist/
          if-no-files-found: error

  release:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: |
          sha256sum namesakes-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "$GITHUB_REF_NAME" \
            --notes "CHANGELOG.md lists the changes and the upgrade steps." namesakes-* SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
