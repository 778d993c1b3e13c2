#include "../waiting.h"

#include "api.h"

namespace yc::runtime {
namespace {

SRWLOCK bell_lock = SRWLOCK_INIT;

// Rounded up, or the last part of a sleep would spin.
DWORD milliseconds_of(uint64_t nanoseconds) {
    const uint64_t rounded = nanoseconds / 1000000 + (nanoseconds % 1000000 != 0 ? 1 : 0);
    return rounded < INFINITE ? static_cast<DWORD>(rounded) : INFINITE - 1;
}

HANDLE event_of(Alarm alarm) {
    return reinterpret_cast<HANDLE>(alarm.handle);
}

} // namespace

uint64_t now() {
    constexpr uint64_t billion = 1000000000;
    LARGE_INTEGER counter, frequency;
    QueryPerformanceCounter(&counter);
    QueryPerformanceFrequency(&frequency);
    const auto ticks = static_cast<uint64_t>(counter.QuadPart);
    const auto per_second = static_cast<uint64_t>(frequency.QuadPart);
    return ticks / per_second * billion + ticks % per_second * billion / per_second;
}

uint64_t rough_now() {
    return now();
}

void sleep_thread(uint64_t nanoseconds) {
    Sleep(milliseconds_of(nanoseconds));
}

bool open_alarm(Alarm &alarm) {
    alarm.handle = reinterpret_cast<intptr_t>(
        CreateEventA(nullptr, /*bManualReset=*/FALSE, /*bInitialState=*/FALSE, nullptr));
    return alarm.handle != 0;
}

void close_alarm(Alarm alarm) {
    CloseHandle(event_of(alarm));
}

void sound_alarm(Alarm alarm) {
    SetEvent(event_of(alarm));
}

void sleep_until_alarm(Alarm alarm, uint64_t nanoseconds) {
    WaitForSingleObject(event_of(alarm), milliseconds_of(nanoseconds));
}

void lock_bells() {
    AcquireSRWLockExclusive(&bell_lock);
}

void unlock_bells() {
    ReleaseSRWLockExclusive(&bell_lock);
}

} // namespace yc::runtime
