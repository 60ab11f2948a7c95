name: tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.15"
          cache: pip
          cache-dependency-path: pyproject.toml
      - run: python -m pip install --editable ".[dev]"
      - run: ruff check
      - run: ruff format --check
      - run: lint-imports
      - run: mypy spacy_lexboot scripts

  lowest-versions:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.15"
      - run: python .ci/lowest_versions.py

  tests:
    name: ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    steps:
      - name: Keep the line ends of the sample files
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.15"
          cache: pip
          cache-dependency-path: pyproject.toml
      - run: python -m pip install --editable ".[test]"
      - run: python -m spacy download en_core_web_sm
      - name: All tests
        if: runner.os != 'Windows'
        run: python -m pytest -ra --durations=10
      # The slow tests include the docs' examples, which need a POSIX shell.
      - name: Quick tests
        if: runner.os == 'Windows'
        run: python -m pytest -ra -m "not slow"
