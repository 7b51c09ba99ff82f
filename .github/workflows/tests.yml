name: Tests

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "0 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  everything:
    name: Every check, on Linux
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - run: python run.py test

  # The whole suite needs PostgreSQL and a POSIX shell. These tests need neither.
  laptops:
    name: Python ${{ matrix.python }} on ${{ matrix.system }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.15"]
    defaults:
      run:
        shell: bash
    env:
      PYTHON: ${{ matrix.system == 'windows-latest' && '.venv/Scripts/python' || '.venv/bin/python' }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - name: Set up as a user does, and check the computer
        run: python run.py doctor --students 5
      - name: Add the tests' tools
        run: |
          python -c "import run; run.set_up('[dev]')"
          "$PYTHON" -m playwright install --with-deps chromium
      - name: Play, playtest, publish, and teach a lesson
        run: >-
          "$PYTHON" -m pytest -q -n 2
          tests/core tests/scene tests/games/test_conformance.py
          tests/games/warm_up_dj tests/manual tests/player/test_in_browser.py
          tests/widgets/classes/test_class_in_browser.py

  wide:
    name: Other Pythons, Firefox, JupyterHub and a network
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    container:
      image: python:3.11-bookworm
      options: --privileged # One test makes a network namespace.
    timeout-minutes: 150
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: python run.py test-wide
