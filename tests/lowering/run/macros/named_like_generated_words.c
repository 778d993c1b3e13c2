#include "check.h"

YC_GENERATOR(int) static int echo(int value) {
    yc_yield(value);
    return value;
}

#define state 1 +
#define frame 2 +
#define result 3 +
#define out 4 +
#define io 5 +
YC_GENERATOR(int) static int under_macros(void) {
    int value = echo(state frame result out io 0);
    return value;
}
#undef state
#undef frame
#undef result
#undef out
#undef io

int main(void) {
    GENERATE(under_macros, "15");
    return finish();
}
