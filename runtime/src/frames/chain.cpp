// The allocated frames above a driven one.
//
// With a user's allocator each frame is one block. With the default one a chain stacks its frames
// in segments from malloc, so that a call is a pointer bump and needs no state outside the chain:
//
//     | Link | frame | Link | frame | ...free... | Segment |
//
// The first segment fits one frame exactly, since most chains get no deeper. A window
// (detail/start.h) lies in those segments too, so its frames need only their links to join.
#include "link.h"

#include <cstdlib>
#include <limits>

struct yc_segment {
    std::byte *begin;
    yc_segment *spare; // the emptied one above, kept so that calls across the boundary stay cheap
};

namespace yc::runtime {
namespace {

using Segment = yc_segment;

constexpr std::size_t segment_growth = 4;
constexpr std::size_t segment_growth_limit = std::size_t{64} * 1024;
constexpr std::size_t widest_window = std::size_t{8} * 1024;

// How far after `used` a frame would lie.
std::size_t gap_after(const std::byte *used, const yc_type &type) {
    const auto earliest = reinterpret_cast<std::uintptr_t>(used) + sizeof(Link);
    return sizeof(Link) + (-earliest & (type.align - 1));
}

bool fits_after(const std::byte *used, const Segment *segment, const yc_type &type) {
    return reinterpret_cast<std::uintptr_t>(used) + gap_after(used, type) + type.size <=
           reinterpret_cast<std::uintptr_t>(segment);
}

void free_segment(Segment *segment) {
    if (segment)
        std::free(segment->begin);
}

std::size_t room_after(const std::byte *used, const Segment *segment) {
    return static_cast<std::size_t>(reinterpret_cast<const std::byte *>(segment) - used);
}

// `size` is the least that it must hold.
Segment *new_segment(const Segment *below, std::size_t size) {
    if (below) {
        const std::size_t previous = room_after(below->begin, below);
        const std::size_t grown = previous < segment_growth_limit / segment_growth
                                      ? previous * segment_growth
                                      : segment_growth_limit;
        size = size > grown ? size : grown;
    }
    auto *begin = static_cast<std::byte *>(
        retry_without_idle_memory([size] { return std::malloc(size + sizeof(Segment)); }));
    if (!begin)
        return nullptr;
    auto *segment = reinterpret_cast<Segment *>(begin + size);
    *segment = {begin, nullptr};
    return segment;
}

Segment *segment_of(void *frame) {
    return frame ? link_of(frame).segment : nullptr;
}

void *open_segment(void *caller, const yc_type &type) {
    Segment *below = segment_of(caller);
    Segment *segment = nullptr;
    if (below) {
        segment = below->spare;
        below->spare = nullptr;
    }
    if (!segment || !fits_after(segment->begin, segment, type)) {
        free_segment(segment);
        segment =
            new_segment(below, sizeof(Link) + frame_align(type) - alignof(Link) + frame_size(type));
        if (!segment)
            return nullptr;
    }
    return open_frame(segment->begin + gap_after(segment->begin, type),
                      {caller, &type, &heap_allocator, segment});
}

[[gnu::noinline]] void *push_block(yc_chain &chain, const yc_type &type) {
    const yc_allocator &allocator = current_allocator();
    void *frame = &allocator == &heap_allocator ? open_segment(chain.innermost, type)
                                                : allocate_frame(allocator, type, chain.innermost);
    if (frame)
        chain.innermost = frame;
    return frame;
}

[[gnu::noinline]] void release_block(void *frame) {
    Segment *segment = link_of(frame).segment;
    if (!segment) {
        yc_release(frame);
        return;
    }
    free_segment(segment->spare);
    segment->spare = nullptr;
    Segment *below = segment_of(link_of(frame).caller);
    if (below && !below->spare)
        below->spare = segment;
    else
        free_segment(segment);
}

inline void *push(yc_chain &chain, const yc_type &type) {
    void *caller = chain.innermost;
    if (caller && &current_allocator() == &heap_allocator) {
        const Link &link = link_of(caller);
        std::byte *used = static_cast<std::byte *>(caller) + frame_size(*link.type);
        if (fits_after(used, link.segment, type)) {
            void *frame = used + gap_after(used, type);
            chain.innermost = frame;
            return open_frame(frame, {caller, &type, nullptr, link.segment});
        }
    }
    return push_block(chain, type);
}

inline void pop(yc_chain &chain) {
    void *frame = chain.innermost;
    chain.innermost = link_of(frame).caller;
    if (link_of(frame).allocator)
        release_block(frame);
}

[[gnu::noinline]] void pop_with_result(yc_chain &chain, void *result) {
    const yc_type &type = *link_of(chain.innermost).type;
    std::memcpy(result, static_cast<std::byte *>(chain.innermost) + type.result_offset,
                type.result_size);
    pop(chain);
}

// `count` frames, from `innermost` outwards.
struct Span {
    void *innermost;
    std::size_t count;
};

// Copies outermost first, the order in which allocators stack. Links point the other way, so
// spans are halved: that needs no memory and leaves the original untouched.
bool copy_frames(Span all, yc_chain &copy) {
    Span pending[std::numeric_limits<std::size_t>::digits + 1];
    std::size_t pending_count = 0;
    pending[pending_count++] = all;
    while (pending_count > 0) {
        Span span = pending[--pending_count];
        while (span.count > 1) {
            const std::size_t half = span.count / 2;
            pending[pending_count++] = {span.innermost, half};
            for (std::size_t i = 0; i < half; i++)
                span.innermost = link_of(span.innermost).caller;
            span.count -= half;
        }
        const yc_type &type = *link_of(span.innermost).type;
        void *frame = push(copy, type);
        if (!frame)
            return false;
        std::memcpy(frame, span.innermost, type.size);
    }
    return true;
}

} // namespace
} // namespace yc::runtime

