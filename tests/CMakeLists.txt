find_package(GTest REQUIRED)
include(GoogleTest)

foreach(suite support cli runtime lowering golden differential samples consumers debugging docs benchmarks)
    add_subdirectory(${suite})
endforeach()

add_test(NAME Fingerprint.IsUpToDate COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/fingerprint.py)
if(YIELDC_BUILD_TOOL)
    add_subdirectory(unit)
endif()
