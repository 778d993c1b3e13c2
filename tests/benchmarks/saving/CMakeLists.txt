add_executable(saving_benchmark main.cpp by_hand.c)
yieldc_sources(saving_benchmark PRIVATE scripts.c)
target_compile_options(saving_benchmark PRIVATE -O2)
target_link_libraries(saving_benchmark PRIVATE benchmark_comparison yieldc::runtime)

add_test(NAME ExtendedBenchmarks.SavingResultsAreRight
         COMMAND saving_benchmark --benchmark_repetitions=1 --benchmark_min_time=0.001)
