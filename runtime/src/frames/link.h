// Laying out an allocated frame behind its link.
#pragma once

#include "../exported.h"
#include "../platform/memory.h"

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace yc::runtime {

using Link = yc_link;

extern const yc_allocator heap_allocator;

// Builtins, because an unoptimised std::atomic needs the C++ library.
inline const yc_allocator &current_allocator() {
    const yc_allocator *user = __atomic_load_n(&yc_user_allocator, __ATOMIC_ACQUIRE);
    return user ? *user : heap_allocator;
}

inline Link &link_of(void *frame) {
    return *yc_link_of(frame);
}

constexpr std::size_t round_up(std::size_t size, std::size_t align) {
    return (size + align - 1) & ~(align - 1);
}

inline std::size_t frame_align(const yc_type &type) {
    return type.align > alignof(Link) ? type.align : alignof(Link);
}

// Whole words, so that one store clears a state of any width.
inline std::size_t frame_size(const yc_type &type) {
    return round_up(type.size, alignof(Link));
}

inline void *open_frame(void *frame, const Link &link) {
    static_assert(sizeof(yc_wide_state) <= alignof(Link));
    link_of(frame) = link;
    std::memset(frame, 0, sizeof(yc_wide_state));
    return frame;
}

// A frame in a block of its own, or null.
void *allocate_frame(const yc_allocator &allocator, const yc_type &type, void *caller);

} // namespace yc::runtime
