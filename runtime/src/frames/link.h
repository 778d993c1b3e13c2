// The hidden header in front of every allocated frame.
#pragma once

#include "../exported.h"

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace yc::runtime {

struct Segment;

struct Link {
    void *caller; // null if the driven frame called this one
    const yc_type *type;
    const yc_allocator *allocator; // null if the frame lies above another in its segment
    Segment *segment;              // null if the frame has a block to itself
};

extern const yc_allocator heap_allocator;
extern const yc_allocator *process_allocator;

// Builtins, because an unoptimised std::atomic needs the C++ library.
inline const yc_allocator &current_allocator() {
    return *__atomic_load_n(&process_allocator, __ATOMIC_ACQUIRE);
}

inline Link &link_of(void *frame) {
    return static_cast<Link *>(frame)[-1];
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
