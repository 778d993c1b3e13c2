# The runtime's functions, called directly. Also a project of its own, for cross builds.
cmake_minimum_required(VERSION 3.21)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    project(yieldc_runtime_tests LANGUAGES C CXX)
    set(CMAKE_CXX_STANDARD 20)
    set(GOOGLETEST_SOURCES /usr/src/googletest CACHE PATH "GoogleTest, to build for the target")
    option(BUILD_GMOCK "" OFF)
    add_subdirectory(${GOOGLETEST_SOURCES} googletest EXCLUDE_FROM_ALL)
    add_subdirectory(../../../runtime runtime)
    target_compile_options(yieldc_runtime PRIVATE -O2 -Werror)
endif()

add_library(runtime_api_tests OBJECT
    channel_test.cpp
    cxx_headers_test.cpp
    fiber_test.cpp
    frames_test.cpp
    handle_task_test.cpp
    memory_test.cpp
    random_tasks_test.cpp
    scheduler_test.cpp
    stackful_test.cpp
    support.cpp
    sync_test.cpp
    thread_end_test.cpp
    waker_test.cpp)
target_compile_options(runtime_api_tests PRIVATE -O0) # ../programs has optimised callers
target_precompile_headers(runtime_api_tests PRIVATE <gtest/gtest.h> <thread>)
target_link_libraries(runtime_api_tests PUBLIC yieldc::headers GTest::gtest_main)
if(WIN32)
    set(wrapped __imp_VirtualAlloc __imp_VirtualFree __imp__aligned_malloc __imp__aligned_free)
else()
    set(wrapped mmap munmap posix_memalign)
endif()
foreach(function ${wrapped} malloc realloc free)
    target_link_options(runtime_api_tests INTERFACE LINKER:--wrap=${function})
endforeach()

add_executable(runtime_test)
target_link_libraries(runtime_test PRIVATE runtime_api_tests yieldc::runtime)
