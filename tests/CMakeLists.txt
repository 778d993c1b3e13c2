find_package(GTest REQUIRED)
include(GoogleTest)

foreach(suite support unit cli runtime lowering differential samples consumers debugging docs benchmarks)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${suite}/CMakeLists.txt)
        add_subdirectory(${suite})
    endif()
endforeach()
