# Builds the netfmt program for each platform. A tag v1.2.3 makes a draft release of the archives;
# a run by hand only builds them.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 40
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: target/${{ matrix.target }}/release/netfmt${{ contains(matrix.target, 'windows') && '.exe' || '' }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Install a C compiler for musl
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -q
          sudo apt-get install -qy musl-tools
          echo "CC_${TARGET//-/_}=musl-gcc" >> "$GITHUB_ENV"
      - name: Build
        run: |
          rustup toolchain install 1.95 --profile minimal --no-self-update --target "$TARGET"
          cargo +1.95 build --locked --release -p netfmt-cli --target "$TARGET"
      - name: Compare the tag with the program's version
        if: github.ref_type == 'tag'
        run: test "$("$PROGRAM" --version)" = "netfmt ${GITHUB_REF_NAME#v}"
      - name: See that it reads the sources as the records have them, from the folder and from git
        run: |
          "$PROGRAM" check
          "$PROGRAM" diff HEAD
      - name: Pack
        run: |
          name=netfmt-$TARGET
          mkdir "$name" dist
          cp -R "$PROGRAM" README.md LICENSE-APACHE LICENSE-MIT docs "$name"
          case $TARGET in
            *windows*) 7z a "dist/$name.zip" "$name" ;;
            *) tar czf "dist/$name.tar.gz" "$name" ;;
          esac
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum netfmt-* > SHA256SUMS
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes netfmt-* SHA256SUMS
