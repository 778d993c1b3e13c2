if(NOT TARGET yieldc_clang) # the tool is given, not built
    include(${PROJECT_SOURCE_DIR}/tool/cmake/FindClangLibraries.cmake)
endif()
get_target_property(llvm_headers yieldc_clang INTERFACE_INCLUDE_DIRECTORIES)
set(resource_dir ${llvm_headers}/../lib/clang/${llvm_major})

add_executable(add_yields
    add_yields/choose_coroutines.cpp add_yields/main.cpp add_yields/scatter_yields.cpp)
add_executable(add_cxx_yields
    add_yields/cxx/copies.cpp add_yields/cxx/main.cpp add_yields/cxx/survey.cpp)
foreach(program add_yields add_cxx_yields)
    target_link_libraries(${program} PRIVATE yieldc_clang)
    target_compile_definitions(${program} PRIVATE CLANG_RESOURCE_DIRECTORY="${resource_dir}")
    target_compile_options(${program} PRIVATE -O0) # quicker to build, and quick enough to run
endforeach()

add_library(tally STATIC tally.c)
set_target_properties(tally PROPERTIES POSITION_INDEPENDENT_CODE ON)

# Writes differential.args, which tells differential.py where the built parts are.
file(GENERATE OUTPUT differential.args CONTENT
"--yieldc=$<TARGET_FILE:yieldc::yieldc>
--add-yields=$<TARGET_FILE:add_yields>
--link=$<TARGET_FILE:tally>
--link=$<TARGET_FILE:yieldc_runtime>
")

function(add_differential_test name)
    add_test(NAME ExtendedDifferential.${name}
             COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/differential.py @differential.args ${ARGN})
    set_tests_properties(ExtendedDifferential.${name} PROPERTIES TIMEOUT 900)
endfunction()

add_differential_test(Csmith csmith --count 24)
add_differential_test(SavedCsmith csmith_without_unions --save --count 8)
add_differential_test(SavedJsmn jsmn --save --count 2)
add_differential_test(InferredCsmith csmith --infer --first 101 --count 5)
add_differential_test(CsmithThroughPointers csmith --pointers --first 201 --count 4)
add_differential_test(InferredCsmithThroughPointers csmith --infer --pointers --first 301 --count 5)
add_differential_test(InferredJsmn jsmn --infer --pointers --count 2)
add_differential_test(InferredSystemHeaders system --infer --count 6)
add_differential_test(SystemHeaders system --count 12)
add_differential_test(stb_image stb_image --count 1)
foreach(library xxhash jsmn)
    add_differential_test(${library} ${library} --count 3)
endforeach()

# Writes lifetimes.args, which does the same for the C++ programs.
file(GENERATE OUTPUT lifetimes.args CONTENT
"--yieldc=$<TARGET_FILE:yieldc::yieldc>
--library=$<TARGET_FILE:yieldc_runtime>
")

add_test(NAME ExtendedDifferential.CxxLifetimes
         COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/cxx/lifetimes.py @lifetimes.args
                 --count 4 --cases 6)
set_tests_properties(ExtendedDifferential.CxxLifetimes PROPERTIES TIMEOUT 900)

# Writes cxx_libraries.args, which does the same for the C++ libraries.
file(GENERATE OUTPUT cxx_libraries.args CONTENT
"--yieldc=$<TARGET_FILE:yieldc::yieldc>
--add-yields=$<TARGET_FILE:add_cxx_yields>
--library=$<TARGET_FILE:yieldc_runtime>
")

add_test(NAME ExtendedDifferential.CxxLibrary
         COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/cxx_libraries/libraries.py
                 @cxx_libraries.args picojson --stackless --cancel-one-in 3)
set_tests_properties(ExtendedDifferential.CxxLibrary PROPERTIES TIMEOUT 900)
