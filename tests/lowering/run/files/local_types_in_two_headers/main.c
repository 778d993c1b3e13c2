// Each of the two files has a static coroutine `helper`, with a local `struct pair` in its frame.
#include "check.h"
#include "left.yc.h"
#include "right.yc.h"

int main(void) {
    GENERATE(left, "0 1");
    GENERATE(right, "0 2");
    return finish();
}
