#!/usr/bin/env bash
# Builds everything and runs the tests. Arguments go to ctest, as in: tests/run.sh -R Cli
set -euo pipefail
cd "$(dirname "$0")/.."

mapfile -t packages <.ci/packages
.ci/install-packages "${packages[@]}"

cmake -S . -B build -G Ninja -DBUILD_TESTING=ON
cmake --build build --parallel "$(nproc)"
ctest --test-dir build --parallel "$(nproc)" --output-on-failure --no-tests=error "$@"
