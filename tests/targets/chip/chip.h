/* What tests/lowering/check/check.c needs to fit an 8-bit chip.
 */
#ifndef CHIP_H
#define CHIP_H

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define LONGEST_TRACE 300
#define OVERWRITTEN_BYTES 24

#define fprintf(stream, ...) printf(__VA_ARGS__)

/* For "%d", "%s" and " %s". SDCC has no snprintf. */
static void format_word(char *text, const char *format, ...) {
    va_list values;
    va_start(values, format);
    if (*format == ' ')
        *text++ = *format++;
    if (format[1] == 's') {
        strcpy(text, va_arg(values, const char *));
    } else {
        const int number = va_arg(values, int);
        unsigned rest = number < 0 ? 0U - (unsigned)number : (unsigned)number;
        unsigned unit = 1;
        if (number < 0)
            *text++ = '-';
        while (rest / unit >= 10)
            unit *= 10;
        for (; unit > 0; rest %= unit, unit /= 10)
            *text++ = (char)('0' + rest / unit);
        *text = 0;
    }
    va_end(values);
}
#define snprintf(text, size, ...) format_word(text, __VA_ARGS__)

/* On the 8051, SDCC's memset takes a char, and so doesn't fit a pointer of the standard's type. */
static void *standard_memset(void *object, int byte, size_t size) {
    return memset(object, byte, size);
}
#undef memset
#define memset standard_memset

#endif
