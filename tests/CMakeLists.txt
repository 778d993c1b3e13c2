find_package(GTest REQUIRED)
include(GoogleTest)

# A test with "Extended" in its name is slow, or needs more than the host's tools and one LLVM.
option(YIELDC_EXTENDED_TESTS "Build what only the extended tests and the benchmarks need" ON)

set(suites support cli runtime lowering saving golden io samples consumers debugging docs)
if(YIELDC_BUILD_TOOL)
    list(APPEND suites unit)
endif()
if(YIELDC_EXTENDED_TESTS)
    list(APPEND suites differential targets benchmarks)
endif()
foreach(suite IN LISTS suites)
    add_subdirectory(${suite})
endforeach()

add_test(NAME Fingerprint.IsUpToDate COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/fingerprint.py)
