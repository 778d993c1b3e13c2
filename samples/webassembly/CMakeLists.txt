# A project of its own, built with the host's installed yieldc:
#   cmake -S samples/webassembly -B build-wasm --toolchain "$PWD/samples/toolchains/wasi.cmake"
#   cmake --build build-wasm
#   node samples/webassembly/decode.mjs build-wasm/decoder.wasm <picture.png
cmake_minimum_required(VERSION 3.21)
project(decoder LANGUAGES C)

find_package(yieldc REQUIRED)

# A copy, since the host's other headers lie beside the original.
find_file(STB_IMAGE stb_image.h PATHS /usr/include/stb NO_CMAKE_FIND_ROOT_PATH REQUIRED)
configure_file(${STB_IMAGE} stb/stb_image.h COPYONLY)

add_executable(decoder)
yieldc_sources(decoder PRIVATE decoder.c OPTIONS --infer)
set_target_properties(decoder PROPERTIES SUFFIX .wasm)
target_include_directories(decoder SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/stb)
target_compile_options(decoder PRIVATE -O1 -Wall -Wextra)
target_link_options(decoder PRIVATE -mexec-model=reactor)
