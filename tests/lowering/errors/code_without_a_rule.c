// flags: -std=gnu11 -fblocks
#include <yieldc.h>

struct point {
    int x, y;
};

int print(int level, const char *format, ...);
YC_COROUTINE int next_level(void);

YC_COROUTINE void repeats_a_suspension(struct point *point) {
    // error: can't suspend or jump in this kind of expression
    __builtin_dump_struct(point, print, next_level());
}

YC_COROUTINE void captures_beside_a_cleanup(int count) {
    yc_defer(count++);
    // error: no rule for \(BlockExpr\)
    int (^before)(void) = ^{
      return count;
    };
    yc_yield();
    before();
}
