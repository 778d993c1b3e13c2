// options: --optimize=size
#include "shared.h"

YC_GENERATOR(int) int written_once(int depth) {
    return by_prototype(1) + back_in_main(depth);
}

YC_GENERATOR(int) int embedded_once(int depth) {
    return written_once(depth);
}
