# A project of its own, built with the host's installed yieldc:
#   cmake -S samples/firmware -B build-firmware --toolchain cortex-m3.cmake
#   cmake --build build-firmware --target emulate
# Then type $blink 3*71, $hanoi 3*72 and $halt*11, each followed by Enter.
cmake_minimum_required(VERSION 3.21)
project(firmware LANGUAGES C)

add_compile_options(-Os) # for the runtime too, which the package builds for the chip
find_package(yieldc REQUIRED)

set(MAX_FRAME 96 CACHE STRING "The largest frame that a task may have, in bytes")

add_executable(firmware board.c)
yieldc_sources(firmware PRIVATE tasks.c
    OPTIONS --engine=stackless --max-frame=${MAX_FRAME} --report=${PROJECT_BINARY_DIR}/frames.json)
target_compile_options(firmware PRIVATE -g -Wall -Wextra -Werror)
target_link_options(firmware PRIVATE -nostdlib -Wl,--gc-sections
    -T${PROJECT_SOURCE_DIR}/board.ld)
set_property(TARGET firmware PROPERTY LINK_DEPENDS ${PROJECT_SOURCE_DIR}/board.ld)

add_custom_target(emulate USES_TERMINAL
    COMMAND qemu-system-arm -M mps2-an385 -display none -monitor none -nic none -serial stdio
            -no-reboot -kernel $<TARGET_FILE:firmware>)
