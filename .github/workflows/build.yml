name: Build and test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates curl bzip2 python3
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run

  # Neither system packages Dear ImGui's backends, so these two build and test the simulation.
  windows:
    runs-on: windows-latest
    timeout-minutes: 60
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - run: git config --global core.autocrlf false
        shell: pwsh
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          pacboy: >-
            gcc:p cmake:p ninja:p python:p glm:p bullet:p stb:p xxhash:p zstd:p enet:p libsodium:p nlohmann-json:p
            cli11:p gtest:p openal:p libsndfile:p freetype:p libwebp:p draco:p meshoptimizer:p
      - run: cmake --preset release -DTACTUS_GRAPHICS=OFF -DTACTUS_STRICT=OFF
      - run: cmake --build --preset release
      - run: ctest --preset release -j 4

  macos:
    runs-on: macos-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: brew install ninja glm bullet xxhash zstd enet libsodium nlohmann-json cli11 googletest
      - run: brew install openal-soft libsndfile freetype webp draco meshoptimizer
      - name: Get stb, which Homebrew lacks
        uses: actions/checkout@v4
        with:
          repository: nothings/stb
          path: build/stb
      - run: >-
          cmake --preset release -DTACTUS_GRAPHICS=OFF -DTACTUS_STRICT=OFF
          -DCMAKE_PREFIX_PATH="$(brew --prefix);$(brew --prefix openal-soft)" -DCMAKE_INCLUDE_PATH="$PWD/build/stb"
      - run: cmake --build --preset release
      - run: ctest --preset release -j 3
