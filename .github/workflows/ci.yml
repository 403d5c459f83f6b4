name: ci

on:
  pull_request:
  push:
    branches: [main]
  schedule:
    - cron: '17 3 * * *'
  workflow_dispatch:
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - uses: mamba-org/setup-micromamba@v2
      - name: Let the real agents run in a network namespace
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash .ci/run
      - name: Respell every rule as often as catalog/check does one
        run: go test ./fuzz -run Respellings -respellings 3000 -timeout 30m

  other-systems:
    strategy:
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run: {shell: bash}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: go test ./internal/base/... ./internal/engine/tools ./parse
      # Without CI, a test that needs a program which these machines lack is skipped.
      - run: CI= go test ./internal/app/{guard,saving,timeline,undo,vault,workspace}
      - name: Install the hook in a scratch home, and have it stop a command
        run: |
          export HOME=$RUNNER_TEMP/home USERPROFILE=$RUNNER_TEMP/home
          go build -o "$RUNNER_TEMP/bin/" ./cmd/shellbrake
          "$RUNNER_TEMP/bin/shellbrake" install --agent claude-code
          "$RUNNER_TEMP/bin/shellbrake" doctor --agent claude-code

  fuzz:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 240
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: fuzz/run 10m
      - name: Keep the failing inputs
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: failing-inputs
          path: '**/testdata/fuzz'
