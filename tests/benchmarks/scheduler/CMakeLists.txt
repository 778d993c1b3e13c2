add_executable(scheduler_benchmark main.cpp)
yieldc_sources(scheduler_benchmark PRIVATE waiters.c)
target_compile_options(scheduler_benchmark PRIVATE -O2)
target_link_libraries(scheduler_benchmark PRIVATE benchmark_comparison yieldc::runtime)

add_test(NAME ExtendedBenchmarks.SchedulerResultsAreRight
         COMMAND scheduler_benchmark --benchmark_repetitions=1 --benchmark_min_time=0.001)
