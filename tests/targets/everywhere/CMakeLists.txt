# One program for every target that has a scheduler. Only bare metal adds a file, for its board.
cmake_minimum_required(VERSION 3.21)
project(everywhere LANGUAGES C)

find_package(yieldc REQUIRED)

add_executable(everywhere)
yieldc_sources(everywhere PRIVATE program.c OPTIONS --engine=stackless)
target_compile_options(everywhere PRIVATE -Os -Wall -Wextra -Werror)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "arm")
    target_sources(everywhere PRIVATE cortex_m3.c)
    target_link_options(everywhere PRIVATE
        -nostdlib -T${PROJECT_SOURCE_DIR}/cortex_m3.ld -Wl,--gc-sections)
    target_link_libraries(everywhere PRIVATE gcc)
elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL "avr")
    target_sources(everywhere PRIVATE avr.c)
    target_link_options(everywhere PRIVATE -Wl,--gc-sections)
endif()
