// Windows grows a stack by itself, if it is laid out like a thread's and the thread's record
// (StackLimits) says where it lies. Only the pages in use are committed:
//
//     | reserved: the guard | reserved: room to grow | trap page | committed pages |
//                    ^ reserved_from                             ^ committed_from  ^ base
//
// Touching the trap page commits it, and makes a trap of the one below. At the end of the room,
// that raises EXCEPTION_STACK_OVERFLOW, whose handlers run in the top of the guard.
#include "../memory.h"

#include "api.h"

#include <cstdint>

namespace yc::runtime {
namespace {

constexpr std::size_t first_stack_pages = 2;
constexpr std::size_t room_for_handlers = std::size_t{64} * 1024;

std::byte *allocate_pages(void *at, std::size_t size, DWORD kind, DWORD access = PAGE_READWRITE) {
    return static_cast<std::byte *>(VirtualAlloc(at, size, kind, access));
}

// A reservation can only be released whole. So a larger one shows where there is room, and the
// aligned part is asked for again, unless another thread has taken it meanwhile.
std::byte *allocate_aligned_pages(std::size_t size) {
    for (;;) {
        std::byte *room = allocate_pages(nullptr, 2 * size, MEM_RESERVE);
        if (!room)
            return nullptr;
        VirtualFree(room, 0, MEM_RELEASE);
        std::byte *aligned = room + (-reinterpret_cast<std::uintptr_t>(room) & (size - 1));
        std::byte *pages = allocate_pages(aligned, size, MEM_RESERVE | MEM_COMMIT);
        if (pages || GetLastError() != ERROR_INVALID_ADDRESS)
            return pages;
    }
}

} // namespace

std::size_t page_size() {
    return 4096; // on every CPU that Windows now supports
}

std::byte *map_pages(std::size_t size) {
    return retry_without_idle_memory(
        [size] { return allocate_pages(nullptr, size, MEM_RESERVE | MEM_COMMIT); });
}

std::byte *map_aligned_pages(std::size_t size) {
    return retry_without_idle_memory([size] { return allocate_aligned_pages(size); });
}

std::byte *map_stack_pages(std::size_t size, std::size_t guard_size, StackLimits &limits) {
    return retry_without_idle_memory([&]() -> std::byte * {
        std::byte *pages = allocate_pages(nullptr, size, MEM_RESERVE);
        if (!pages)
            return nullptr;
        const std::size_t committed = first_stack_pages * page_size();
        limits.base = pages + size;
        limits.committed_from = limits.base - committed;
        limits.reserved_from = pages + guard_size - room_for_handlers - page_size();
        limits.room_for_handlers = room_for_handlers;
        if (allocate_pages(limits.committed_from, committed, MEM_COMMIT) &&
            allocate_pages(limits.committed_from - page_size(), page_size(), MEM_COMMIT,
                           PAGE_READWRITE | PAGE_GUARD))
            return pages;
        unmap_pages(pages, size);
        return nullptr;
    });
}

void unmap_pages(void *pages, std::size_t /*size*/) {
    VirtualFree(pages, 0, MEM_RELEASE);
}

// The pages stay committed: an evicted fiber may be copied back to them, from another stack.
void discard_pages(void *pages, std::size_t size) {
    auto *next = static_cast<std::byte *>(pages);
    const std::byte *end = next + size;
    MEMORY_BASIC_INFORMATION region;
    while (next < end && VirtualQuery(next, &region, sizeof region) != 0) {
        const auto left = static_cast<std::size_t>(end - next);
        const std::size_t length = region.RegionSize < left ? region.RegionSize : left;
        if (region.State == MEM_COMMIT && (region.Protect & PAGE_GUARD) == 0)
            allocate_pages(next, length, MEM_RESET);
        next += length;
    }
}

} // namespace yc::runtime
