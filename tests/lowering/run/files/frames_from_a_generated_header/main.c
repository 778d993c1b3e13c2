#include "check.h"
#include "words.h"
#include "words.yc.h"

#include "words.yc.h"

YC_GENERATOR(span) static void calls_it(void) {
    note(words("x y"));
}

int main(void) {
    yc_frame(words) source;
    yc_frame(average) sink;
    span found = {NULL, 0};
    double mean = 0;
    int count = 0;
    yc_init(words, &source, "a bcd ef");
    yc_init(average, &sink);
    while (yc_next(words, &source, &found) == YC_VALUE) {
        yc_send(average, &sink, found.length);
        yc_resume(average, &sink);
    }
    yc_close(average, &sink);
    expect(yc_handle_resume(yc_handle_of(average, &sink)), YC_DONE);
    yc_result(average, &sink, &mean);
    yc_result(words, &source, &count);
    expect(mean == 2 && count == 3, 1);
    expect(length_of_words_in_cpp("one three five"), 8);
    expect_text(take_trace(), "words words");
    CANCEL(calls_it, 3, "words 2 |");
    return finish();
}
