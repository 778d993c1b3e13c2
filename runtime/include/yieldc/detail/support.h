/* What generated code is written in. Not for direct use. */
#ifndef YIELDC_DETAIL_SUPPORT_H
#define YIELDC_DETAIL_SUPPORT_H

#include "../status.h"
#include "fingerprint.h"
#include "warnings.h"

#include <stddef.h>

#if YC_LIKE_GCC
#define YC_UNUSED __attribute__((__unused__))
#else
#define YC_UNUSED
#endif
/* SDCC emits every static function, used or not, and inlines every inline one. So in these headers
 * a function is only inline, and the end of <yieldc.h> makes it only static for generated code. */
#if YC_IS_SDCC
#define YC_STATIC inline
#else
#define YC_STATIC static inline YC_UNUSED
#endif
#define YC_LARGE static YC_UNUSED

#if YC_LIKE_GCC
#define YC_FORCE_INLINE YC_STATIC __attribute__((__always_inline__))
#define YC_OUT_OF_LINE static YC_UNUSED __attribute__((__noinline__))
#define YC_EXPECT(value, usual) __builtin_expect(value, usual)
#else
#define YC_FORCE_INLINE YC_STATIC
#define YC_OUT_OF_LINE YC_STATIC
#define YC_EXPECT(value, usual) (value)
#endif

/* Less code than a call to it, which would also keep `io` in memory. GCC's -Os can't tell. */
#ifdef __OPTIMIZE_SIZE__
#define YC_TINY YC_FORCE_INLINE
#else
#define YC_TINY YC_STATIC
#endif

/* Makes Clang inline a recursive step into yc_run's loop. GCC does so by itself. */
#ifdef __clang__
#define YC_RECURSIVE YC_FORCE_INLINE
#else
#define YC_RECURSIVE YC_STATIC
#endif

#if YC_LIKE_GCC || defined(__TINYC__)
#define YC_ALIGNOF(T) __alignof__(T)
#elif YC_IS_SDCC
#define YC_ALIGNOF(T) 1
#else
#define YC_ALIGNOF(T)                                                                              \
    offsetof(                                                                                      \
        struct {                                                                                   \
            char before;                                                                           \
            T aligned;                                                                             \
        },                                                                                         \
        aligned)
#endif

/* A member that holds a frame with very many members, and that frame. They are bytes of the one
 * type that may hold any other. */
#if defined(__GNUC__) && !defined(__clang__)
#define YC_OPAQUE(T, name)                                                                         \
    unsigned char name[sizeof(T)] __attribute__((__aligned__(__alignof__(T))))
#else
#define YC_OPAQUE(T, name) T name
#endif
#define yc_frame_in(T, member) (*(T *)(void *)&(member))

/* Tells the optimiser that an object now holds unknown bytes. */
#if YC_LIKE_GCC
#define yc_forget(object) __asm__("" : : "r"(&(object)) : "memory")
#else
#define yc_forget(object) ((void)0)
#endif

/* Makes the linker look for a function, without the cost of calling it. */
#if YC_LIKE_GCC
#define yc_link_with(function) __asm__("" : : "r"(&(function)))
#else
#define yc_link_with(function)                                                                     \
    do {                                                                                           \
        void (*volatile yc_linked)(void) = (void (*)(void))(function);                             \
        (void)yc_linked;                                                                           \
    } while (0)
#endif

/* Starts the life of a union member that will be reached through pointers. Clang would otherwise
 * reorder its stores with those to the previous member, whose type differs; GCC keeps the order. */
#ifdef __clang__
#define yc_reuse(object) yc_forget(object)
#else
#define yc_reuse(object) ((void)&(object))
#endif

/* Follows the store of the final state. Clang would otherwise merge it with a yield's store,
 * through a byte register that still holds the old state, and so make each resume wait for the
 * last. */
#ifdef __clang__
#define yc_keep_apart() __asm__("")
#else
#define yc_keep_apart() ((void)0)
#endif

