# Defines the targets yieldc_llvm and yieldc_clang, and sets llvm_major and clang_resource_dir.
# It asks llvm-config, because Clang's CMake package fails unless every Clang tool is installed.

find_program(YIELDC_LLVM_CONFIG
    NAMES llvm-config-19 llvm-config-22 llvm-config-21 llvm-config-20 llvm-config
    DOC "llvm-config of the LLVM to build against")
string(CONCAT llvm_advice
    "On Debian: apt-get install llvm-19-dev libclang-19-dev libclang-cpp19-dev. "
    "-DYIELDC_LLVM_CONFIG=PATH chooses an LLVM; -DYIELDC_BUILD_TOOL=OFF builds the runtime alone.")
if(NOT YIELDC_LLVM_CONFIG)
    message(FATAL_ERROR "yieldc needs LLVM and Clang 19 or later. ${llvm_advice}")
endif()

foreach(question version includedir libdir has-rtti)
    execute_process(COMMAND ${YIELDC_LLVM_CONFIG} --${question} OUTPUT_VARIABLE llvm_${question}
                    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()
string(REGEX MATCH "^[0-9]+" llvm_major ${llvm_version})
if(llvm_major LESS 19)
    set(found ${YIELDC_LLVM_CONFIG})
    unset(YIELDC_LLVM_CONFIG CACHE) # so that the next run finds a newly installed one
    message(FATAL_ERROR "${found} is LLVM ${llvm_version}; yieldc needs 19 or later. ${llvm_advice}")
endif()

find_library(llvm_library NAMES LLVM-${llvm_major} LLVM
             PATHS ${llvm_libdir} NO_DEFAULT_PATH NO_CACHE)
find_library(clang_library NAMES clang-cpp PATHS ${llvm_libdir} NO_DEFAULT_PATH NO_CACHE)
find_path(clang_resource_dir include/stddef.h NO_DEFAULT_PATH NO_CACHE
          PATHS ${llvm_libdir}/clang/${llvm_major} ${llvm_libdir}/../lib/clang/${llvm_major})
if(NOT llvm_library OR NOT clang_library OR NOT clang_resource_dir
   OR NOT EXISTS ${llvm_includedir}/clang/Tooling/Tooling.h)
    message(FATAL_ERROR "LLVM ${llvm_version} in ${llvm_libdir} lacks libLLVM, libclang-cpp or "
                        "Clang's headers. ${llvm_advice}")
endif()
message(STATUS "yieldc: building against LLVM ${llvm_version}")

# LLVM's and Clang's headers share a folder. A view of LLVM's alone hides Clang's where unwanted.
set(llvm_view ${CMAKE_CURRENT_BINARY_DIR}/llvm-${llvm_major})
file(MAKE_DIRECTORY ${llvm_view})
foreach(folder llvm llvm-c)
    file(CREATE_LINK ${llvm_includedir}/${folder} ${llvm_view}/${folder} SYMBOLIC)
endforeach()

find_package(Threads REQUIRED)
add_library(yieldc_llvm INTERFACE)
target_include_directories(yieldc_llvm SYSTEM INTERFACE ${llvm_view})
target_link_libraries(yieldc_llvm INTERFACE ${llvm_library} Threads::Threads)
if(NOT llvm_has-rtti)
    target_compile_options(yieldc_llvm INTERFACE -fno-rtti)
endif()

add_library(yieldc_clang INTERFACE)
target_include_directories(yieldc_clang SYSTEM INTERFACE ${llvm_includedir})
target_link_libraries(yieldc_clang INTERFACE ${clang_library} yieldc_llvm ${CMAKE_DL_LIBS})
# GCC finds a null `this` in Clang's lazy pointers after inlining, despite -isystem.
target_compile_options(yieldc_clang INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-nonnull>)
