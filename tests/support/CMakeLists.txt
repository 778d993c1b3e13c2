add_library(test_support STATIC sandbox.cpp)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_support PUBLIC GTest::gmock GTest::gtest_main)
target_compile_definitions(test_support PRIVATE
    SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    BUILD_DIR="${PROJECT_BINARY_DIR}"
    YIELDC_PROGRAM="$<TARGET_FILE:yieldc::yieldc>")

# A GoogleTest program whose tests run shell commands in a Sandbox. A LABEL is for `ctest -L`.
function(add_sandbox_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" LABEL "")
    add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
    if(arg_LABEL)
        set(label LABELS ${arg_LABEL})
    endif()
    target_link_libraries(${name} PRIVATE test_support)
    # They only wait for other programs, so optimising them would just slow the build.
    target_compile_options(${name} PRIVATE -O0)
    add_dependencies(${name} yieldc::yieldc yieldc_runtime)
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                         PROPERTIES TIMEOUT 900 ${label})
endfunction()
