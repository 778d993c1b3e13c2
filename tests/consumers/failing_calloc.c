/* The linker's --wrap sends the server's own calls of calloc here. The first FAILING_CALLOCS fail.
 */
#include <stdlib.h>

void *__real_calloc(size_t count, size_t size);

void *__wrap_calloc(size_t count, size_t size) {
    static long calls;
    const char *failing = getenv("FAILING_CALLOCS");
    return failing && calls++ < strtol(failing, NULL, 10) ? NULL : __real_calloc(count, size);
}
