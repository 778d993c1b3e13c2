// Generators, a recursion, objects and a task, for a C++ library that has no exceptions.
// flags: -std=c++17
#include "check.h"

#include <string>
#include <yieldc.hpp>
#include <yieldc/scheduler.h>

namespace {

struct Marked {
    std::string word;
    ~Marked() { mark(word.c_str()); }
};

yc::generator<std::string> paths(std::string prefix, int depth) {
    if (depth == 0) {
        yc_yield(prefix);
        return {};
    }
    for (const char turn : {'l', 'r'})
        for (const std::string &path : paths(prefix + turn, depth - 1))
            yc_yield(path);
    return {};
}

YC_COROUTINE int nap(int depth) {
    const Marked marked{std::to_string(depth)};
    yc_task_status status;
    yc_task_await(status, yc_task_sleep(1000));
    return status == YC_TASK_OK && depth > 0 ? 1 + nap(depth - 1) : 0;
}

} // namespace

int main() {
    for (const std::string &path : paths("", 2))
        mark(path.c_str());
    expect_text(take_trace(), "ll lr rl rr");

    int naps = 0;
    expect(yc_task_join(yc_task_spawn_handle(yc_new(nap, 3)), &naps), YC_TASK_OK);
    expect(naps, 3);
    expect_text(take_trace(), "0 1 2 3");
    return finish();
}
