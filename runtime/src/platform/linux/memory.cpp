#include "../memory.h"

#include "../checkers.h"

#include <cstdint>
#include <sys/mman.h>
#include <unistd.h>

namespace yc::runtime {
namespace {

std::byte *reserve(std::size_t size) {
    return retry_without_idle_memory([size] {
        void *pages = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        return pages == MAP_FAILED ? nullptr : static_cast<std::byte *>(pages);
    });
}

std::byte *put_to_use(std::byte *pages, std::size_t size) {
    if (!pages)
        return nullptr;
#ifdef MADV_NOHUGEPAGE
    // A huge page would charge megabytes for a stack's first touch.
    madvise(pages, size, MADV_NOHUGEPAGE);
#endif
    checkers::add_root(pages, size);
    return pages;
}

std::size_t distance_to_multiple(const std::byte *address, std::size_t size) {
    return -reinterpret_cast<std::uintptr_t>(address) & (size - 1);
}

} // namespace

std::size_t page_size() {
    return static_cast<std::size_t>(getpagesize());
}

std::byte *map_pages(std::size_t size) {
    return put_to_use(reserve(size), size);
}

std::byte *map_aligned_pages(std::size_t size) {
    // Mappings are placed side by side, so after one aligned mapping the next usually is too.
    std::byte *pages = reserve(size);
    if (distance_to_multiple(pages, size) == 0)
        return put_to_use(pages, size);
    munmap(pages, size);
    pages = reserve(2 * size);
    if (!pages)
        return nullptr;
    const std::size_t excess = distance_to_multiple(pages, size);
    if (excess > 0)
        munmap(pages, excess);
    munmap(pages + excess + size, size - excess);
    return put_to_use(pages + excess, size);
}

std::byte *map_stack_pages(std::size_t size, std::size_t guard_size, StackLimits & /*limits*/) {
    // The guard is a mapping of its own, which may be one too many.
    return retry_without_idle_memory([=]() -> std::byte * {
        std::byte *pages = map_pages(size);
        if (!pages || mprotect(pages, guard_size, PROT_NONE) == 0)
            return pages;
        unmap_pages(pages, size);
        return nullptr;
    });
}

void unmap_pages(void *pages, std::size_t size) {
    checkers::remove_root(pages, size);
    munmap(pages, size);
}

void discard_pages(void *pages, std::size_t size) {
    madvise(pages, size, MADV_DONTNEED);
}

} // namespace yc::runtime
