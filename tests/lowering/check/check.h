/* What the cases check themselves with. It is compiled apart, so optimisers can't see into it. */
#ifndef CHECK_H
#define CHECK_H

#include <stddef.h>
#include <yieldc.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef void integer_check(long long actual, long long expected);
typedef void text_check(const char *actual, const char *expected);
integer_check *integer_check_at(const char *file, int line);
text_check *text_check_at(const char *file, int line);

/* expect(actual, expected). These take no macro arguments, so that what a case writes between the
 * parentheses is plain source text to yieldc. */
#define expect integer_check_at(__FILE__, __LINE__)
#define expect_text text_check_at(__FILE__, __LINE__)

/* The trace is a line of words: what the case marks and notes, and the values that it yields. */
void mark(const char *word);
int note(int value);
const char *take_trace(void);

/* How many suspensions were recorded since the last call. */
int suspensions(void);

/* Records what a resume gave and overwrites the stack that it used. False once it is done. */
int record(yc_status status, const int *value);

int opaque(int value);
void *escape(const volatile void *address);
int is_aligned(const volatile void *address, size_t alignment);
void fill_with_rubbish(void *object, size_t size);

/* The exit status for main. */
int finish(void);

#ifdef __cplusplus
}
#endif

/* check.hpp has the same for C++, whose frames have constructors. */
#ifndef __cplusplus

#define START_FRAME(function)                                                                      \
    yc_frame(function) frame_ = {0};                                                               \
    fill_with_rubbish(&frame_, sizeof frame_);                                                     \
    yc_init(function, &frame_);                                                                    \
    suspensions()

/* Runs a coroutine to its end. */
#define RUN(function)                                                                              \
    do {                                                                                           \
        START_FRAME(function);                                                                     \
        while (record(yc_resume(function, &frame_), NULL)) {                                       \
        }                                                                                          \
    } while (0)

/* Runs a generator of int to its end, and compares the trace. */
#define GENERATE(function, trace)                                                                  \
    do {                                                                                           \
        int value_ = 0;                                                                            \
        START_FRAME(function);                                                                     \
        while (record(yc_next(function, &frame_, &value_), &value_)) {                             \
        }                                                                                          \
        expect_text(take_trace(), trace);                                                          \
    } while (0)

/* Resumes a coroutine a few times, marks "|", destroys it twice and compares the trace. */
#define CANCEL(function, resumes, trace)                                                           \
    do {                                                                                           \
        START_FRAME(function);                                                                     \
        for (int left_ = (resumes); left_ > 0; left_--)                                            \
            record(yc_resume(function, &frame_), NULL);                                            \
        mark("|");                                                                                 \
        yc_destroy(function, &frame_);                                                             \
        yc_destroy(function, &frame_);                                                             \
        expect_text(take_trace(), trace);                                                          \
    } while (0)

#endif

#endif
