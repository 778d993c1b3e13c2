/* A coroutine of any type, made by yc_handle_of or yc_new. Values pass by address. */
#ifndef YIELDC_HANDLE_H
#define YIELDC_HANDLE_H

#include "detail/chain.h"
#include "detail/checks.h"

typedef struct yc_handle {
    void *frame; /* null if yc_new found no memory; resuming then gives YC_NO_MEMORY */
    const yc_type *type;
    void (*release)(void *frame); /* null over the user's own frame */
} yc_handle;

#if !YC_IS_SDCC /* which passes no struct by value */

YC_STATIC yc_handle yc_make_handle(void *frame, const yc_type *type, void (*release)(void *)) {
    yc_handle handle;
    handle.frame = frame;
    handle.type = type;
    handle.release = release;
    return handle;
}

YC_STATIC void *yc_handle_part(yc_handle handle, size_t offset) {
    return handle.frame && offset ? (unsigned char *)handle.frame + offset : NULL;
}

/* An allocated frame that lacks only its arguments, or null. */
YC_STATIC void *yc_allocate_driven(const yc_type *type) {
    unsigned char *frame = (unsigned char *)yc_allocate(type);
    if (frame && type->inbox_offset)
        yc_zero(frame + type->inbox_offset, sizeof(yc_inbox));
    if (frame && type->chain_offset)
        yc_zero(frame + type->chain_offset, sizeof(yc_chain));
    return frame;
}

YC_STATIC yc_status yc_handle_next(yc_handle handle, void *out) {
    return handle.frame ? handle.type->resume(handle.frame, out) : YC_NO_MEMORY;
}

YC_STATIC yc_status yc_handle_resume(yc_handle handle) {
    return yc_handle_next(handle, NULL);
}

/* False while an earlier value is untaken, or if the coroutine is not a receiver. */
YC_STATIC yc_bool yc_handle_send(yc_handle handle, const void *value) {
    yc_inbox *inbox = (yc_inbox *)yc_handle_part(handle, handle.type->inbox_offset);
    if (inbox && handle.type->send)
        return handle.type->send(handle.frame, value);
    if (!inbox || !yc_fill_inbox(inbox))
        return 0;
    yc_copy(yc_handle_part(handle, handle.type->input_offset), value, handle.type->input_size);
    return 1;
}

YC_STATIC void yc_handle_close(yc_handle handle) {
    yc_inbox *inbox = (yc_inbox *)yc_handle_part(handle, handle.type->inbox_offset);
    if (inbox)
        yc_end_inbox(inbox);
}

YC_STATIC void yc_handle_result(yc_handle handle, void *out) {
    const void *result = yc_handle_part(handle, handle.type->result_offset);
    if (handle.type->take_result)
        handle.type->take_result(handle.frame, out);
    else if (result)
        yc_copy(out, result, handle.type->result_size);
}

/* Takes the frames of this coroutine's calls from `allocator`, which must outlive them, in place of
 * the process's. Call it after yc_init and before the first resume. */
YC_STATIC void yc_handle_set_allocator(yc_handle handle, const yc_allocator *allocator) {
    yc_chain *chain = (yc_chain *)yc_handle_part(handle, handle.type->chain_offset);
    if (chain && !yc_has_failed(chain))
        chain->allocator = allocator;
}

/* Also frees a frame from yc_new, after which the handle must not be used. */
YC_STATIC void yc_handle_destroy(yc_handle handle) {
    if (!handle.frame)
        return;
    handle.type->destroy(handle.frame);
    if (handle.release)
        handle.release(handle.frame);
}

/* The state of the driven frame: by default, the source line where it waits. */
YC_STATIC unsigned long yc_handle_state(yc_handle handle) {
    if (!handle.frame)
        return 0;
    if (handle.type->state_size == sizeof(unsigned char))
        return *(const unsigned char *)handle.frame;
    if (handle.type->state_size == sizeof(unsigned short))
        return *(const unsigned short *)handle.frame;
    return *(const yc_wide_state *)handle.frame;
}

/* With -DYC_DEBUG, these say who called them, for the message about a misused frame. */
#if YC_CHECKS_FRAMES
YC_STATIC yc_status yc_handle_next_at(const char *file, int line, yc_handle handle, void *out) {
    if (handle.frame)
        yc_note_caller(handle.type->name, file, line);
    return yc_handle_next(handle, out);
}

YC_STATIC void yc_handle_destroy_at(const char *file, int line, yc_handle handle) {
    if (handle.frame)
        yc_note_caller(handle.type->name, file, line);
    yc_handle_destroy(handle);
}

#define yc_handle_next(...) yc_handle_next_at(__FILE__, __LINE__, __VA_ARGS__)
#define yc_handle_resume(...) yc_handle_next_at(__FILE__, __LINE__, __VA_ARGS__, NULL)
#define yc_handle_destroy(...) yc_handle_destroy_at(__FILE__, __LINE__, __VA_ARGS__)
#endif

#endif

#endif
