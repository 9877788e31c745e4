name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Keep compiler and linter results between runs
        uses: actions/cache@v4
        with:
          path: |
            ~/.cache/zoneroute/ccache
            ~/.cache/zoneroute/tidy
          key: results-${{ hashFiles('toolchain/*.lock') }}-${{ github.sha }}
          restore-keys: results-${{ hashFiles('toolchain/*.lock') }}-
      - name: Test and lint
        run: .ci/run
      - name: Smoke-test an installed server
        run: |
          ./dev install "$RUNNER_TEMP/zoneroute"
          "$RUNNER_TEMP/zoneroute/bin/zoneroute-server" &
          trap 'kill $!' EXIT
          "$RUNNER_TEMP/zoneroute/bin/zoneroute" smoke --timeout 60
