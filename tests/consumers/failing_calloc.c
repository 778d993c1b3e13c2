/* The linker's --wrap sends the server's own calls of calloc here. After the listener's,
 * FAILING_CALLOCS fail.
 */
#include <stdlib.h>

void *__real_calloc(size_t count, size_t size);

void *__wrap_calloc(size_t count, size_t size) {
    static long calls;
    const char *failing = getenv("FAILING_CALLOCS");
    const long earlier = calls++;
    if (failing && earlier > 0 && earlier <= strtol(failing, NULL, 10))
        return NULL;
    return __real_calloc(count, size);
}
