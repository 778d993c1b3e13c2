// flags: -std=gnu++14
#include <yieldc.h>

struct Guard {
    ~Guard();
    explicit operator bool() const;
};

YC_COROUTINE int rest();

YC_COROUTINE int task() {
    // error: can't run on either engine.*variables of their own
    return rest() ?: (Guard() ? rest() : 1);
}
