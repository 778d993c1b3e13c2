// Runs one case to its end, then cancels it at each suspension, then fails each construction.
#include "trace.hpp"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>

namespace {

constexpr int never = 0;
constexpr int input_count = 4;
constexpr int value_limit = 97; // keeps sums far from overflow

struct Run {
    int cancel_at = never;
    int throw_at = never;
    int suspensions = 0;
    int constructions = 0;
    int alive = 0;
    int inputs = 0;
    bool ready = true;
} run;

char **left_out;

bool is_left_out(const char *name) {
    for (char **each = left_out; *each; each++)
        if (std::strcmp(*each, name) == 0)
            return true;
    return false;
}

Run perform(int index, int cancel_at, int throw_at) {
    char name[64];
    std::snprintf(name, sizeof name, "cancel=%d,throw=%d", cancel_at, throw_at);
    run = {cancel_at, throw_at};
    if (is_left_out(name))
        return run;
    std::printf("%s", name);
    std::fflush(stdout); // so that a crash names its run
    overwrite_stack();
    try {
        run_case(index);
    } catch (const Fault &fault) {
        note("escaped", fault.value);
    } catch (...) {
        note("escaped-object", 0);
    }
    std::printf(" alive(%d)\n", run.alive);
    return run;
}

} // namespace

Identity construct(const char *event, int value, const void *address) {
    if (++run.constructions == run.throw_at)
        throw Fault{note("fail", value)};
    run.alive++;
    std::printf(" %s#%d(%d)", event, run.constructions, value);
    return {run.constructions, value % value_limit, address};
}

int report(const char *event, Identity identity, const void *address) {
    if (*event == '~') {
        run.alive--;
        const bool cancelled = run.cancel_at != never && run.suspensions == run.cancel_at;
        if (cancelled || std::uncaught_exceptions() > 0)
            event = "unwind";
    }
    std::printf(" %s#%d%s", event, identity.serial, identity.address == address ? "" : "(invalid)");
    return identity.value;
}

int note(const char *event, int value) {
    std::printf(" %s(%d)", event, value);
    return value % value_limit;
}

bool suspended(int status, int value) {
    std::printf(" suspend%d(%d)", status, value);
    return ++run.suspensions == run.cancel_at;
}

bool every_other_time(int value) {
    note("poll", value);
    return run.ready = !run.ready;
}

bool next_input(int *value) {
    if (++run.inputs > input_count)
        return false;
    *value = note("input", run.inputs);
    return true;
}

bool input_is_closed() {
    return run.inputs > input_count;
}

void overwrite_stack() {
    void *(*volatile fill)(void *, int, std::size_t) = std::memset; // so that the call is kept
    unsigned char stack[16 * 1024];
    fill(stack, 0xA5, sizeof stack);
}

// The arguments are the case and the names of any runs to leave out.
int main(int argc, char **argv) {
    if (argc < 2)
        return 2;
    const int index = std::atoi(argv[1]);
    left_out = argv + 2;
    const Run whole = perform(index, never, never);
    for (int suspension = 1; suspension <= whole.suspensions; suspension++)
        perform(index, suspension, never);
    for (int construction = 1; construction <= whole.constructions; construction++)
        perform(index, never, construction);
}