using namespace yc::runtime;

void *yc_push_any(yc_chain *chain, const yc_type *type) {
    return push(*chain, *type);
}

void yc_pop_any(yc_chain *chain, void *result) {
    if (result)
        pop_with_result(*chain, result);
    else
        pop(*chain);
}

// The window is the rest of the innermost frame's segment, or else the spare one above that.
yc_bool yc_open_window(yc_window *window, yc_chain *chain, size_t need) {
    if (window->top) {
        const std::size_t twice =
            2 * (static_cast<std::size_t>(window->top - window->begin) + need);
        window->wanted = twice < widest_window ? twice : widest_window;
        return false;
    }
    const std::size_t enough = need > window->wanted / 2 ? need : window->wanted / 2;
    Segment *below = segment_of(chain->innermost);
    Segment *segment = below;
    auto *begin = static_cast<std::byte *>(chain->innermost);
    if (below)
        begin += frame_size(*link_of(begin).type);
    if (!below || room_after(begin, below) < enough) {
        segment = below ? below->spare : nullptr;
        if (!segment || room_after(segment->begin, segment) < enough) {
            free_segment(segment);
            segment = new_segment(below, need > window->wanted ? need : window->wanted);
            if (below)
                below->spare = segment;
            if (!segment)
                return false;
        }
        begin = segment->begin;
    }
    window->begin = window->top = reinterpret_cast<char *>(begin);
    window->end = reinterpret_cast<char *>(segment);
    window->segment = segment;
    window->owns_segment = !below;
    return true;
}

void yc_close_window(yc_window *window, yc_chain *chain) {
    auto *used = reinterpret_cast<std::byte *>(window->begin);
    const auto *top = reinterpret_cast<std::byte *>(window->top);
    Segment *segment = window->segment;
    window->top = window->end = nullptr;
    window->depth = 0;
    if (used == top) {
        if (window->owns_segment)
            free_segment(segment);
        return;
    }
    const yc_allocator *allocator = nullptr;
    if (used == segment->begin) {
        allocator = &heap_allocator;
        if (!window->owns_segment)
            segment_of(chain->innermost)->spare = nullptr;
    }
    for (; used != top; allocator = nullptr) {
        const yc_type *type = nullptr;
        std::memcpy(static_cast<void *>(&type), used, sizeof(void *));
        std::byte *frame = used + gap_after(used, *type);
        link_of(frame) = {chain->innermost, type, allocator, segment};
        chain->innermost = frame;
        used = frame + frame_size(*type);
    }
}

void yc_unwind(yc_chain *chain) {
    while (void *frame = chain->innermost) {
        if (const auto cancel = link_of(frame).type->cancel)
            cancel(frame);
        pop(*chain);
    }
}

yc_bool yc_duplicate_chain(yc_chain *chain) {
    Span all{chain->innermost, 0};
    for (void *frame = all.innermost; frame; frame = link_of(frame).caller)
        all.count++;
    chain->innermost = nullptr;
    if (all.count == 0 || copy_frames(all, *chain))
        return true;
    while (chain->innermost)
        pop(*chain);
    chain->error = YC_NO_MEMORY;
    return false;
}
