name: Portable folder

on:
  push:
    branches: [main]
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Build
        run: python .ci/launch.py build
      - name: Review a packet, sit one, and write a report
        run: python .ci/launch.py smoke
      # An uploaded folder loses its links and permissions, without which the app will not start.
      - name: Pack the app
        if: runner.os == 'macOS'
        run: ditto -c -k --keepParent dist/Fairmark.app dist/Fairmark.zip
      - uses: actions/upload-artifact@v4
        with:
          name: Fairmark-${{ runner.os }}
          path: ${{ runner.os == 'macOS' && 'dist/Fairmark.zip' || 'dist/Fairmark' }}
          include-hidden-files: true
          if-no-files-found: error
