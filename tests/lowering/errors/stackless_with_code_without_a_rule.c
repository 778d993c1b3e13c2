// flags: -std=gnu11 -fblocks
#include <yieldc.h>

YC_COROUTINE YC_STACKLESS int captures(int count) {
    // error: no rule for \(BlockExpr\)
    int (^before)(void) = ^{
      return count;
    };
    count++;
    yc_yield();
    return before();
}
