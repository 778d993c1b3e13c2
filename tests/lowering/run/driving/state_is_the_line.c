// skip: stackful
#include "check.h"

YC_COROUTINE static void callee(void) {
    yc_yield();
}

YC_GENERATOR(int) static void tells_its_lines(int *line) {
    *line = __LINE__, yc_yield();
    *line = __LINE__, callee();
    for (int i = 0; i < 2; i++)
        *line = __LINE__, yc_yield(i);
#line 70000
    *line = __LINE__, yc_yield();
}

int main(void) {
    int line = 0;
    const yc_handle handle = yc_new(tells_its_lines, &line);
    expect(yc_handle_state(handle), 0);
    while (record(yc_handle_resume(handle), NULL))
        expect(yc_handle_state(handle), line);
    expect(suspensions(), 5);
    yc_handle_destroy(handle);
    return finish();
}
