// flags: -std=gnu2x -w
#include <yieldc.h>

void show(const char *bytes);

// error: holds an #embed
YC_COROUTINE void shows_at_the_end(void) {
    static const char bytes[] = {
#embed __FILE__ limit(4)
    };
    yc_defer(show(bytes));
}
