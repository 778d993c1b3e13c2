find_package(benchmark REQUIRED)

add_library(benchmark_comparison STATIC comparison.cpp)
target_include_directories(benchmark_comparison PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(benchmark_comparison PUBLIC benchmark::benchmark)

foreach(engine programs stackless stackful saving scheduler servers)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${engine}/CMakeLists.txt)
        add_subdirectory(${engine})
    endif()
endforeach()
