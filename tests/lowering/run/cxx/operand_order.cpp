// What the language evaluates first is read before a later operand suspends.
// flags: -std=c++17 -pedantic
// skip: runtime
#include "check.hpp"

#include <initializer_list>

static void first(int value) {
    note(value);
}
static void second(int value) {
    note(-value);
}

static struct Table {
    void (*run)(int);
    int length;
    int *place;
} table;
static int places[2];

YC_GENERATOR(int) static int change(int value) {
    yc_yield(0);
    table = {second, 1, places + 1};
    return value;
}

template <class T> YC_GENERATOR(int) static void reads_first(T &from) {
    from = {first, 3, places};
    from.run(change(1));

    from = {first, 3, places};
    int *row = new int[from.length]{change(2)};
    note(row[0] + row[2]);
    delete[] row;

    from = {first, 3, places};
    note(new (from.place) int(change(3)) == places);

    if (__builtin_expect(!!(change(from.length)), 0))
        mark("likely");
}

YC_GENERATOR(int) static void in_order() {
    reads_first(table);
    table.place = places;
    note(new (table.place) int(change(3)) == places);
}

struct Cell {
    Cell(int) { mark("converted"); }
    Cell(Cell &&) = default;
    void operator=(Cell) { mark("assigned"); }
    YC_GENERATOR(int) Cell &at() {
        yc_yield(0);
        return *this;
    }
};

struct Item {
    Item(char name) : life(name) {}
    Item(std::initializer_list<Item> all) : life('z') {
 for (const Item &each : all)
 last = &each; }

    Pinned life;
    const Item *last = nullptr;
};
struct Sink {
    YC_GENERATOR(int) void numbers(std::initializer_list<int> all) {
        yc_yield(0);
        for (const int each : all)
            note(each);
    }
    YC_GENERATOR(int) void items(std::initializer_list<Item> all) {
        yc_yield(0);
        for (const Item &each : all)
            note(each.last->life.number());
    }
};

template <class Row, class To> YC_GENERATOR(int) static void converts(Row &row, To &to) {
    row.at() = 1;
    to.numbers({opaque(1), opaque(2)});
    to.items({{'a', 'b'}, {'c'}});
}

YC_GENERATOR(int) static void conversions() {
    Cell cell(0);
    Sink sink;
    converts(cell, sink);
}

static int count(Token token) {
    return token.value();
}

// warning: the 'Token' that this call takes by value dies when it returns
YC_GENERATOR(int) static void early_parameter() {
    yc_yield(count(Token(4)));
}

YC_GENERATOR(int) static void parameters_on_time() {
    note(change(1) + count(Token(2)));
    const int chosen = opaque(1) ? count(Token(5)) : change(6);
    yc_yield(chosen);
}

struct Statics {
    static inline int count = 1;
    static inline void (*run)(int) = first;
    static constexpr int small = 2;
};

YC_GENERATOR(int) static int change_statics() {
    yc_yield(0);
    Statics::count += 2;
    Statics::run = Statics::run == first ? second : first;
    return 1;
}

template <class T> YC_GENERATOR(int) static void reads_statics_first() {
    note(T::count << change_statics());
    T::run(change_statics());
    const char narrow[] = {T::small, static_cast<char>(change_statics())};
    note(narrow[0]);
}

int main() {
    GENERATE(reads_statics_first<Statics>, "0 2 0 -1 0 2");
    GENERATE(in_order, "0 1 0 2 0 1 0 likely 0 1");
    GENERATE(conversions, "converted converted 0 assigned 0 1 2 +a +b +z +c +z 0 2 3 -z -z -c -b -a");
    GENERATE(early_parameter, "4");
    GENERATE(parameters_on_time, "0 3 5");
    return finish();
}
