// The switches that lead to a resume point leave the user's own jumps alone, and a local that no
// suspension needs takes no room.
// flags: -Wshadow -Wimplicit-fallthrough
#include "check.hpp"

#include <yieldc.hpp>

YC_GENERATOR(int) static void breaks() {
    for (char name = 'a';; name++) {
        Pinned each(name);
        yc_yield(each.number());
        if (name == 'b')
            break;
    }
    const char names[] = {'c', 'd'};
    for (char name : names) {
        yc_yield(0);
        Pinned each(name);
        for (;;) {
            yc_yield(each.number());
            break;
        }
        break;
    }
}

YC_GENERATOR(int) static void break_in_expression() {
    do {
        Pinned e('e');
        yc_yield(e.number());
        (void)__extension__({
            if (opaque(1))
                break;
            0;
        });
        mark("never");
    } while (true);
}

YC_GENERATOR(int) static void own_switch() {
    for (int turn = 0; turn < 3; turn++) {
        yc_yield(turn);
        switch (turn) {
        case 0: {
            Pinned a('a');
            yc_yield(10);
            __attribute__((fallthrough));
        }
        case 1:
            yc_yield(11);
            continue;
        default:
            yc_yield(12);
            break;
        }
        mark("after");
    }
}

// More stops in a row than switches may nest.
#define STOP(name)                                                                                 \
    int name = opaque(1);                                                                          \
    yc_yield(sum);                                                                                 \
    sum += name
YC_GENERATOR(int) static void many_stops() {
    int sum = 0;
    STOP(a);
    STOP(b);
    STOP(c);
    STOP(d);
    STOP(e);
    STOP(f);
    STOP(g);
    STOP(h);
    yc_yield(sum);
}

YC_GENERATOR(int) static void nested_contexts() {
    const auto twice = [](int value) -> yc::generator<int> {
        Pinned a('a');
        yc_yield(value);
        yc_yield(value);
        return {};
    };
    for (int each : twice(3))
        yc_yield(each);
}

struct Point {
    int x = 1, y = 2;
};

// frame: dead 8
YC_GENERATOR(int) static void dead() {
    int bare[256];
    bare[1] = opaque(1);
    const int filled[256] = {opaque(2)};
    Point points[64];
    points[3].x = opaque(3);
    auto copy = points[3];
    long wide = opaque(4);
    int sum = bare[1] + filled[0] + filled[255] + copy.x + copy.y + static_cast<int>(wide);
    yc_yield(sum);
    yc_yield(sum + 1);
}

static const int *remembered;

struct Registered {
    explicit Registered(int number) : value(number) { remembered = &value; }
    int value;
};
struct SelfAware {
    int value;
    const int *address = remembered = &value;
};

// None of these is named after a suspension, yet each is still needed.
YC_GENERATOR(int) static void reached_by_address() {
    int row[4] = {1, 2, 3, 4};
    const int *inside = row + 2;
    yc_yield(0);
    yc_yield(*inside);
    Registered registered(5);
    yc_yield(0);
    yc_yield(*remembered);
    __attribute__((unused)) SelfAware aware{6};
    yc_yield(0);
    yc_yield(*remembered);
    int walked[2] = {7, 8};
    for (int each : walked)
        yc_yield(each);
    int carried[1] = {9};
    for (int turn = 0; turn < 2; turn++) {
        note(carried[0]++);
        yc_yield(0);
    }
}

struct Cursor {
    Cursor() : at(cells) {}
    int cells[16] = {3};
    const int *at;
};

static Cursor make_cursor() {
    return Cursor();
}

YC_GENERATOR(int) static void built_by_a_function() {
    const Cursor cursor = make_cursor();
    const int *first = cursor.at;
    yc_yield(0);
    yc_yield(*first);
}

YC_GENERATOR(int) static void dead_in_a_case() {
    switch (opaque(1)) {
    case 1:
        int passed;
        passed = 4;
        yc_yield(passed);
        break;
    default:
        yc_yield(0);
    }
    [[gnu::unused]] int spare = opaque(1);
    yc_yield(5);
}

#pragma GCC diagnostic ignored "-Wpedantic"
YC_GENERATOR(int) static void starts_with_a_local_label() {
    __label__ last;
    yc_yield(1);
    goto last;
last:
    yc_yield(2);
}

#ifdef __clang__
#define EXACT_ARITHMETIC _Pragma("STDC FP_CONTRACT OFF")
#else
#define EXACT_ARITHMETIC
#endif
YC_GENERATOR(int) static void starts_with_a_pragma() {
    EXACT_ARITHMETIC
    yc_yield(1);
}

int main() {
    GENERATE(built_by_a_function, "0 3");
    GENERATE(dead_in_a_case, "4 5");
    GENERATE(starts_with_a_local_label, "1 2");
    GENERATE(starts_with_a_pragma, "1");
    GENERATE(breaks, "+a 1 -a +b 2 -b 0 +c 3 -c");
    CANCEL_EACH(breaks, "-a, -b, , -c");
    GENERATE(break_in_expression, "+e 5 -e");
    GENERATE(own_switch, "0 +a 10 -a 11 1 11 2 12 after");
    GENERATE(many_stops, "0 1 2 3 4 5 6 7 8");
    GENERATE(nested_contexts, "+a 3 3 -a");
    GENERATE(dead, "12 13");
    GENERATE(reached_by_address, "0 3 0 5 0 6 7 8 9 0 10 0");
    return finish();
}
