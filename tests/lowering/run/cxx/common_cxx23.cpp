// What both GCC 12 and Clang 19 have of C++23.
// flags: -std=c++2b -pedantic
#include "check.hpp"

#include <yieldc.hpp>

YC_GENERATOR(int) static int wait(int value) {
    yc_yield(value);
    return value;
}

struct Grid {
    int cells[2][3] = {};

    int &operator[](int row, int column) { return cells[row][column]; }
    yc::generator<int> operator[](int row, int from, int to) const {
        while (from < to)
            yc_yield(cells[row][from++]);
        return {};
    }
};

YC_GENERATOR(int) static void subscripts() {
    Grid grid;
    grid[wait(1), wait(2)] = wait(7);
    grid[1, 1] = grid[1, wait(2)] + 1;
    yc_yield_from(grid[1, 0, 3]);
}

YC_GENERATOR(int) static void at_run_time() {
    if consteval {
        mark("constant");
    } else {
        Pinned a('a');
        yc_yield(1);
    }
    if !consteval {
        yc_yield(2);
    }
}

static int add(const Loud &first, int second) {
    return first.value + second;
}

YC_GENERATOR(int) static void copies() {
    Loud original(1);
    const int sum = wait(5) ? add(auto(original), 6) : 0;
    const auto size = auto{wait(2)} + 1uz;
    yc_yield(sum + static_cast<int>(size));
}

int main() {
    GENERATE(subscripts, "7 1 2 2 0 8 7");
    GENERATE(at_run_time, "+a 1 -a 2");
    CANCEL_EACH(at_run_time, "-a, ");
    GENERATE(copies, "5 copy 2 10");
    return finish();
}
