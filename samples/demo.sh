#!/usr/bin/env bash
# Builds yieldc, lowers the gzip sample with it, and decodes a real file with the result.
set -euo pipefail
cd "$(dirname "$0")/.."

.ci/install-packages cmake g++ ninja-build llvm-19-dev libclang-19-dev libclang-cpp19-dev

cmake -S . -B build -G Ninja -DBUILD_TESTING=OFF -DYIELDC_BUILD_SAMPLES=ON
cmake --build build --parallel "$(nproc)" --target gunzip

# Slim images delete the compressed files that Debian's packages bring.
archive=/usr/share/doc/gzip/changelog.Debian.gz
if [[ ! -f $archive ]]; then
    archive=build/README.md.gz
    gzip -c README.md >"$archive"
fi

echo
echo "samples/gzip/decoder.c was lowered to build/samples/gzip/gunzip.yc/decoder.yc.c"
echo "\$ build/samples/gzip/gunzip $archive"
build/samples/gzip/gunzip "$archive" >build/decoded.txt
head -n 5 build/decoded.txt
echo "..."
gzip -dc "$archive" | cmp - build/decoded.txt
echo "Decoded $(wc -c <build/decoded.txt) bytes, the same as gzip -dc."
