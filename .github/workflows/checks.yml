name: Checks

on:
  push:
    branches: ["**"]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        # Each Python runs on the Debian whose Raspberry Pi OS has it.
        python: [3.11-bookworm, 3.13-trixie]
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    container:
      image: python:${{ matrix.python }}
      options: --init --shm-size=2g # for the tests' child processes, and for Chromium
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # one of the clean installs clones the checkout
          persist-credentials: false
      - name: Let the container's root use a checkout that the runner owns
        run: git config --global --add safe.directory '*'
      - run: .ci/run

  workflows:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: docker://rhysd/actionlint:1.7.12
