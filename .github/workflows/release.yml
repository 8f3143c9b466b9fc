name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash # with pipefail

jobs:
  checks:
    uses: ./.github/workflows/checks.yml

  release:
    needs: checks
    runs-on: ubuntu-24.04-arm # runs the card's programs with no emulator
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: make release TAG="$GITHUB_REF_NAME" REPOSITORY="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file dist/release-notes.md dist/release/*
        env:
          GH_TOKEN: ${{ github.token }}

  clarity:
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: make --silent bench-clarity ARGS="natural-en natural-da natural-nb" | tee clarity.txt
        env:
          PIP_NO_CACHE_DIR: "1" # PyTorch would otherwise be on the small disk twice
      - run: gh release upload "$GITHUB_REF_NAME" --clobber clarity.txt
        env:
          GH_TOKEN: ${{ github.token }}
