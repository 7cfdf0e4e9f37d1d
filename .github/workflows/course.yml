name: Test and publish

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 4 1 * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12", "3.13"]
    # Debian, because its Chromium is a plain package. Privileged, so that bubblewrap can run.
    container:
      image: python:${{ matrix.python }}-bookworm
      options: --privileged
    steps:
      - uses: actions/checkout@v7
      - name: Take the newest dependencies, once a month
        if: github.event_name == 'schedule'
        run: sed -i '/^exclude-newer/d' pyproject.toml
      - run: bash .ci/run
      - if: matrix.python == '3.13' && github.event_name == 'push'
        uses: actions/upload-pages-artifact@v5
        with:
          path: site

  learner:
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install -q --upgrade --target .uv uv
      - name: Start, check, progress and cluster
        run: >-
          .uv/bin/uv run --group test pytest
          tests/course/workspace tests/course/checker tests/cli/test_analyst.py solutions
      - name: Run every lesson
        run: .uv/bin/uv run --group test pytest -o addopts= --nbval-lax --nbval-current-env notebooks

  colab:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: bash .ci/colab

  publish:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
