/* Giving the copy of a driven frame a chain of its own. */
#include "link.h"

/* Copies `count` frames, outermost first, the order in which allocators stack. Links point the
 * other way, so the span is halved: that needs no memory, leaves the original untouched, and nests
 * no deeper than `count` has bits. */
static yc_bool copy_frames(void *innermost, size_t count, yc_chain *copy) {
    while (count > 1) {
        const size_t inner_count = count / 2;
        void *outer = innermost;
        for (size_t i = 0; i < inner_count; i++)
            outer = yc_link_of(outer)->caller;
        if (!copy_frames(outer, count - inner_count, copy))
            return 0;
        count = inner_count;
    }
    const yc_type *type = yc_link_of(innermost)->type;
    void *frame = yc_push_any(copy, type);
    if (frame)
        yc_copy_bytes(frame, innermost, type->size);
    return frame != NULL;
}

yc_bool yc_duplicate_chain(yc_chain *chain) {
    void *innermost = chain->innermost;
    size_t count = 0;
    for (void *frame = innermost; frame; frame = yc_link_of(frame)->caller)
        count++;
    chain->innermost = NULL;
    if (count == 0 || yc_has_failed(chain) || copy_frames(innermost, count, chain))
        return 1;
    while (chain->innermost)
        yc_pop_any(chain, NULL);
    yc_fail_chain(chain);
    return 0;
}
