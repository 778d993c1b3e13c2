// flags: -std=c++20 -pedantic
#include "check.hpp"

#include <compare>
#include <yieldc.hpp>

struct Rank {
    Pinned life;

    bool operator==(int number) const { return life.number() == number; }
    std::strong_ordering operator<=>(const Rank &other) const {
        return life.number() <=> other.life.number();
    }
};

YC_GENERATOR(int) static Rank rank(char name) {
    yc_yield(0);
    return {name};
}

YC_GENERATOR(int) static int give(int value) {
    yc_yield(value);
    return value;
}

YC_GENERATOR(int) static void compares() {
    note(rank('a') != 2);
    note(give(2) == Rank{'b'});
    note(rank('d') < rank('c'));
    note(Rank{'e'} != 1 && give(7));
    note((yc_yield(8), rank('f')).life.number());
}

template <class T> YC_GENERATOR(int) void compares_any(T) {
    note(T(2) != rank('a'));
}

YC_GENERATOR(int) static void compares_in_a_template() {
    compares_any(0);
}

YC_GENERATOR(int) static void fills_from_parentheses() {
    int numbers[3](1, 2, 3);
    Pinned objects[]('a', 'b');
    yc_yield(0);
    for (const int each : numbers)
        note(each);
    note(objects[1].number());
}

static yc::generator<int> only(int value) {
    yc_yield(value);
    return {};
}

static yc::generator<int> delegates_in_initialisers() {
    if (only(1); opaque(1) == 1)
        switch (only(2); opaque(0)) {
        default:
            for (only(3); const int each : only(4))
                yc_yield(each);
        }
    return {};
}

int main() {
    expect_text(elements_of(delegates_in_initialisers()), "1 2 3 4");
    GENERATE(compares, "0 +a 1 -a 2 +b 1 -b 0 +d 0 +c 0 -c -d +e 7 1 -e 8 0 +f 6 -f");
    GENERATE(compares_in_a_template, "0 +a 1 -a");
    GENERATE(fills_from_parentheses, "+a +b 0 1 2 3 2 -b -a");
    CANCEL_EACH(fills_from_parentheses, "-b -a");
    return finish();
}
