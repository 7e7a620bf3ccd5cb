name: Build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-22.04
            archive: pluginval_Linux.zip
            pluginval: xvfb-run --auto-servernum ./pluginval
          - os: macos-latest
            archive: pluginval_macOS.zip
            pluginval: pluginval.app/Contents/MacOS/pluginval
          - os: windows-latest
            archive: pluginval_Windows.zip
            pluginval: ./pluginval.exe
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
      - uses: Swatinem/rust-cache@v2

      - run: cargo test --locked --workspace
      - run: cargo xtask package
      - uses: actions/upload-artifact@v4
        with:
          name: zzt-synth-${{ runner.os }}
          path: target/zzt-synth-*.tar.gz

      - name: Run clap-validator
        run: |
          cargo install --git https://github.com/free-audio/clap-validator clap-validator
          clap-validator validate "target/bundled/ZZT Synth.clap"

      - name: Install a display for pluginval
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes xvfb libgl1 libgl1-mesa-dri libxkbcommon-x11-0 libxcursor1 libasound2 libfreetype6

      - name: Run pluginval
        run: |
          curl --fail --location --output pluginval.zip "https://github.com/Tracktion/pluginval/releases/latest/download/${{ matrix.archive }}"
          unzip -q pluginval.zip
          ${{ matrix.pluginval }} --strictness-level 5 --validate "target/bundled/ZZT Synth.vst3"
