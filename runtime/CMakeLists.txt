# libyieldc.a holds each layer that the target can have. cmake/Target.cmake finds out which.
cmake_minimum_required(VERSION 3.20)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    project(yieldc_runtime LANGUAGES C)
    if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CXX_COMPILER OR DEFINED ENV{CXX})
        enable_language(CXX)
    endif()
endif()

# These two layers call no library. The C in them suits any compiler.
set(frames
    frames/allocator.c
    frames/arena.c
    frames/chain.c
    frames/clone.c
    frames/jumps.c)
set(scheduler
    scheduler/bell.cpp
    scheduler/channel.cpp
    scheduler/describe.cpp
    scheduler/group.cpp
    scheduler/locks.cpp
    scheduler/repeated_waits.cpp
    scheduler/scheduler.cpp
    scheduler/task_calls.cpp
    scheduler/task_life.cpp
    scheduler/wait.cpp
    scheduler/waker.cpp)

# Saving calls no library either, but needs GCC or Clang.
set(archive
    archive/archive.c
    archive/cbor.c
    archive/checksum.c
    archive/allocation.c
    archive/items.c
    archive/lists.c
    archive/load.c
    archive/load_numbers.c
    archive/load_pointers.c
    archive/load_values.c
    archive/errors.c
    archive/save.c
    archive/save_pointers.c
    archive/save_values.c
    archive/waits.c
    archive/wide_numbers.c)

# For any system with a C library.
set(hosted
    platform/heap.c
    platform/messages.cpp
    platform/thread_life.cpp
    scheduler/hosted/dump.cpp
    scheduler/hosted/host.cpp
    scheduler/hosted/other_loops.cpp
    scheduler/hosted/task_table.cpp
    scheduler/hosted/thread_end.cpp
    scheduler/hosted/timers.cpp)

set(fibers
    fiber/checked_switch.cpp
    fiber/context_aarch64.cpp
    fiber/context_portable.cpp
    fiber/context_windows.cpp
    fiber/context_x86_64.cpp
    fiber/engine.cpp
    fiber/fiber.cpp
    fiber/lifetime.cpp
    fiber/pool.cpp
    fiber/save_store.cpp
    fiber/stack.cpp
    fiber/stackful.cpp
    fiber/stackful_callees.cpp
    fiber/stackful_guards.cpp
    fiber/thread_exit.cpp
    fiber/transfer.cpp
    platform/checkers.cpp
    scheduler/hosted/fiber_tasks.cpp)

# What each system provides to the layers above.
set(on_linux
    descriptors/calls.cpp
    descriptors/watcher.cpp
    platform/linux/library.cpp
    platform/linux/memory.cpp
    platform/linux/signal_mask.cpp
    platform/linux/readiness.cpp
    platform/linux/signals.cpp
    platform/linux/threads.cpp
    platform/linux/unwinding.cpp
    platform/linux/waiting.cpp)
set(on_windows
    platform/windows/library.cpp
    platform/windows/memory.cpp
    platform/windows/signals.cpp
    platform/windows/threads.cpp
    platform/windows/unwinding.cpp
    platform/windows/waiting.cpp)
set(on_wasi
    platform/wasi/memory.cpp
    platform/wasi/threads.cpp
    platform/wasi/waiting.cpp)
set(on_bare
    scheduler/bare/board.cpp)

include(cmake/Target.cmake)
if(NOT YIELDC_CAN_ALLOCATE) # see detail/compiler.h; CMake makes no empty library
    set(frames frames/arena.c)
endif()
set(sources ${frames} ${scheduler} ${on_${system}})
if(NOT system STREQUAL "bare")
    list(APPEND sources ${hosted})
endif()
if(is_like_gcc)
    list(APPEND sources ${archive})
endif()
if(YIELDC_HAS_FIBERS)
    list(APPEND sources ${fibers})
endif()
list(TRANSFORM sources PREPEND src/)

include(GNUInstallDirs)

add_library(yieldc_headers INTERFACE)
set_target_properties(yieldc_headers PROPERTIES EXPORT_NAME headers)
target_include_directories(yieldc_headers INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

add_library(yieldc_runtime STATIC)
set_target_properties(yieldc_runtime PROPERTIES EXPORT_NAME runtime OUTPUT_NAME yieldc)
target_link_libraries(yieldc_runtime PUBLIC yieldc_headers)
add_runtime_sources(${sources})

if(NOT TARGET yieldc::runtime) # the package has made them when it builds this for another machine
    add_library(yieldc::headers ALIAS yieldc_headers)
    add_library(yieldc::runtime ALIAS yieldc_runtime)
endif()

# These options come after the user's, and link-time optimisation would lose them.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64|i.86)$")
    set(switches src/fiber/context_portable.cpp src/fiber/context_windows.cpp
                 src/fiber/context_x86_64.cpp)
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
