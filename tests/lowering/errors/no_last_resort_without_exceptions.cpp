// flags: -std=gnu++14 -fno-exceptions
// options: --engine=stackful
#include <yieldc.h>

struct Guard {
    ~Guard();
    explicit operator bool() const;
};

YC_COROUTINE int rest();

YC_COROUTINE int among_temporaries() {
    // error: can't run on either engine.*variables of their own, or enable exceptions
    return rest() ?: (Guard() ? rest() : 1);
}

class Vault {
    ~Vault();

    YC_COROUTINE static void open() {
        // error: its destructor must be public
        Vault vault;
        yc_yield();
    }
};
