#!/usr/bin/env bash
# Builds the benchmarks with GCC and with Clang, runs them, and then measures the tool itself.
# Arguments go to Google Benchmark, as in: tests/benchmarks/run.sh --benchmark_filter=gzip
set -euo pipefail
cd "$(dirname "$0")/../.."

mapfile -t packages < <(cat .ci/packages/{quick,extended,benchmarks})
.ci/install-packages "${packages[@]}"

cmake -S . -B build -G Ninja -DCMAKE_BUILD_TYPE=Release
cmake --build build --target yieldc

for compilers in gcc:g++ clang-19:clang++-19; do
    folder=build/benchmarks-${compilers%:*}
    cmake -S . -B "$folder" -G Ninja -DBUILD_TESTING=ON -DYIELDC_EXECUTABLE="$PWD/build/bin/yieldc" \
        -DCMAKE_C_COMPILER="${compilers%:*}" -DCMAKE_CXX_COMPILER="${compilers#*:}"
    cmake --build "$folder" --target {programs,stackless,stackful,saving,scheduler}_benchmark
done

for compiler in gcc clang-19; do
    for engine in programs stackless stackful saving scheduler; do
        printf '\n== %s, %s\n' "$engine" "$compiler"
        "build/benchmarks-$compiler/tests/benchmarks/$engine/${engine}_benchmark" "$@"
    done
done

printf '\n== servers, gcc\n'
cmake --build build/benchmarks-gcc --target servers_benchmark
python3 -B tests/benchmarks/servers/compare.py build/benchmarks-gcc

printf '\n== WebAssembly, and code size\n'
python3 -B tests/benchmarks/programs/builds.py build/bin/yieldc

printf '\n== the scheduler on bare metal\n'
tests/benchmarks/scheduler/bare_metal.sh

printf '\n== the tool\n'
python3 tests/benchmarks/tool.py build/bin/yieldc

printf '\n== whole programs\n'
python3 -B tests/benchmarks/whole_program.py build/bin/yieldc

printf '\n== lowering and compiling C++\n'
python3 -B tests/benchmarks/compile_time.py build/bin/yieldc

printf '\n== compiling deep calls in C\n'
python3 -B tests/benchmarks/call_graphs.py build/bin/yieldc
