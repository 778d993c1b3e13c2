// Braces build their objects where they stay, also where only an instantiation shows the members.
// flags: -std=c++17 -Wno-missing-field-initializers -Wno-missing-braces
// skip: runtime stackful
#include "check.hpp"

#include <array>

template <class T> YC_GENERATOR(int) static T hold_on(T value) {
    yc_yield(0);
    return value;
}

template <class T> YC_GENERATOR(int) static T &refer_to(T &object) {
    yc_yield(0);
    return object;
}

YC_GENERATOR(int) static Loud fetch(int value) {
    yc_yield(0);
    return Loud(value);
}

static void show(const Loud &loud) {
    note(loud.value);
}

YC_GENERATOR(int) static void results_in_braces() {
    Loud named{fetch(1)};
    show(named);
    show(Loud{fetch(2)});
}

struct Anchored {
    explicit Anchored(int) {}

    const Anchored *self = this;
};
struct Boat {
    Anchored anchor;
    int size;
};
struct Order {
    Loud item;
    int count;
    int price = 7;
};
struct Line {
    Loud item;
    int count;
};
struct Number : Loud {
    Number(int number = 9) : Loud(number) {}
};

static void print(const Line &line) {
    note(line.item.value + line.count);
}

template <class T> YC_GENERATOR(int) static void dependent_elements() {
    Boat boat{Anchored(1), hold_on(T(2))};
    note(boat.anchor.self == &boat.anchor);
    Order order{Loud(1), hold_on(T(2))};
    note(order.item.value + order.count + order.price);
    std::array<Number, 3> numbers{1, hold_on(T(2))};
    note(numbers[0].value + numbers[1].value + numbers[2].value);
    print({Loud(3), hold_on(T(4))});
}

template <class T> YC_GENERATOR(int) static void copy_of_an_array() {
    T pair[2] = {1, 2};
    auto [first, second] = refer_to(pair);
    pair[0] = 9;
    yc_yield(first + second);
}

int main() {
    GENERATE(results_in_braces, "0 1 0 2");
    GENERATE(dependent_elements<int>, "0 1 0 10 0 12 0 7");
    GENERATE(copy_of_an_array<int>, "0 3");
    return finish();
}
