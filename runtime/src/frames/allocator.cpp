// The process's allocator, and frames that have a block to themselves.
#include "link.h"

#include <cstdlib>

namespace yc::runtime {
namespace {

void *heap_allocate(void * /*context*/, std::size_t size, std::size_t align) {
    if (align <= alignof(std::max_align_t))
        return std::malloc(size);
    void *block = nullptr;
    return posix_memalign(&block, align, size) == 0 ? block : nullptr;
}

void heap_release(void * /*context*/, void *block, std::size_t /*size*/) {
    std::free(block);
}

std::size_t header_size(const yc_type &type) {
    return round_up(sizeof(Link), frame_align(type));
}

// The user's allocator is asked only once, since idle stacks are none of its memory.
[[gnu::cold, gnu::noinline]] void *allocate_frame_again(const yc_allocator &allocator,
                                                        const yc_type &type, void *caller) {
    const bool may_succeed = &allocator == &heap_allocator && give_back_idle_memory();
    return may_succeed ? allocate_frame(allocator, type, caller) : nullptr;
}

} // namespace

const yc_allocator heap_allocator{heap_allocate, heap_release, nullptr};

void *allocate_frame(const yc_allocator &allocator, const yc_type &type, void *caller) {
    const std::size_t header = header_size(type);
    auto *block = static_cast<std::byte *>(
        allocator.allocate(allocator.context, header + frame_size(type), frame_align(type)));
    if (!block)
        return allocate_frame_again(allocator, type, caller);
    return open_frame(block + header, {caller, &type, &allocator, nullptr});
}

} // namespace yc::runtime

using namespace yc::runtime;

const yc_allocator *yc_user_allocator = nullptr;

const yc_allocator *yc_set_allocator(const yc_allocator *allocator) {
    const yc_allocator *previous = __atomic_exchange_n(
        &yc_user_allocator, allocator == &heap_allocator ? nullptr : allocator, __ATOMIC_ACQ_REL);
    return previous ? previous : &heap_allocator;
}

void *yc_allocate(const yc_type *type) {
    return allocate_frame(current_allocator(), *type, nullptr);
}

void yc_release(void *frame) {
    if (!frame)
        return;
    const Link link = link_of(frame);
    const std::size_t header = header_size(*link.type);
    link.allocator->release(link.allocator->context, static_cast<std::byte *>(frame) - header,
                            header + frame_size(*link.type));
}
