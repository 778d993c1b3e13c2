# Where a loop happens to lie would otherwise decide the closest comparisons.
add_compile_options(-O2 -falign-functions=64 -falign-loops=64)

set(gzip ${PROJECT_SOURCE_DIR}/samples/gzip)
include_directories(${gzip})

add_library(blocking_decoders OBJECT ${gzip}/decoder.c unstuff.c blocking/drivers.c)
target_include_directories(blocking_decoders PRIVATE blocking .)
target_compile_definitions(blocking_decoders PRIVATE
    gzip_decode=blocking_gzip_decode unstuff=blocking_unstuff)

add_custom_command(OUTPUT binary.gz COMMAND gzip -c ${CMAKE_COMMAND} > binary.gz VERBATIM)

add_executable(stackless_benchmark
    main.cpp frames.cpp cxx20_generators.cpp cxx20_drivers.cpp cxx20_entities.cpp
    by_hand.c by_hand_drivers.c
    ${gzip}/crc32.c ${gzip}/huffman.c binary.gz)
yieldc_sources(stackless_benchmark PRIVATE
    ${gzip}/decoder.c unstuff.c generators.c drivers.c bodies.c
    entities.cpp ranges.cpp range_drivers.cpp unstuff_in_cxx.cpp OPTIONS --engine=stackless)
target_link_libraries(stackless_benchmark PRIVATE benchmark_comparison blocking_decoders)
target_compile_definitions(stackless_benchmark PRIVATE
    ORIGINAL_FILE="${CMAKE_COMMAND}" GZIP_FILE="${CMAKE_CURRENT_BINARY_DIR}/binary.gz")

add_test(NAME ExtendedBenchmarks.StacklessResultsAreRight
         COMMAND stackless_benchmark --benchmark_repetitions=1 --benchmark_min_time=0.001)
