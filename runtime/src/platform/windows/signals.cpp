// A vectored handler sees every exception first, and passes it on.
#include "../signals.h"

#include "api.h"

#include <intrin.h>

namespace yc::runtime {
namespace {

constexpr unsigned long reserved_from_in_thread_record = 0x1478; // see StackLimits

void (*fault_observer)(Fault);
void *fault_handler;

LONG CALLBACK on_exception(EXCEPTION_POINTERS *exception) {
    const EXCEPTION_RECORD &record = *exception->ExceptionRecord;
    ULONG_PTR address = 0;
    // An overflow is raised a little before the end, at a distance that depends on the version.
    if (record.ExceptionCode == EXCEPTION_STACK_OVERFLOW)
        address = __readgsqword(reserved_from_in_thread_record);
    else if (record.ExceptionCode == EXCEPTION_ACCESS_VIOLATION)
        address = record.ExceptionInformation[1];
    if (const auto *byte = reinterpret_cast<const std::byte *>(address))
        fault_observer({byte, byte});
    return EXCEPTION_CONTINUE_SEARCH;
}

} // namespace

void watch_faults(void (*observe)(Fault)) {
    fault_observer = observe;
    fault_handler = AddVectoredExceptionHandler(/*First=*/0, on_exception);
}

void stop_watching_faults() {
    if (fault_handler)
        RemoveVectoredExceptionHandler(fault_handler);
}

// Each stack keeps room for the handlers instead.
std::byte *add_signal_stack() {
    return nullptr;
}

void remove_signal_stack(std::byte * /*stack*/) {}

} // namespace yc::runtime
