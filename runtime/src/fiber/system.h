// Memory straight from the operating system, and the last resort.
#pragma once

#include <cstddef>

namespace yc::runtime {

std::size_t page_size();

// Zeroed pages that cost nothing until touched, or null.
std::byte *map_pages(std::size_t size);
// The same at a multiple of `size`, which is a power of two.
std::byte *map_aligned_pages(std::size_t size);
void unmap_pages(void *pages, std::size_t size);
// Gives the memory back and keeps the addresses.
void discard_pages(void *pages, std::size_t size);

// For misuse that has no status to be reported in.
[[noreturn]] void fatal(const char *where, const char *message);

} // namespace yc::runtime
