// skip: stackful
#include "sequences.hpp"

#include "sequences.hpp"

YC_GENERATOR(int) static void uses_all() {
    sequences::ticket();
    note(sequences::count(1, 3));
    sequences::Box<int>(2).below();
    for (char each : sequences::repeat('\5'))
        yc_yield(each);
}

int main() {
    Allocations allocations;
    GENERATE(uses_all, "+t 1 -t 1 2 3 0 1 5 5");
    for (int each : sequences::repeat(8, 1))
        note(each);
    expect(allocations.made, 0);
    expect_text(trace_in_plain_file(), "8 +t 2 -t 4 5 7 7");
    CANCEL_EACH(uses_all, "-t, , , , , , ");
    return finish();
}
