# add_stage(FOLDER [USES FOLDER...] [HIDES LIBRARY...] [READS_AST])
#
# Makes the library yieldc_FOLDER from the files directly in FOLDER.
#   USES       the other folders that they may include; any other #include fails the build
#   HIDES      outside libraries that its .cpp files need. Clang's headers are out of reach otherwise
#   READS_AST  it needs Clang's AST
#
# Headers take longer to compile than our own code does, so a folder's files are compiled together.

add_library(yieldc_stage INTERFACE)
target_include_directories(yieldc_stage INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_features(yieldc_stage INTERFACE cxx_std_20)
# A run spends its time in Clang's library, so more would only slow the build.
target_compile_options(yieldc_stage INTERFACE $<$<CONFIG:Release>:-O1>)

function(add_stage folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "READS_AST" "" "USES;HIDES")
    string(MAKE_C_IDENTIFIER yieldc_${folder} target)
    list(TRANSFORM arg_USES REPLACE "/" "_" OUTPUT_VARIABLE used)
    list(TRANSFORM used PREPEND yieldc_)
    file(GLOB headers CONFIGURE_DEPENDS ${folder}/*.h)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)

    set(checked ${CMAKE_CURRENT_BINARY_DIR}/${target}.includes_checked)
    set(check ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CheckIncludes.cmake)
    add_custom_command(OUTPUT ${checked}
        COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} "-DUSES=${arg_USES}" -P ${check}
        COMMAND ${CMAKE_COMMAND} -E touch ${checked}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
        DEPENDS ${headers} ${sources} ${check}
        COMMENT "Checking what ${folder} includes" VERBATIM)

    list(FILTER sources EXCLUDE REGEX "/driver/main\\.cpp$")
    if(NOT sources)
        add_library(${target} INTERFACE ${checked})
        target_link_libraries(${target} INTERFACE yieldc_stage ${used})
        return()
    endif()
    add_library(${target} STATIC ${sources} ${checked})
    target_link_libraries(${target} PUBLIC yieldc_stage ${used} PRIVATE ${arg_HIDES})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    if(NOT arg_READS_AST)
        return()
    endif()

    target_link_libraries(${target} PRIVATE yieldc_clang)
    # A precompiled header makes Clang several times faster on each folder, but not GCC.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND folder STREQUAL "parse")
        target_precompile_headers(${target} PRIVATE parse/clang_headers.h)
    elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
        target_precompile_headers(${target} REUSE_FROM yieldc_parse)
    endif()
endfunction()
