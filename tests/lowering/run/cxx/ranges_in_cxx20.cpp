// flags: -std=c++20 -pedantic
// skip: stackful
#include "check.hpp"

#include <ranges>
#include <yieldc.hpp>

static_assert(std::ranges::input_range<yc::generator<int>>);
static_assert(std::ranges::view<yc::generator<int>> && !std::copyable<yc::generator<int>>);
static_assert(!std::ranges::forward_range<yc::generator<int>>);
static_assert(std::ranges::viewable_range<yc::generator<Token>>);
static_assert(std::is_same_v<std::ranges::range_reference_t<yc::generator<const int &>>, const int &>);

static yc::generator<int> naturals() {
    Pinned n('n');
    for (int i = 0;; i++)
        yc_yield(i);
    return {};
}

static yc::generator<int> doubled(std::ranges::input_range auto source) {
    const auto twice = []<class T>(T value) { return value * 2; };
    for (Pinned d('d'); int each : source | std::views::transform(twice))
        yc_yield(each);
    return {};
}

static yc::generator<long> squares(int count) {
    yc_yield_from(std::views::iota(0, count) | std::views::transform([](int n) { return n * n; }));
    return {};
}

YC_GENERATOR(int) static char pause_for(auto name) {
    yc_yield(0);
    return name;
}

struct Pair {
    Pinned first, second;
};

template <std::integral T> YC_GENERATOR(int) static void newer_syntax(T extra) {
    const Pair pair{.first = 'a', .second = pause_for('b')};
    const auto &[first, second] = pair;
    const auto sum = [&] { return first.number() + second.number() + extra; };
    if (extra > 0) [[likely]]
        yc_yield(sum());
}

int main() {
    const auto is_odd = [](int each) { return each % 2 == 1; };
    expect_text(elements_of(naturals() | std::views::filter(is_odd) | std::views::take(3)),
                "+n 1 3 5");
    expect_text(take_trace(), "-n");
    {
        yc::generator<int> kept = naturals();
        expect_text(elements_of(doubled(kept | std::views::take(3))), "+d +n 0 2 4 -d");
    }
    expect_text(take_trace(), "-n");

    expect_text(elements_of(squares(4) | std::views::drop(1)), "1 4 9");

    yc_frame(newer_syntax<int>) frame(4);
    expect_text(trace_of(frame), "+a 0 +b 7 -b -a");
    return finish();
}
