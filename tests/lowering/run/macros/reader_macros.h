/* Macros that suspend, declare and name locals, from a header that yieldc does not rewrite. */
#ifndef READER_MACROS_H
#define READER_MACROS_H

#define GETBYTE() (position < limit ? buffer[position++] : (yc_yield(-1), position = 1, buffer[0]))
#define GETWORD(into) ((into) = GETBYTE(), (into) = (into) * 10 + GETBYTE())
#define FOR_EACH(item, array)                                                                      \
    for (int *item = (array), *item##_end = item + sizeof(array) / sizeof *item;                   \
         item < item##_end; item++)
#define EMIT_TWO(a, b)                                                                             \
    do {                                                                                           \
        int saved = (b);                                                                           \
        yc_yield(a);                                                                               \
        yc_yield(saved);                                                                           \
    } while (0)

#endif
