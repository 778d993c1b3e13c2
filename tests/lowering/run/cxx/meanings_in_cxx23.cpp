// What C++23 adds, as far as each compiler has it. GCC 12 lacks some, so Clang builds all of this.
// flags: -std=c++2b -pedantic
// skip: gcc
#include "check.hpp"

#include <yieldc.hpp>

using Numbers = yc::generator<int>;

YC_GENERATOR(int) static int wait(int value) {
    yc_yield(value);
    return value;
}

struct Shelf {
    Token item;

    Numbers lent(this const Shelf &self) {
        yc_yield(self.item.value());
        return {};
    }
    Numbers owned(this Shelf self, int times) {
        while (times-- > 0)
            yc_yield(self.item.value());
        return {};
    }
    template <class Self> Numbers deduced(this Self &&self) {
        yc_yield(std::is_const_v<std::remove_reference_t<Self>> ? -1 : self.item.value());
        return {};
    }
    int plus(this const Shelf &self, int more) { return self.item.value() + more; }

    // warning: has an explicit object parameter
    // engine: Shelf::count stackful
    YC_GENERATOR(int) int count(this Shelf &self) { return wait(self.item.value()) + 1; }
};

struct Pair {
    static Numbers operator()(int first) {
        yc_yield(first);
        yc_yield(first + 1);
        return {};
    }
    static int operator[](int a, int b) { return a * 10 + b; }
};

struct Sum {
    static int operator()(const Pinned &a, int b) { return a.number() + b; }
};

YC_GENERATOR(int) static void objects() {
    Shelf shelf{Token(3)};
    yc_yield(shelf.count());
    yc_yield(Shelf{Token(4)}.plus(wait(1)));
    yc_yield((mark("sum"), Sum())(Pinned('a'), wait(2)));
    yc_yield(Pair()[wait(1), wait(2)]);
}

struct Row {
    Pinned name;
    int cells[2] = {1, 2};

    const int (&all() const)[2] { return cells; }
};

YC_GENERATOR(int) static void longer_temporaries() {
    for (int cell : Row{'r'}.all())
        yc_yield(cell);
    for (using Cell = long; Cell cell : Row{'s', {wait(3), 4}}.all())
        note(static_cast<int>(cell));
}

int main() {
    Shelf shelf{Token(5)};
    expect_text(elements_of(shelf.lent()), "5");
    expect_text(elements_of(std::as_const(shelf).deduced()), "-1");
    Numbers owner = Shelf{Token(6)}.owned(2);
    expect_text(elements_of(owner), "6 6");
    for (int each : shelf.deduced())
        expect(each, 5);

    expect_text(elements_of(Pair()(7)), "7 8");
    const auto twice = [](int value) static -> Numbers {
        yc_yield(value);
        Pair::operator()(value);
        return {};
    };
    expect_text(elements_of(twice(1)), "1 1 2");
    const auto down = [](this const auto &self, int from) -> Numbers {
        yc_yield(from);
        if (from > 1)
            yc_yield_from(self(from - 1));
        return {};
    };
    expect_text(elements_of(down(3)), "3 2 1");

    GENERATE(objects, "3 4 1 5 sum +a 2 3 -a 1 2 12");
    GENERATE(longer_temporaries, "+r 1 2 -r +s 3 3 4 -s");
    CANCEL_EACH(longer_temporaries, "-r, -r, -s");
    return finish();
}
