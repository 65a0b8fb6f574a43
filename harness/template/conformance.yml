# Copy this to .github/workflows/. It expects kcts as a submodule in third_party/kcts, which pins
# the corpus, and the adapter in adapter/.
name: Coroutine conformance

on: [push, pull_request]

permissions:
  contents: read

jobs:
  kcts:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          submodules: true

      - name: Build kcts
        run: make -C third_party/kcts deps install PREFIX="$RUNNER_TEMP/kcts"

      - name: Build the adapter
        run: PKG_CONFIG_PATH="$RUNNER_TEMP/kcts/lib/pkgconfig" make -C adapter

      - name: Judge the runtime
        run: >-
          make -C third_party/kcts check
          ADAPTER="$GITHUB_WORKSPACE/adapter/adapter.so"
          KNOWN_FAILURES="$GITHUB_WORKSPACE/adapter/known-failures.txt"
