/* Creates fibers until the system refuses memory, and then runs them all to their ends. */
#include <yieldc/fiber.h>

#include <stdint.h>
#include <stdio.h>

enum { MOST_FIBERS = 100000, WORDS = 1000 };

static void *keep_words(void *seed) {
    volatile uintptr_t words[WORDS];
    for (size_t i = 0; i < WORDS; i++)
        words[i] = (uintptr_t)seed + i;
    yc_fiber_yield(NULL, NULL);
    for (size_t i = 0; i < WORDS; i++)
        if (words[i] != (uintptr_t)seed + i)
            return NULL;
    return seed;
}

int main(void) {
    static yc_fiber *fibers[MOST_FIBERS];
    size_t started = 0;
    for (; started < MOST_FIBERS; started++) {
        fibers[started] = yc_fiber_create(keep_words, &fibers[started]);
        if (!fibers[started] || yc_fiber_resume(fibers[started], NULL, NULL) == YC_FIBER_NO_MEMORY)
            break;
    }
    if (started < 1000 || started == MOST_FIBERS)
        return 2;
    /* The last is on the stack already, and each that ends leaves it free for the next. */
    while (started-- > 0) {
        void *result = NULL;
        if (yc_fiber_resume(fibers[started], NULL, &result) != YC_FIBER_OK ||
            result != &fibers[started])
            return 1;
    }
    puts("intact");
    return 0;
}
