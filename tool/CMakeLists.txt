include(cmake/FindClangLibraries.cmake)

# One library for each folder, which may use only the libraries that are named.
function(add_stage folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;HIDES")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/driver/main\\.cpp$")
    list(TRANSFORM arg_USES PREPEND yieldc_)
    if(sources)
        add_library(yieldc_${folder} STATIC ${sources})
        target_link_libraries(yieldc_${folder} PUBLIC yieldc_stage ${arg_USES} PRIVATE ${arg_HIDES})
    else()
        add_library(yieldc_${folder} INTERFACE)
        target_link_libraries(yieldc_${folder} INTERFACE yieldc_stage ${arg_USES})
    endif()
endfunction()

add_library(yieldc_stage INTERFACE)
target_include_directories(yieldc_stage INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_features(yieldc_stage INTERFACE cxx_std_20)

add_stage(model)
add_stage(text)
add_stage(frontend USES model text HIDES yieldc_clang)
add_stage(analysis USES model)
add_stage(lower USES model)
add_stage(emit USES model text HIDES yieldc_llvm) # for JSON
add_stage(driver USES model text frontend analysis lower emit HIDES yieldc_llvm)

# Each of these files would spend most of its time on Clang's headers.
set_target_properties(yieldc_frontend PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(folder frontend frontend/cxx)
    file(GLOB sources ${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/compile_command\\.cpp$") # it has definitions of its own
    foreach(source IN LISTS sources)
        list(FIND sources ${source} index)
        math(EXPR group "${index} % 4")
        string(MAKE_C_IDENTIFIER ${folder}_${group} group)
        set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${group})
    endforeach()
endforeach()

# It makes Clang several times faster on each file, but not GCC.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    target_precompile_headers(yieldc_frontend PRIVATE frontend/clang_headers.h)
endif()

file(RELATIVE_PATH bin_to_include ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set_property(SOURCE frontend/compile_command.cpp PROPERTY COMPILE_DEFINITIONS
    YIELDC_CLANG_RESOURCE_DIR="${clang_resource_dir}"
    YIELDC_BIN_TO_INCLUDE="${bin_to_include}")

add_executable(yieldc driver/main.cpp)
add_executable(yieldc::yieldc ALIAS yieldc)
target_link_libraries(yieldc PRIVATE yieldc_driver yieldc_llvm)
target_compile_definitions(yieldc PRIVATE YIELDC_VERSION="${PROJECT_VERSION}")

# The build tree has the shape of an installed one, so the tool finds <yieldc.h> the same way in both.
set(program_dir ${PROJECT_BINARY_DIR}/bin$<$<BOOL:${CMAKE_CONFIGURATION_TYPES}>:/$<CONFIG>>)
set_target_properties(yieldc PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${program_dir}
    INSTALL_RPATH_USE_LINK_PATH ON)
if(CMAKE_CONFIGURATION_TYPES)
    set(include_link ${PROJECT_BINARY_DIR}/bin/config/${bin_to_include})
else()
    set(include_link ${PROJECT_BINARY_DIR}/bin/${bin_to_include})
endif()
cmake_path(NORMAL_PATH include_link)
cmake_path(GET include_link PARENT_PATH include_link_parent)
file(MAKE_DIRECTORY ${include_link_parent})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/runtime/include ${include_link} SYMBOLIC)

install(TARGETS yieldc)
install(FILES ../docs/yieldc.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES gdb/yieldc-gdb.py DESTINATION ${CMAKE_INSTALL_DATADIR}/yieldc)
set(llvm_major ${llvm_major} PARENT_SCOPE)
