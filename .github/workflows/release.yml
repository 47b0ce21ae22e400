name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  DENO_VERSION: 2.9.6

defaults:
  run:
    shell: bash

jobs:
  check:
    uses: ./.github/workflows/ci.yml

  compile:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-latest, platform: linux-x64, suffix: "" }
          - { runner: ubuntu-24.04-arm, platform: linux-arm64, suffix: "" }
          - { runner: macos-latest, platform: macos-arm64, suffix: "" }
          - { runner: macos-15-intel, platform: macos-x64, suffix: "" }
          - { runner: windows-latest, platform: windows-x64, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    env:
      BUILT: dist/graphcheck${{ matrix.suffix }}
      ASSET: graphcheck-${{ matrix.platform }}${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: ${{ env.DENO_VERSION }}
      - run: deno task build --compiled
      - name: The tag names this version
        run: test "$("$BUILT" --version)" = "graphcheck ${GITHUB_REF_NAME#v}"
      - name: Smoke-test the executable
        run: deno test -A tests/install/smoke_test.ts
        env:
          GRAPHCHECK_TEST_EXECUTABLE: ${{ github.workspace }}/${{ env.BUILT }}
      - run: mv "$BUILT" "$ASSET"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.ASSET }}
          path: ${{ env.ASSET }}

  executables:
    needs: [check, compile]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Write checksums
        run: sha256sum graphcheck-* > SHA256SUMS
        working-directory: dist
      - name: Publish the executables
        run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}

  # A job of its own, so that it can fail and be run again without touching the executables.
  jsr:
    needs: executables
    runs-on: ubuntu-latest
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: ${{ env.DENO_VERSION }}
      - run: deno publish
