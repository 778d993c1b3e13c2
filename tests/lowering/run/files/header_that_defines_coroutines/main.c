#include "check.h"
#include "range.h"

#include "range.h"

int sum_below(int limit);

YC_GENERATOR(int) static void two_ranges(void) {
    range(1, 3);
    range(7, 9);
}

int main(void) {
    GENERATE(two_ranges, "1 2 7 8");
    expect(sum_below(5), 10);
    return finish();
}
