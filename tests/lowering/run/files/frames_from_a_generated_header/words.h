#ifndef WORDS_H
#define WORDS_H

#include <yieldc.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct span {
    const char *start;
    int length;
} span;

YC_GENERATOR(span) int words(const char *text);
YC_RECEIVER(int) double average(void);

int length_of_words_in_cpp(const char *text);

#ifdef __cplusplus
}
#endif

#endif