/* For a body that yields in one loop: it mostly resumes there, and seldom finishes. Without these
 * hints the loop is laid out with a second jump. */
#if YC_LIKE_GCC
#define yc_mostly(state, usual) __builtin_expect((long)(state), usual)
#else
#define yc_mostly(state, usual) (state)
#endif
#if defined(__GNUC__) && __GNUC__ >= 5 && !defined(__clang__)
#define yc_seldom()                                                                                \
    __extension__({                                                                                \
        __label__ yc_here;                                                                         \
    yc_here:                                                                                       \
        __attribute__((__cold__, __unused__));                                                     \
    })
#else
#define yc_seldom() ((void)0)
#endif

/* Tells the gdb script what a frame holds in each state. */
#if defined(__GNUC__) && (defined(YC_DEBUG) || !defined(__OPTIMIZE__))
#define YC_DEBUG_MAP(name, text)                                                                   \
    __extension__ static const char(name)[] __attribute__((__used__)) = text;
#else
#define YC_DEBUG_MAP(name, text)
#endif

#ifdef __cplusplus
#define YC_ALIGNAS alignas
#define YC_ONLY_FOR_C = nullptr /* a member that C++ need not mention */
typedef bool yc_bool;
extern "C" {
#else
#define YC_ALIGNAS _Alignas
#define YC_ONLY_FOR_C
typedef _Bool yc_bool;
#endif

#if defined(__SIZEOF_INT__) && __SIZEOF_INT__ >= 4
typedef unsigned yc_wide_state;
#else
typedef unsigned long yc_wide_state;
#endif

/* In a struct that is returned, a status of this width gets a register to itself. */
typedef ptrdiff_t yc_wide_status;

/* The input side of a receiver. The value itself lies beside it in the frame. */
typedef struct yc_inbox {
    unsigned char full;
    unsigned char closed;
} yc_inbox;

/* The allocated frames above a driven one. */
typedef struct yc_chain {
    void *innermost;
    /* Null for the process's. Once there has been no memory, it says that instead; see chain.h. */
    const struct yc_allocator *allocator;
} yc_chain;

/* What the driven coroutine yields and receives, for twins, which have no such types of their own.
 * Each type has its canonical name, or null. */
typedef struct yc_values {
    const char *yielded;
    size_t yielded_size, yielded_align;
    const char *received;
    size_t received_size, received_align;
    yc_bool has_no_driver; /* ordinary code made the call, and so nothing may suspend */
} yc_values;

/* What one resume shares with every coroutine in the chain. */
typedef struct yc_io {
    void *out; /* null drops the value */
    void *input;
    yc_inbox *inbox;
    yc_chain *chain;
    struct yc_window *window YC_ONLY_FOR_C; /* null if calls that allocate must use the chain */
    const yc_values *values YC_ONLY_FOR_C;  /* null if it takes no values, or no twin asks */
} yc_io;

typedef void yc_any_function(void);

/* How the scheduler, which has no C++ library, carries an exception from a task to its joiner. */
typedef struct yc_exceptions {
    /* Resumes. If that throws, it sets *exception and gives YC_DONE. */
    yc_status (*resume)(void *frame, void **exception);
    /* Each of these takes the exception over, and only the last returns. */
    void (*rethrow)(void *exception);
    void (*terminate)(void *exception);
    void (*discard)(void *exception);
} yc_exceptions;

/* A coroutine without its type. An offset is 0, the state's own, if the frame lacks that part. */
typedef struct yc_type {
    const char *name;
    yc_status (*step)(void *frame, yc_io *io);
    void (*cancel)(void *frame);
    yc_status (*resume)(void *frame, void *out);
    void (*destroy)(void *frame);
    size_t size, align, state_size;
    size_t result_offset, result_size;
    size_t inbox_offset, input_offset, input_size;
    size_t chain_offset;
    /* Null unless the values are C++ objects, which can't be copied as bytes. */
    yc_bool (*send)(void *frame, const void *value);
    void (*take_result)(void *frame, void *out);
    const yc_exceptions *exceptions;      /* null if it can't throw */
    yc_any_function *start YC_ONLY_FOR_C; /* see start.h */
} yc_type;

/* A step returns this to have the frame that it pushed run next. Drivers never see it. */
#define YC_CALLING ((yc_status)(YC_NEEDS_INPUT + 1))

#if YC_IS_SDCC /* where each inlined loop would take some of the 8051's 128 bytes */
#include <string.h>
#define yc_copy(to, from, size) ((void)memcpy((void *)(to), (const void *)(from), size))
#define yc_zero(object, size) ((void)memset((void *)(object), 0, size))
#else

/* The pointers are volatile so that they take a volatile object too. */
YC_STATIC void yc_copy(volatile void *to, const volatile void *from, size_t size) {
    union {
        const volatile void *any;
        unsigned char *bytes;
    } target, source;
    target.any = to;
    source.any = from;
#if YC_LIKE_GCC && __STDC_HOSTED__
    if (__builtin_constant_p(size) && size <= 64) {
        __builtin_memcpy(target.bytes, source.bytes, size);
        return;
    }
#endif
    while (size-- > 0)
        *target.bytes++ = *source.bytes++;
}

YC_STATIC void yc_zero(volatile void *object, size_t size) {
    union {
        volatile void *any;
        unsigned char *bytes;
    } target;
    target.any = object;
#if YC_LIKE_GCC && __STDC_HOSTED__
    if (__builtin_constant_p(size) && size <= 64) {
        __builtin_memset(target.bytes, 0, size);
        return;
    }
#endif
    while (size-- > 0)
        *target.bytes++ = 0;
}

#endif

/* Generated code names no member of these structs, since the user's macros may have taken them. */

/* Returning the struct instead would call memcpy on some processors. */
YC_TINY void yc_set_io(yc_io *io, void *out, void *input, yc_inbox *inbox, yc_chain *chain) {
    io->out = out;
    io->input = input;
    io->inbox = inbox;
    io->chain = chain;
    io->window = NULL;
    io->values = NULL;
}

YC_TINY void *yc_output(const yc_io *io) {
    return io->out;
}

YC_TINY yc_bool yc_starved(const yc_io *io) {
    return !io->inbox->full && !io->inbox->closed;
}

YC_TINY yc_bool yc_has_input(const yc_io *io) {
    return io->inbox->full;
}

YC_TINY void *yc_take_input(yc_io *io) {
    io->inbox->full = 0;
    return io->input;
}

/* What only a frame that may be saved keeps, since its state shows neither. One that has finished
 * still seems to run: a cleanup may have freed it, so it is not touched. */
enum { YC_IS_RUNNING = 1, YC_WAS_DESTROYED = 2 };

YC_FORCE_INLINE void yc_note_running(unsigned char *activity) {
    *activity |= YC_IS_RUNNING;
}

YC_FORCE_INLINE yc_status yc_note_stopped(unsigned char *activity, yc_status status) {
    if (status != YC_DONE)
        *activity = 0;
    return status;
}

/* Those two in other halves, so that many places can share the first: it empties the inbox. */
YC_TINY yc_bool yc_claim_input(yc_io *io) {
    const yc_bool was_full = io->inbox->full;
    io->inbox->full = 0;
    return was_full;
}

YC_TINY void *yc_claimed_input(const yc_io *io) {
    return io->input;
}

/* False if the inbox is full already. */
YC_STATIC yc_bool yc_fill_inbox(yc_inbox *inbox) {
    if (inbox->full)
        return 0;
    inbox->full = 1;
    return 1;
}

YC_STATIC void yc_end_inbox(yc_inbox *inbox) {
    inbox->closed = 1;
}

#ifdef __cplusplus
}
#endif

#endif
