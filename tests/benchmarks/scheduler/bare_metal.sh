#!/usr/bin/env bash
# Prints the code that each part of the scheduler adds to a program for a Cortex-M3, at -Os.
set -euo pipefail
source=$(realpath "$(dirname "$0")/../../..")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"

cmake -S "$source/runtime" -B . -G Ninja -DCMAKE_BUILD_TYPE=MinSizeRel \
    --toolchain "$source/samples/firmware/cortex-m3.cmake" >/dev/null
ninja >/dev/null
compile=(arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb -ffreestanding -I"$source/runtime/include")

# The code and constants that these functions need, beside the core.
size_with() {
    local wanted=(yc_scheduler_init yc_scheduler_run yc_task_spawn_handle yc_task_sleep_at
                  yc_wait_{offer,begin,poll,cancel} "$@")
    "${compile[@]}" -nostdlib -Wl,--gc-sections,--entry=yc_scheduler_run \
        "${wanted[@]/#/-Wl,--require-defined=}" libyieldc.a -o program
    arm-none-eabi-size program | awk 'NR == 2 { print $1 + $2 }'
}

core=$(size_with)
printf '%-32s %5d bytes  target 2048\n' 'tasks and timers' "$core"
add() {
    printf '%-32s %+5d bytes\n' "$1" $(($(size_with "${@:2}") - core))
}
add 'join, detach and cancel' yc_task_{join_at,detach,cancel}
add 'races of coroutines' yc_note_arm_{entered,left}
add 'channels' yc_channel_{create_in,send_at,receive_at,close}
add 'bells' yc_bell_{ring,wait_at}
add 'mutexes' yc_mutex_{lock_at,unlock}
add 'yc_task_await' yc_task_note_awaited

printf '#include <yieldc/board.h>\nyc_task_slot slot;\n' | "${compile[@]}" -xc -c - -o slot.o
printf '%-32s %5d bytes  target 32\n' 'a task, beyond its frame' \
    "$(arm-none-eabi-size slot.o | awk 'NR == 2 { print $3 }')"
