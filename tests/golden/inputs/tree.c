// golden: tree.c
// golden: tree.stackful.c --engine=stackful
#include <yieldc.h>

struct tree {
    const struct tree *left, *right;
    int value;
};

YC_GENERATOR(int) static void walk(const struct tree *tree) {
    if (!tree)
        return;
    walk(tree->left);
    yc_yield(tree->value);
    walk(tree->right);
}

int sum(const struct tree *tree) {
    yc_frame(walk) frame;
    int total = 0;
    yc_init(walk, &frame, tree);
    for (int value; yc_next(walk, &frame, &value) == YC_VALUE;)
        total += value;
    yc_destroy(walk, &frame);
    return total;
}
