// flags: -std=c++17 -pedantic
// skip: stackful
// Scalars leave the frame only where nothing can tell, and constants stay constants.
#include "check.hpp"

#include <yieldc.hpp>

template <class T> static yc::generator<int> captured_in_a_template(T, int k) {
    int copied = k + 1;
    int shared = 0;
    auto next = [&] { return ++shared; };
    yc_yield(next());
    auto get = [=] { return copied; };
    yc_yield(get());
    yc_yield(next());
    return {};
}

YC_GENERATOR(int) static void read_by_the_step_of_a_loop() {
    int left = 3;
    int sum = 0;
    for (; int each = left--; sum += each)
        yc_yield(0);
    yc_yield(sum);
}

template <class T> YC_GENERATOR(int) static T give(T value) {
    yc_yield(value);
    return value;
}

template <class T> YC_GENERATOR(int) static void assigned_before_a_suspension() {
    T n = 0;
    if ((n = give(T(5))) > give(T(4)))
        yc_yield(n);
}

template <class T> struct Declared {
    YC_GENERATOR(int) void take(T);
};
template <class T> YC_GENERATOR(int) void Declared<T>::take(T given) {
    yc_yield(given.value);
    yc_yield(given.value + 1);
}
YC_GENERATOR(int) static void parameter_of_a_member_template() {
    Declared<Loud>().take(Loud(7));
}

struct Setting {
    static inline int value = 1;
};
template <class S> static yc::generator<int> not_a_trait() {
    const int before = S::value;
    yc_yield(0);
    yc_yield(before);
    return {};
}

struct Row {
    int cells[3];
    constexpr int size() const { return 3; }
};
static const int &least(const int &a, const int &b) {
    return a < b ? a : b;
}
YC_GENERATOR(int) static void constants() {
    [[maybe_unused]] constexpr int table[] = {1, 2, 3};
    constexpr int limit = 2;
    auto clamp = [limit](int value) { return least(value, limit); };
    Row row{{4, 5, 6}};
    const int *last = &table[2];
    yc_yield(clamp(9));
    static_assert(row.size() == 3 && limit == 2);
    yc_yield(*last + row.cells[limit]);
}

YC_GENERATOR(int) static void constant_of_each_call(const int *callers) {
    const int marker = 3;
    constexpr int length = 2;
    const int cells[length] = {marker, *&length};
    yc_yield(&marker == callers);
    if (callers == nullptr)
        constant_of_each_call(&marker);
    yc_yield(cells[0] + cells[1]);
}
YC_GENERATOR(int) static void constants_of_two_calls() {
    constant_of_each_call(nullptr);
}

template <class Flag> static yc::generator<int> by_tag(Flag flag) {
    if constexpr (flag)
        yc_yield(1);
    else
        yc_yield(2);
    return {};
}

struct Flags {
    int bits : 3;
};
YC_GENERATOR(int) static void bit_fields() {
    Flags flags{1};
    yc_wait_until(flags.bits);
    yc_yield(flags.bits);
}

int main() {
    expect_text(elements_of(captured_in_a_template('a', 4)), "1 5 2");
    GENERATE(read_by_the_step_of_a_loop, "0 0 0 6");
    GENERATE(assigned_before_a_suspension<int>, "5 4 5");
    GENERATE(parameter_of_a_member_template, "7 8");
    expect_text(elements_of(not_a_trait<Setting>()), "0 1");
    Setting::value = 7;
    expect_text(elements_of(not_a_trait<Setting>()), "0 7");
    GENERATE(constants, "2 9");
    GENERATE(constants_of_two_calls, "0 0 5 5");
    expect_text(elements_of(by_tag(std::true_type())), "1");
    GENERATE(bit_fields, "1");
    return finish();
}
