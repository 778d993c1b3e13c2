add_library(test_support STATIC sandbox.cpp)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_support PUBLIC GTest::gmock GTest::gtest_main)
target_compile_definitions(test_support PUBLIC
    SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    BUILD_DIR="${PROJECT_BINARY_DIR}"
    YIELDC_PROGRAM="$<TARGET_FILE:yieldc::yieldc>")
# Tests only wait for other programs, so optimising them would just slow the build.
target_compile_options(test_support PUBLIC -O0)
target_precompile_headers(test_support PRIVATE <filesystem> <gmock/gmock.h>)

# A GoogleTest program whose tests run shell commands in a Sandbox.
function(add_sandbox_tests name)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE test_support)
    target_precompile_headers(${name} REUSE_FROM test_support)
    add_dependencies(${name} yieldc::yieldc yieldc_runtime)
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                         PROPERTIES TIMEOUT 900)
endfunction()
