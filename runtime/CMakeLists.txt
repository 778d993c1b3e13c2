cmake_minimum_required(VERSION 3.20)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    project(yieldc_runtime LANGUAGES C CXX)
endif()

include(GNUInstallDirs)

add_library(yieldc_headers INTERFACE)
add_library(yieldc::headers ALIAS yieldc_headers)
set_target_properties(yieldc_headers PROPERTIES EXPORT_NAME headers)
target_include_directories(yieldc_headers INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

add_library(yieldc_runtime STATIC
    src/fiber/checked_switch.cpp
    src/fiber/context_aarch64.cpp
    src/fiber/context_portable.cpp
    src/fiber/context_x86_64.cpp
    src/fiber/engine.cpp
    src/fiber/fiber.cpp
    src/fiber/lifetime.cpp
    src/fiber/pool.cpp
    src/fiber/save_store.cpp
    src/fiber/stack.cpp
    src/fiber/stackful.cpp
    src/fiber/thread_exit.cpp
    src/fiber/transfer.cpp
    src/frames/allocator.cpp
    src/frames/arena.cpp
    src/frames/chain.cpp
    src/platform/checkers.cpp
    src/platform/library.cpp
    src/platform/memory.cpp
    src/platform/messages.cpp
    src/platform/signals.cpp
    src/platform/threads.cpp
    src/platform/unwinding.cpp
    src/scheduler/channel.cpp
    src/scheduler/describe.cpp
    src/scheduler/dropped_waits.cpp
    src/scheduler/scheduler.cpp
    src/scheduler/task_calls.cpp
    src/scheduler/task_table.cpp
    src/scheduler/thread_end.cpp
    src/scheduler/timers.cpp
    src/scheduler/wait.cpp)
add_library(yieldc::runtime ALIAS yieldc_runtime)
set_target_properties(yieldc_runtime PROPERTIES
    EXPORT_NAME runtime
    OUTPUT_NAME yieldc
    CXX_VISIBILITY_PRESET hidden
    POSITION_INDEPENDENT_CODE ON)
target_compile_features(yieldc_runtime PRIVATE cxx_std_17)
target_compile_options(yieldc_runtime PRIVATE -Wall -Wextra)
target_link_libraries(yieldc_runtime PUBLIC yieldc_headers)

# These options come after the user's, and link-time optimisation would lose them.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64|i.86)$")
    set(switches src/fiber/context_portable.cpp src/fiber/context_x86_64.cpp)
    # The switch, and Valgrind's macros, are in AT&T syntax.
    set_property(SOURCE ${switches} src/platform/checkers.cpp
        APPEND PROPERTY COMPILE_OPTIONS -masm=att -fno-lto)
    # -fcf-protection marks an object as fit for Intel's shadow stacks, and a switch is not. The
    # linker drops the mark from a program with any unmarked object, so from those that use fibers.
    set_property(SOURCE ${switches} APPEND PROPERTY COMPILE_OPTIONS -fcf-protection=none)
endif()

install(TARGETS yieldc_headers yieldc_runtime EXPORT yieldcTargets
    ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR})
install(DIRECTORY include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
