// A member's exception reaches the group's joiner, whose guard then cancels the other members.
#include "check.h"

#include <yieldc/sync.h>

struct Marker {
    const char *word;
    ~Marker() { mark(word); }
};

YC_COROUTINE static void member(const char *name, int turns) {
    const Marker marker{name};
    for (int i = 0; i < turns; i++)
        yc_yield();
    throw turns;
}

YC_COROUTINE static void supervise() {
    yc::task_group group;
    group.spawn(yc_new(member, "slow", 100));
    group.spawn(yc_new(member, "first", 1));
    group.spawn(yc_new(member, "second", 1));
    yc_task_status status;
    try {
        yc_task_await(status, yc_group_join(&group));
    } catch (int turns) {
        note(turns);
    }
}

int main() {
    expect(yc_task_join(yc_task_spawn_handle(yc_new(supervise)), nullptr), YC_TASK_OK);
    expect_text(take_trace(), "first second 1 slow");
    expect(yc_scheduler_run(), YC_TASK_OK);
    return finish();
}
