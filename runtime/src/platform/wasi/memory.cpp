// WebAssembly has one flat memory, and no pages to map.
#include "../memory.h"

namespace yc::runtime {

std::byte *map_pages(std::size_t size) {
    constexpr std::size_t cache_line = 64;
    void *block = yc_heap_allocate(size, cache_line);
    return static_cast<std::byte *>(block ? memset(block, 0, size) : nullptr);
}

void unmap_pages(void *pages, std::size_t /*size*/) {
    yc_heap_release(pages);
}

} // namespace yc::runtime
