#!/usr/bin/env bash
# Builds yieldc and runs the quick tests, or with --extended the others: see docs/testing.md.
# Further arguments go to ctest, as in: tests/run.sh -R Cli
set -euo pipefail
cd "$(dirname "$0")/.."

lists=(.ci/packages/quick)
extended=OFF
choice=(--exclude-regex Extended)
if [[ ${1-} == --extended ]]; then
    shift
    lists+=(.ci/packages/extended)
    extended=ON
    choice=(--tests-regex Extended)
fi

mapfile -t packages < <(cat "${lists[@]}")
.ci/install-packages "${packages[@]}"

cmake -S . -B build -G Ninja -DBUILD_TESTING=ON -DYIELDC_EXTENDED_TESTS=$extended
cmake --build build --parallel "$(nproc)"
ctest --test-dir build --parallel "$(nproc)" --output-on-failure --no-tests=error \
    "${choice[@]}" "$@"
