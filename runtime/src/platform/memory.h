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
// The same, where touching the first `guard_size` bytes faults.
std::byte *map_guarded_pages(std::size_t size, std::size_t guard_size);
void unmap_pages(void *pages, std::size_t size);
// Gives the memory back and keeps the addresses.
void discard_pages(void *pages, std::size_t size);

} // namespace yc::runtime
