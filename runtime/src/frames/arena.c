/* A stacking allocator over the user's buffer. */
#include "../exported.h"

/* Lies just before its block. */
typedef struct arena_mark {
    struct arena_mark *below;
    size_t used_before;
    yc_bool is_released;
} arena_mark;

static void *allocate_in_arena(void *context, size_t size, size_t align) {
    yc_arena *arena = (yc_arena *)context;
    const size_t strictest = align < YC_ALIGNOF(arena_mark) ? YC_ALIGNOF(arena_mark) : align;
    const size_t earliest = (size_t)(uintptr_t)arena->buffer + arena->used + sizeof(arena_mark);
    const size_t overhead = sizeof(arena_mark) + ((0 - earliest) & (strictest - 1));
    const size_t room = arena->size - arena->used;
    if (overhead > room || size > room - overhead)
        return NULL;

    void *block = arena->buffer + arena->used + overhead;
    arena_mark *mark = (arena_mark *)block - 1;
    mark->below = (arena_mark *)arena->last;
    mark->used_before = arena->used;
    mark->is_released = 0;
    arena->last = mark;
    arena->used += overhead + size;
    return block;
}

static void release_to_arena(void *context, void *block, size_t size) {
    yc_arena *arena = (yc_arena *)context;
    arena_mark *top = (arena_mark *)arena->last;
    (void)size;
    ((arena_mark *)block - 1)->is_released = 1;
    for (; top && top->is_released; top = top->below)
        arena->used = top->used_before;
    arena->last = top;
}

const yc_allocator *yc_arena_init(yc_arena *arena, void *buffer, size_t size) {
    arena->allocator.allocate = allocate_in_arena;
    arena->allocator.release = release_to_arena;
    arena->allocator.context = arena;
    arena->buffer = (unsigned char *)buffer;
    arena->size = size;
    arena->used = 0;
    arena->last = NULL;
    return &arena->allocator;
}
