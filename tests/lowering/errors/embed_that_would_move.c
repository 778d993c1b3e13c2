// flags: -std=gnu2x -w
#include <yieldc.h>

YC_COROUTINE char next_byte(void);

YC_COROUTINE void beside_a_suspension(void) {
    const char bytes[] = {
// error: can't hold an #embed
#embed __FILE__ limit(4)
        , next_byte()};
}
