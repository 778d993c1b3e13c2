#include <iterator>
#include <yieldc.h>

struct Queue {
    using value_type = int;

    // error: coroutine, and the library's 'std::back_insert_iterator.*' calls it
    YC_COROUTINE void push_back(int) { yc_yield(); }
};

YC_COROUTINE void fill(Queue &queue) {
    *std::back_inserter(queue) = 1;
}
