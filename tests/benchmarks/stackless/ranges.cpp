#include "ranges.h"

namespace ranges {

yc::generator<int> range(int low, int high) {
    for (int i = low; i < high; i++)
        yc_yield(i);
    return {};
}

yc::generator<int> in_order(const struct node *node) {
    if (node->left)
        yc_yield_from(in_order(node->left));
    yc_yield(node->value);
    if (node->right)
        yc_yield_from(in_order(node->right));
    return {};
}

} // namespace ranges
