#include "check.h"

struct box {
    int width, height;
    struct box *self;
};

YC_GENERATOR(int) static void reads_earlier_members(void) {
    struct box box = {.width = opaque(2), .height = box.width * 3};
    int row[3] = {opaque(1), row[0] + 1, row[1] + 1};
    yc_yield(box.height);
    for (struct box inner = {.width = 4, .height = inner.width}; inner.width < 5; inner.width++)
        yc_yield(inner.height);
    yc_yield(box.height + row[2]);
}

YC_GENERATOR(int) static void reads_and_points_at_itself(void) {
    struct box box = {.width = opaque(2), .height = box.width * 3, .self = &box};
    yc_yield(1);
    yc_yield(box.self == &box);
    yc_yield(box.self->height);
}

int main(void) {
    GENERATE(reads_earlier_members, "6 4 9");
    GENERATE(reads_and_points_at_itself, "1 1 6");
    return finish();
}
