// Pages from the operating system. A request that is refused is made once more, as in heap.h.
#pragma once

#include "heap.h"

#include <cstddef>

namespace yc::runtime {

// `request` gives null without memory.
template <class Request> inline auto retry_without_idle_memory(Request request) {
    auto *memory = request();
    if (__builtin_expect(!memory, false) && yc_give_back_idle_memory())
        memory = request();
    return memory;
}

std::size_t page_size();

// Zeroed pages that cost nothing until touched, or null.
std::byte *map_pages(std::size_t size);
// The same at a multiple of `size`, which is a power of two.
std::byte *map_aligned_pages(std::size_t size);

// What the system must be told of a stack while a thread runs on it.
struct StackLimits {
#if YC_ON_WINDOWS              // context_windows.cpp copies these to and from the thread's record
    std::byte *base;           // its StackBase
    std::byte *committed_from; // StackLimit
    std::byte *reserved_from;  // DeallocationStack
    std::size_t room_for_handlers; // GuaranteedStackBytes
#endif
};

// Pages for a stack, which faults if it grows into the first `guard_size` bytes; or null.
std::byte *map_stack_pages(std::size_t size, std::size_t guard_size, StackLimits &limits);

void unmap_pages(void *pages, std::size_t size);
// Gives the memory back and keeps the addresses.
void discard_pages(void *pages, std::size_t size);

} // namespace yc::runtime
