cmake_minimum_required(VERSION 3.21)
project(yieldc VERSION 0.1.0 DESCRIPTION "Real yield for C and C++, from source to source"
        LANGUAGES C CXX)

include(GNUInstallDirs)

# A cross build makes the runtime for the target and lowers with the host's yieldc.
if(CMAKE_CROSSCOMPILING OR YIELDC_EXECUTABLE)
    set(build_tool_default OFF)
else()
    set(build_tool_default ON)
endif()
option(YIELDC_BUILD_TOOL "Build the yieldc program, which needs LLVM" ${build_tool_default})
option(YIELDC_WERROR "Treat warnings in yieldc's own code as errors" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL)
    option(BUILD_TESTING "Build the tests and the samples" ${YIELDC_BUILD_TOOL})
    option(YIELDC_BUILD_SAMPLES "Build the samples even without the tests" OFF)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo" FORCE)
    endif()
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
add_compile_options(-Wall -Wextra $<$<BOOL:${YIELDC_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.") # GCC 12 sees overlaps in "text" + std::string
    add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-restrict>)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL "Generic") # bare metal, which gets the headers alone
    add_subdirectory(runtime EXCLUDE_FROM_ALL)
    set_property(GLOBAL PROPERTY _YIELDC_LIBRARY yieldc::headers)
else()
    add_subdirectory(runtime)
endif()
if(YIELDC_BUILD_TOOL)
    add_subdirectory(tool)
endif()
add_subdirectory(tool/cmake)
if(PROJECT_IS_TOP_LEVEL AND YIELDC_BUILD_TOOL)
    include(tool/cmake/DebianPackage.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL AND (BUILD_TESTING OR YIELDC_BUILD_SAMPLES))
    add_subdirectory(samples)
endif()
if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
