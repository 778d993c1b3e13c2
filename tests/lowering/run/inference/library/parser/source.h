#pragma once
#include "version.h"

struct source {
    int (*read)(void *user);
    int (*progress)(void *user);
    void *user;
};

static inline int read_from(const struct source *source) {
    return source->read(source->user);
}

static inline int unused_helper(void) {
    return 0;
}
