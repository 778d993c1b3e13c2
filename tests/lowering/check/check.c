#include "check.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

#ifdef ON_A_CHIP
#include "../../targets/chip/chip.h"
#else
enum { LONGEST_TRACE = 4096, OVERWRITTEN_BYTES = 16 * 1024 };
#endif
enum { RUBBISH = 0xA5 };

static struct {
    const char *file;
    int line;
    int checks;
    int failures;
    int suspensions;
    char trace[LONGEST_TRACE];
    char taken_trace[LONGEST_TRACE];
} state;

static void check_text(const char *actual, const char *expected) {
    state.checks++;
    if (strcmp(actual, expected) != 0) {
        state.failures++;
        fprintf(stderr, "%s:%d: got \"%s\", expected \"%s\"\n", state.file, state.line, actual,
                expected);
    }
}

static void check_integer(long long actual, long long expected) {
    state.checks++;
    if (actual != expected) {
        state.failures++;
        fprintf(stderr, "%s:%d: got %lld, expected %lld\n", state.file, state.line, actual,
                expected);
    }
}

integer_check *integer_check_at(const char *file, int line) {
    state.file = file;
    state.line = line;
    return check_integer;
}

text_check *text_check_at(const char *file, int line) {
    state.file = file;
    state.line = line;
    return check_text;
}

void mark(const char *word) {
    const size_t used = strlen(state.trace);
    snprintf(state.trace + used, sizeof state.trace - used, used ? " %s" : "%s", word);
}

int note(int value) {
    char word[sizeof "-2147483648"];
    snprintf(word, sizeof word, "%d", value);
    mark(word);
    return value;
}

const char *take_trace(void) {
    memcpy(state.taken_trace, state.trace, sizeof state.trace);
    state.trace[0] = '\0';
    return state.taken_trace;
}

int suspensions(void) {
    const int count = state.suspensions;
    state.suspensions = 0;
    return count;
}

void fill_with_rubbish(void *object, size_t size) {
    void *(*volatile fill)(void *, int, size_t) = memset; /* so that the call is not dropped */
    fill(object, RUBBISH, size);
}

int record(yc_status status, const int *value) {
    unsigned char stack[OVERWRITTEN_BYTES];
    if (status == YC_VALUE && value)
        note(*value);
    fill_with_rubbish(stack, sizeof stack);
    if (status < YC_DONE)
        check_integer(status, YC_DONE);
    if (status > YC_DONE)
        state.suspensions++;
    return status > YC_DONE;
}

int opaque(int value) {
    return value;
}

void *escape(const volatile void *address) {
    return (void *)address;
}

int is_aligned(const volatile void *address, size_t alignment) {
    return (uintptr_t)address % alignment == 0;
}

int finish(void) {
    check_text(take_trace(), ""); /* nothing happened that no check looked at */
    if (state.failures > 0 || state.checks == 1)
        return 1;
    puts("passed");
    return 0;
}
