# Asks the compiler what the target is, and compiles the runtime with whichever compiler the project
# has. Sets `system` to linux, windows, wasi or bare, and YIELDC_HAS_FIBERS.
#
# A toolchain file for firmware often names only a C compiler, and gives only that the chip's flags.
# Enabling C++ there could find the host's compiler, or build for another chip. So the C compiler
# is given the C++ files too. If it can't take them, as SDCC can't, they are left out.

if(CMAKE_C_COMPILER_LOADED)
    set(language C)
else()
    set(language CXX)
endif()
set(is_like_gcc OFF)
if(CMAKE_${language}_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
    set(is_like_gcc ON)
endif()

function(check_compiles result language code)
    if(NOT DEFINED ${result})
        string(TOLOWER ${language} extension)
        set(source "${CMAKE_CURRENT_BINARY_DIR}/checks/${result}.${extension}")
        file(WRITE "${source}" "${code}\n")
        set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
        try_compile(${result} "${CMAKE_CURRENT_BINARY_DIR}/checks" "${source}"
                    COMPILE_DEFINITIONS ${ARGN})
    endif()
endfunction()

# Sets YIELDC_<name> to the value of YC_<name> in system.h.
function(check_system name)
    check_compiles(YIELDC_${name} ${language}
        "#include \"${CMAKE_CURRENT_SOURCE_DIR}/src/platform/system.h\"
        typedef char holds[YC_${name} ? 1 : -1];")
endfunction()

set(system bare)
foreach(name LINUX WINDOWS WASI)
    check_system(ON_${name})
    if(YIELDC_ON_${name})
        string(TOLOWER ${name} system)
        break()
    endif()
endforeach()
check_system(HAS_FIBERS)
set(YIELDC_CAN_ALLOCATE ON)
if(CMAKE_C_COMPILER_ID STREQUAL "SDCC")
    unset(YIELDC_CAN_ALLOCATE)
    check_system(CAN_ALLOCATE)
endif()

# Bare metal needs only the files that keep to C++14, which avr-gcc 5 knows.
set(standard 17)
set(probe "namespace yc::runtime { inline int variable; }")
if(system STREQUAL "bare")
    set(standard 14)
    set(probe "auto function() { return 0; }")
endif()
set(as_cxx -x c++ -std=gnu++${standard} -w) # -w, since GCC warns of each flag that is only for C
if(NOT CMAKE_CROSSCOMPILING AND CMAKE_CXX_COMPILER_LOADED)
    set(YIELDC_HAS_CXX ON)
elseif(CMAKE_CXX_COMPILER_LOADED)
    check_compiles(YIELDC_HAS_CXX CXX "${probe}" ${CMAKE_CXX${standard}_EXTENSION_COMPILE_OPTION})
elseif(is_like_gcc)
    check_compiles(YIELDC_HAS_CXX C "${probe}" ${as_cxx})
endif()

function(add_runtime_sources)
    set(c_sources ${ARGN})
    set(cxx_sources ${ARGN})
    list(FILTER c_sources INCLUDE REGEX "\\.c$")
    list(FILTER cxx_sources INCLUDE REGEX "\\.cpp$")
    if(NOT YIELDC_HAS_CXX)
        message(STATUS "yieldc: the target has no C++${standard} compiler, so its runtime has only the C")
        set(cxx_sources "")
    endif()
    target_sources(yieldc_runtime PRIVATE ${c_sources} ${cxx_sources})

    set_property(SOURCE ${c_sources} PROPERTY LANGUAGE ${language})
    if(CMAKE_C_COMPILER_LOADED AND is_like_gcc)
        set_target_properties(yieldc_runtime PROPERTIES C_STANDARD 99 C_EXTENSIONS ON)
    endif()
    if(NOT CMAKE_CXX_COMPILER_LOADED)
        set_property(SOURCE ${cxx_sources} PROPERTY LANGUAGE C)
        set_property(SOURCE ${cxx_sources} APPEND PROPERTY COMPILE_OPTIONS ${as_cxx})
    elseif(YIELDC_HAS_CXX)
        target_compile_features(yieldc_runtime PRIVATE cxx_std_${standard})
    endif()
    if(NOT is_like_gcc)
        return()
    endif()

    target_compile_options(yieldc_runtime PRIVATE -Wall -Wextra)
    if(system STREQUAL "linux")
        target_compile_options(yieldc_runtime PRIVATE -fvisibility=hidden)
        set_target_properties(yieldc_runtime PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
    if(NOT YIELDC_HAS_FIBERS AND NOT system STREQUAL "windows")
        set_property(SOURCE ${cxx_sources} APPEND PROPERTY COMPILE_OPTIONS
                     -fno-exceptions -fno-rtti -fno-threadsafe-statics)
    endif()
    if(system STREQUAL "bare")
        # Sections let --gc-sections drop each unused function. GCC makes calls of memset of loops.
        target_compile_options(yieldc_runtime PRIVATE
            -ffreestanding -ffunction-sections -fdata-sections
            $<$<${language}_COMPILER_ID:GNU>:-fno-tree-loop-distribute-patterns>)
    endif()
endfunction()
