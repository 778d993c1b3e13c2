set(Boost_USE_STATIC_LIBS ON) # as yieldc is: no call through the PLT
find_package(Boost 1.81 REQUIRED CONFIG COMPONENTS context)

add_executable(stackful_benchmark main.cpp)
yieldc_sources(stackful_benchmark PRIVATE summers.c)
# Where a loop happens to lie would otherwise decide the closest comparisons.
target_compile_options(stackful_benchmark PRIVATE -O2 -falign-functions=64 -falign-loops=64)
target_link_libraries(stackful_benchmark PRIVATE
    benchmark_comparison yieldc::runtime Boost::context)

# The filter leaves out the one run that needs most of a gigabyte.
add_test(NAME ExtendedBenchmarks.StackfulResultsAreRight
         COMMAND stackful_benchmark --benchmark_repetitions=1 --benchmark_min_time=0.001
                 "--benchmark_filter=-512 bytes/1,000,000")
