// The coroutines that cxx20_drivers.cpp drives from another file.
#include "cxx20.h"

namespace cxx20 {

Generator range(int low, int high) {
    for (int i = low; i < high; i++)
        co_yield i;
}

NestingGenerator in_order(const struct node *node) {
    if (node->left)
        co_yield in_order(node->left);
    co_yield node->value;
    if (node->right)
        co_yield in_order(node->right);
}

NestingGenerator descend(int depth, int count) {
    if (depth > 0)
        co_yield descend(depth - 1, count);
    else
        for (int i = 0; i < count; i++)
            co_yield i;
}

} // namespace cxx20
