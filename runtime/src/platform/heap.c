#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200112L /* for posix_memalign under -std=c99 */
#endif

#include "heap.h"

#if YC_ON_WINDOWS

#include <malloc.h>

/* Such a block can't be given to `free`, so all are made this way. */
static void *request_block(size_t size, size_t align) {
    return _aligned_malloc(size, align < 2 * sizeof(void *) ? 2 * sizeof(void *) : align);
}

void yc_heap_release(void *block) {
    _aligned_free(block);
}

#else

static void *request_block(size_t size, size_t align) {
    void *block = NULL;
    if (align <= 2 * sizeof(void *))
        return malloc(size);
    return posix_memalign(&block, align, size) == 0 ? block : NULL;
}

void yc_heap_release(void *block) {
    free(block);
}

#endif

static yc_bool (*idle_memory_source)(void);

void yc_set_idle_memory_source(yc_bool (*give_back)(void)) {
    __atomic_store_n(&idle_memory_source, give_back, __ATOMIC_RELAXED);
}

yc_bool yc_give_back_idle_memory(void) {
    yc_bool (*const give_back)(void) = __atomic_load_n(&idle_memory_source, __ATOMIC_RELAXED);
    return give_back && give_back();
}

void *yc_heap_allocate(size_t size, size_t align) {
    void *block = request_block(size, align);
    if (YC_EXPECT(!block, 0) && yc_give_back_idle_memory())
        block = request_block(size, align);
    return block;
}
