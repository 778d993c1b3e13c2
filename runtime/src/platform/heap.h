/* The C library's heap. On bare metal there is none, and every request fails.
 *
 * A thread keeps its idle stacks for reuse, and they can use up the address space or the number of
 * mappings. So a request that is refused has them given back, and is made once more. */
#ifndef YIELDC_PLATFORM_HEAP_H
#define YIELDC_PLATFORM_HEAP_H

#include "../exported.h"
#include "system.h"

#if YC_HAS_LIBC

#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* `align` is a power of two. Null without memory. */
void *yc_heap_allocate(size_t size, size_t align);
void yc_heap_release(void *block);

/* `give_back` frees what the calling thread keeps idle, and tells whether there was any. */
void yc_set_idle_memory_source(yc_bool (*give_back)(void));
yc_bool yc_give_back_idle_memory(void);

#ifdef __cplusplus
}
#endif

#define yc_copy_bytes(to, from, size) memcpy(to, from, size)

#else

#define yc_heap_allocate(size, align) ((void)(size), (void)(align), (void *)0)
#define yc_heap_release(block) ((void)(block))
#define yc_copy_bytes(to, from, size) yc_copy(to, from, size)

#endif

#endif
