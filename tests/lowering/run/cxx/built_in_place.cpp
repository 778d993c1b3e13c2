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

struct Converted {
    Converted(int) {}

    const Converted *self = this;
};
struct Raft {
    Converted anchor;
    int size;
};

template <class T> YC_GENERATOR(int) static void converted_in_place() {
    const T alone = 1;
    Raft raft{1, hold_on(sizeof(T) > 0)};
    note(alone.self == &alone);
    note(raft.anchor.self == &raft.anchor);
}

template <class T> YC_GENERATOR(int) static T &announce(int turn, T &object) {
    yc_yield(turn);
    return object;
}

template <class T> YC_GENERATOR(int) static void assigns_right_side_first() {
    T from = 3, to = 0;
    announce(2, to) = announce(1, from);
    note(to);
}

int main() {
    GENERATE(converted_in_place<Converted>, "0 1 1");
    GENERATE(assigns_right_side_first<int>, "1 2 3");
    GENERATE(results_in_braces, "0 1 0 2");
    GENERATE(dependent_elements<int>, "0 1 0 10 0 12 0 7");
    GENERATE(copy_of_an_array<int>, "0 3");
    return finish();
}
