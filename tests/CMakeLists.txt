find_package(GTest REQUIRED)
include(GoogleTest)

foreach(suite support cli runtime lowering golden differential samples consumers debugging docs benchmarks)
    add_subdirectory(${suite})
endforeach()
