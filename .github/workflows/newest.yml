# GitHub switches off a workflow that has a schedule after 60 days without activity, whatever else
# starts it. So the schedule has this file to itself.
name: Newest dependencies

on:
  schedule:
    - cron: "17 5 1 * *" # Monthly, because new releases of the dependencies can break a notebook.
  workflow_dispatch:

permissions:
  contents: read

jobs:
  newest:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    env:
      REQUIRE_BROWSER: ${{ matrix.os == 'ubuntu-latest' && '1' || '' }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install --upgrade --upgrade-strategy eager -e ".[test]"
      - run: python -m pytest -n logical
      - run: python -m pytest -n logical --exhaustive tests/browser
