#include <yieldc.h>

class Vault {
    ~Vault();

    YC_COROUTINE static void open() {
        // error: its destructor must be public
        Vault vault;
        yc_yield();
    }
};
