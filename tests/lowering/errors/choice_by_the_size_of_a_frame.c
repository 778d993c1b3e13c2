// flags: -std=gnu11
#include <yieldc.h>

YC_COROUTINE static void small(void) {}
YC_COROUTINE static void large(long first, long second) {
    yc_yield();
    (void)(first + second);
}

enum { BYTES = sizeof(yc_frame(large)), ONE_MORE };
typedef char room[BYTES];
struct holder {
    yc_frame(large) frames[2];
};

YC_COROUTINE void chooses(room *bytes, yc_frame(small) *frame) {
    // error: depends on the size or type of a frame
    __builtin_choose_expr(sizeof(yc_frame(large)) > 8, small(), large(1, 2));
    // error: depends on the size or type of a frame
    __builtin_choose_expr(ONE_MORE > 8, small(), 0);
    // error: depends on the size or type of a frame
    __builtin_choose_expr(sizeof(struct holder) > 8, small(), 0);
    // error: depends on the size or type of a frame
    _Generic(bytes, char(*)[1]: 0, default: small());
    // error: depends on the size or type of a frame
    _Generic(frame, yc_frame(large) *: 0, default: small());

    // Nothing about a frame decides these.
    _Generic(sizeof *frame, unsigned char: 0, default: small());
    _Generic(*bytes, char *: small(), default: 0);
    _Generic(frame, yc_frame(small) *: small(), default: 0);
    __builtin_choose_expr(sizeof frame > 1, small(), BYTES);
}

// error: depends on the size of a frame
YC_COROUTINE void takes(char (*bytes)[BYTES]) {}
