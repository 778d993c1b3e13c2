// A const reference to a bit-field or a packed member binds to a copy, which the frame has to hold.
#include "check.hpp"

#include <yieldc.hpp>

struct Flags {
    int level : 4;
};

YC_GENERATOR(int) static void later(const int &value) {
    yc_yield(0);
    yc_yield(value);
}

template <class T> YC_GENERATOR(int) void binds() {
    T flags{1};
    const int &named = flags.level;
    const auto &deduced = ++flags.level;
    flags.level = 3;
    later(flags.level);
    yc_yield(10 * named + deduced);
}

template <class T> yc::generator<const int &> level_of(T flags) {
    yc_yield(flags.level);
    return {};
}

static yc::generator<const int &> levels(Flags flags) {
    yc_yield(flags.level);
    level_of(Flags{5});
    return {};
}

struct __attribute__((packed)) Packet {
    int length;
    char kind;
};

static const int &same(const int &value) {
    return value;
}

YC_GENERATOR(int) static void passes_a_packed_member() {
    alignas(int) Packet packet{7, 'a'};
    later(packet.length);
    later(same(packet.length));
}

int main() {
    GENERATE(passes_a_packed_member, "0 7 0 7");
    GENERATE(binds<Flags>, "0 3 12");
    expect_text(elements_of(levels({4})), "4 5");
    return finish();
}
