#include <yieldc.h>

struct Guard {
    YC_COROUTINE void patrol() { yc_yield(); }
    yc_frame(Guard::patrol) script{this};
};

void copy(Guard &to, Guard &from) {
    // error: can't be cloned, since a class holds its frame
    yc_clone(Guard::patrol, &to.script, &from.script);
}
