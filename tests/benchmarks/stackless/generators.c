/* The coroutines that drivers.c drives from another file. */
#include "workloads.h"

YC_GENERATOR(int) void range(int low, int high) {
    for (int i = low; i < high; i++)
        yc_yield(i);
}

YC_GENERATOR(int) void in_order(const struct node *node) {
    if (node->left)
        in_order(node->left);
    yc_yield(node->value);
    if (node->right)
        in_order(node->right);
}

YC_GENERATOR(int) void descend(int depth, int count) {
    if (depth > 0) {
        descend(depth - 1, count);
        opaque(0); /* a tail call would not nest */
    } else {
        for (int i = 0; i < count; i++)
            yc_yield(i);
    }
}
