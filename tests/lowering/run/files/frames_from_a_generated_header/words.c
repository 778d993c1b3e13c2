#include "words.h"

#include "check.h"

#include <stdbool.h>
#include <stdint.h>

YC_GENERATOR(span) static const char *word(const char *text) {
    span found = {text, 0};
    while (text[found.length] && text[found.length] != ' ')
        found.length++;
    yc_yield(found);
    return text + found.length;
}

YC_GENERATOR(span) int words(const char *text) {
    uint16_t class = 0; /* a keyword in C++ */
    bool new = true;
    yc_defer(mark("words"););
    for (; *text && new; class ++) {
        new = opaque(1);
        text = word(text + (*text == ' '));
    }
    return class;
}

YC_RECEIVER(int) double average(void) {
    struct {
        double sum;
        int count;
    } totals = {0, 0};
    for (int value; yc_receive(&value); totals.count++)
        totals.sum += value;
    return totals.sum / totals.count;
}
