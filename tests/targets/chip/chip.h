/* What tests/lowering/check/check.c needs to fit an 8-bit chip. SDCC has only printf and sprintf.
 */
#ifndef CHIP_H
#define CHIP_H

#include <stdio.h>
#include <string.h>

#define LONGEST_TRACE 300
#define OVERWRITTEN_BYTES 24

#define fprintf(stream, ...) printf(__VA_ARGS__)
#define snprintf(text, size, ...) sprintf(text, __VA_ARGS__)

/* On the 8051, SDCC's memset takes a char, and so doesn't fit a pointer of the standard's type. */
static void *standard_memset(void *object, int byte, size_t size) {
    return memset(object, byte, size);
}
#undef memset
#define memset standard_memset

#endif
