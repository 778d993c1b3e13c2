#include "check.h"
#include "counting_allocator.h"


static int pending;

struct sum {
    int total;
};

YC_COROUTINE static struct sum descend(int depth) {
    pending++;
    yc_defer(pending--);
    yc_yield();
    return (struct sum){depth == 0 ? 0 : depth + descend(depth - 1).total};
}

YC_COROUTINE static int total_of(int depth) {
    return descend(depth).total;
}

/* Counts the leaves of a tree, all side by side. */
YC_COROUTINE static int leaves(int depth) {
    int left = 0, right = 0;
    pending++;
    yc_defer(pending--);
    if (depth == 0)
        return total_of(1);
    yc_all(left = leaves(depth - 1), right = leaves(depth - 1));
    return left + right;
}

YC_COROUTINE static void everything(void) {
    int shallow = 0, count = 0;
    expect(yc_race(descend(20), shallow = total_of(3), leaves(1) /* the first to end */), 2);
    expect(pending, 0);
    yc_all(shallow = total_of(3), count = leaves(2));
    expect(shallow, 6);
    expect(count, 4);
}

int main(void) {
    yc_frame(everything) frame;
    yc_status status = YC_NO_MEMORY;
    int failures = 0;
    RUN(everything);
    expect(suspensions(), 6);

    yc_set_allocator(&counting);
    for (int resumes = 0; resumes < 7; resumes++) {
        allowed = 1000;
        yc_init(everything, &frame);
        for (int i = 0; i < resumes; i++)
            record(yc_resume(everything, &frame), NULL);
        yc_destroy(everything, &frame);
        expect(pending, 0);
        expect(blocks, 0);
    }
    /* A failure cancels the other arms at once. */
    for (; status == YC_NO_MEMORY; failures++) {
        allowed = failures;
        yc_init(everything, &frame);
        while ((status = yc_resume(everything, &frame)) > YC_DONE) {
        }
        expect(pending, 0);
        expect(blocks, 0);
        expect(yc_resume(everything, &frame), status);
        yc_destroy(everything, &frame);
        expect(pending, 0);
    }
    expect(failures > 5, 1);
    yc_set_allocator(NULL);
    return finish();
}
