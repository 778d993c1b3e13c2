// Memory from the operating system and from malloc.
//
// A thread keeps its idle stacks for reuse, and they can use up the address space or the number of
// mappings. So a request that is refused has them given back, and is made once more.
#pragma once

#include <cstddef>

namespace yc::runtime {

// `give_back` frees what the calling thread keeps idle, and tells whether there was any.
void set_idle_memory_source(bool (*give_back)());
[[gnu::cold]] bool give_back_idle_memory();

// `request` gives null without memory.
template <class Request> inline auto retry_without_idle_memory(Request request) {
    auto *memory = request();
    if (__builtin_expect(!memory, false) && give_back_idle_memory())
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
