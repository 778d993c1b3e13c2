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

static struct box *registered;

static int enrol(struct box *box) {
    registered = box;
    return 5;
}

// warning: earlier members can't yet be read
YC_GENERATOR(int) static void hands_out_its_address(void) {
    struct box box = {.width = 2, .height = enrol(&box)};
    yc_yield(1);
    yc_yield(registered->width + registered->height);
}

static int height_of(struct box *box) {
    return opaque(0) ? box->self->width : 3;
}

// warning: earlier members can't yet be read
YC_GENERATOR(int) static void follows_its_own_pointer(void) {
    struct box box = {.width = 2, .self = &box, .height = height_of(&box)};
    yc_yield(1);
    yc_yield(box.height);
}

YC_GENERATOR(int) static void stays_out_of_the_frame(void) {
    yc_yield(1);
    struct box box = {.width = 2, .height = enrol(&box)};
    note(box.height);
}

int main(void) {
    GENERATE(reads_earlier_members, "6 4 9");
    GENERATE(reads_and_points_at_itself, "1 1 6");
    GENERATE(hands_out_its_address, "1 7");
    GENERATE(follows_its_own_pointer, "1 3");
    GENERATE(stays_out_of_the_frame, "1 5");
    return finish();
}
