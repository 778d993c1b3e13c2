// flags: -fno-exceptions -pedantic
// skip: yieldc
#include "words.h"
#include "words.yc.h"

int length_of_words_in_cpp(const char *text) {
    yc_frame(words) frame;
    span found{};
    int length = 0;
    yc_init(words, &frame, text);
    for (int i = 0; i < 2 && yc_next(words, &frame, &found) == YC_VALUE; i++)
        length += found.length;
    yc_destroy(words, &frame);
    return length;
}
