/* Coroutines on the shared stack, each suspended halfway through summing 1 to 2. */
#ifndef SUMMERS_H
#define SUMMERS_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

void *start_summers(size_t count);
void destroy_summers(void *summers, size_t count);

#ifdef __cplusplus
}
#endif

#endif
