// Delegating to ranges, owning captures, bodies without a yield, and an iterator after an exception.
#include "check.hpp"

#include <yieldc.hpp>

using Numbers = yc::generator<int>;

// Its iterator gives temporaries, and throws at 9.
struct Tokens {
    struct Iterator {
        int at;

        Token operator*() const { return at == 9 ? throw 9 : Token(at); }
        void operator++() { at++; }
        bool operator!=(const Iterator &other) const { return at != other.at; }
    };

    Iterator begin() const { return {first}; }
    Iterator end() const { return {first + 2}; }

    int first;
    Pinned name{'r'};
};

struct Peek {
    Peek(const Token &token) : seen(&token) {}
    operator int() const { return seen->value(); }

    const Token *seen;
};

struct Letters {
    char all[2];
};
static const char *begin(const Letters &letters) {
    return letters.all;
}
static const char *end(const Letters &letters) {
    return letters.all + 2;
}

static yc::generator<long> longs() {
    yc_yield(7);
    yc_yield();
    return {};
}

YC_GENERATOR(int) static void from_ranges() {
    int local[] = {1, 2};
    yc_yield_from(local);
    yc_yield_from(Letters{{3, 4}});
    yc_yield_from(longs());
}

static yc::generator<Peek> peeks(int first) {
    try {
        yc_yield_from(Tokens{first});
    } catch (int) {
        mark("caught");
    }
    return {};
}

template <class T, class Range> static yc::generator<T> all_of(Range &&range) {
    yc_yield_from(std::forward<Range>(range));
    return {};
}

static yc::generator<int &> cells(int (&row)[2]) {
    yc_yield_from(row);
    return {};
}

static void ranges() {
    {
        const Allocations allocations;
        GENERATE(from_ranges, "1 2 3 4 7");
        expect(allocations.made, 1); // for `longs`
    }
    expect_text(elements_of(peeks(1)), "+r 1 2 -r");
    expect_text(elements_of(peeks(8)), "+r 8 -r caught");
    peeks(1).begin();
    expect_text(take_trace(), "+r -r");
    int row[] = {5, 6};
    for (int &cell : cells(row))
        cell++;
    expect_text(elements_of(all_of<int>(row)), "6 7");
    expect_text(elements_of(all_of<int>(all_of<int>(longs()))), "7");
    expect_text(elements_of(all_of<Peek>(Tokens{3})), "+r 3 4");
    expect_text(take_trace(), "-r");
    expect(Token::alive(), 0);
}

static Numbers counter(Token from) {
    return [from = std::move(from), next = 0](int count) mutable -> Numbers {
        while (next < count)
            yc_yield(from.value() + next++);
        return {};
    }(2);
}

template <class T> static Numbers twice(T value) {
    return [=]() -> Numbers {
        yc_yield_from(counter(Token(value)));
        yc_yield(value);
        return {};
    }();
}

static Numbers dangling(int value) {
    const auto make = [value]() -> Numbers {
        yc_yield(value);
        return {};
    };
    // warning: captures of 'make' die
    return make();
}

static void captures() {
    const Allocations allocations;
    {
        Numbers kept = counter(Token(4));
        expect(Token::alive(), 1);
        expect_text(elements_of(kept), "4 5");
    }
    expect(Token::alive(), 0);
    expect_text(elements_of(twice(1)), "1 2 1");
    expect_text(elements_of(all_of<int>(twice(1))), "1 2 1");
    (void)&dangling;
}

// warning: has no yield.*YC_COROUTINE
static Numbers eager() {
    mark("eager");
    return {};
}

static Numbers empty() {
    return {};
}

YC_COROUTINE static Numbers lazy(Token token) {
    note(token.value());
    return {};
}

YC_COROUTINE static Numbers annotated_anyway() {
    lazy(Token(2));
    yc_yield(3);
    return {};
}

struct Table {
    YC_STACKLESS virtual Numbers rows() {
        mark("rows");
        return {};
    }
};

static void bodies_without_a_yield() {
    Table table;
    Numbers all[] = {eager(), empty(), lazy(Token(1)), annotated_anyway(), table.rows()};
    mark("|");
    for (Numbers &each : all)
        for (int element : each)
            note(element);
    expect_text(take_trace(), "eager | 1 2 3 rows");
}

static Numbers joined(Numbers first, Numbers second) {
    yc_yield_from(first);
    yc_yield_from(second);
    return {};
}
static Numbers concat(Numbers &&last) {
    return std::move(last);
}
template <class... Rest> static Numbers concat(Numbers &&first, Rest &&...rest) {
    return joined(std::move(first), concat(std::forward<Rest>(rest)...));
}
static Numbers borrowing(Numbers &&inner) {
    return all_of<int>(inner);
}

static Numbers keeps_a_temporary() {
    // warning: temporary dies before the generator runs
    return borrowing(twice(1));
}

static yc::generator<Token> fails() {
    yc_yield(Token(1));
    throw 2;
}

int main() {
    ranges();
    captures();
    bodies_without_a_yield();

    Numbers three = concat(twice(1), empty(), counter(Token(8)));
    expect_text(elements_of(three), "1 2 1 8 9");
    (void)&keeps_a_temporary;

    yc::generator<Token> failing = fails();
    auto at = failing.begin();
    try {
        ++at;
    } catch (int thrown) {
        note(thrown);
    }
    expect(at == failing.end(), true);
    expect_text(take_trace(), "2");
    return finish();
}
