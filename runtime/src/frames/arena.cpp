// A stacking allocator over the user's buffer.
#include "../exported.h"

#include <cstddef>
#include <cstdint>

namespace {

// Lies just before its block.
struct Mark {
    Mark *below;
    std::size_t used_before;
    bool released;
};

void *arena_allocate(void *context, std::size_t size, std::size_t align) {
    auto &arena = *static_cast<yc_arena *>(context);
    if (align < alignof(Mark))
        align = alignof(Mark);
    const auto earliest =
        reinterpret_cast<std::uintptr_t>(arena.buffer) + arena.used + sizeof(Mark);
    const std::size_t overhead = sizeof(Mark) + (-earliest & (align - 1));
    const std::size_t room = arena.size - arena.used;
    if (overhead > room || size > room - overhead)
        return nullptr;

    void *block = arena.buffer + arena.used + overhead;
    Mark *mark = static_cast<Mark *>(block) - 1;
    *mark = {static_cast<Mark *>(arena.last), arena.used, false};
    arena.last = mark;
    arena.used += overhead + size;
    return block;
}

void arena_release(void *context, void *block, std::size_t /*size*/) {
    auto &arena = *static_cast<yc_arena *>(context);
    static_cast<Mark *>(block)[-1].released = true;
    auto *top = static_cast<Mark *>(arena.last);
    for (; top && top->released; top = top->below)
        arena.used = top->used_before;
    arena.last = top;
}

} // namespace

const yc_allocator *yc_arena_init(yc_arena *arena, void *buffer, size_t size) {
    *arena = {{arena_allocate, arena_release, arena},
              static_cast<unsigned char *>(buffer),
              size,
              0,
              nullptr};
    return &arena->allocator;
}
