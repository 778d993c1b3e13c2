// Where a compiler treats an alias or a lambda oddly, or Clang's tree differs from the text.
// flags: -std=c++2b -pedantic
#include "check.hpp"

#include <yieldc.hpp>

YC_GENERATOR(int) static int give(int value) {
    yc_yield(value);
    return value;
}

struct Original {
    Loud loud{1};

    YC_GENERATOR(int) void captures_itself() {
        auto copy = [*this, same = this] { return same != this ? loud.value : 0; };
        loud.value = give(2);
        note(copy());
        note([*this] { return loud.value; }() << give(3));
    }
    yc::generator<int> in_a_lambda() {
        auto inner = [this]() -> yc::generator<int> {
            yc_yield(4);
            yc_yield([*this] { return loud.value; }());
            return {};
        };
        yc_yield_from(inner());
        return {};
    }
};

YC_GENERATOR(int) static void copies_an_object() {
    Original original;
    original.captures_itself();
    yc_yield_from(original.in_a_lambda());
}

template <class Function> struct Holder {
    Function function;
};

template <class T> yc::generator<int> has_unevaluated_lambdas(T value) {
    Holder<decltype([](T each) { return each + 1; })> holder;
    using Twice = decltype([](T each) { return 2 * each; });
    Twice first;
    yc_yield(holder.function(value));
    yc_yield(first(value));
    return {};
}

template <class T>
    requires(sizeof(T) > 1)
yc::generator<int> both(T first, T second = 2) {
    yc_yield(first + second);
    return {};
}
template <> yc::generator<int> both<int>(int second, int first) {
    yc_yield(second);
    yc_yield(first);
    return {};
}
template <> yc::generator<int> both<short>(short only, short) {
    yc_yield(only);
    return {};
}

using Number = int;

YC_GENERATOR(int) static void has_aliases_in_conditions() {
    if (using Number = char; give(sizeof(Number)))
        yc_yield(sizeof(Number));
    switch (using Number = short; give(sizeof(Number))) {
    default:
        yc_yield(sizeof(Number));
    }
}

YC_GENERATOR(int) static void has_a_constant_of_its_own_class() {
    constexpr struct {
        int rows, columns;
    } size{2, 3};
    yc_yield(size.rows);
    static_assert(size.columns == 3);
}

YC_GENERATOR(int) static void asks_of_a_capture(Loud parameter) {
    Loud local(1);
    yc_yield([=] { return std::is_same_v<decltype((local)), const Loud &>; }());
    yc_yield([=] { return std::is_same_v<decltype((parameter)), const Loud &>; }());
    yc_yield([&] { return std::is_same_v<decltype((local)), Loud &>; }());
}

YC_GENERATOR(int) static void asks_of_captures() {
    asks_of_a_capture(Loud(2));
}

int main() {
    GENERATE(asks_of_captures, "1 1 1");
    GENERATE(copies_an_object, "copy 2 1 copy 3 16 4 copy 2");
    expect_text(elements_of(has_unevaluated_lambdas(5)), "6 10");
    expect_text(elements_of(both(1)), "1 2");
    expect_text(elements_of(both(short{3})), "3");
    GENERATE(has_aliases_in_conditions, "1 1 2 2");
    GENERATE(has_a_constant_of_its_own_class, "2");
    return finish();
}
