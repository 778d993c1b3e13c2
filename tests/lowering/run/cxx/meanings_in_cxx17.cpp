// A name that moves into the frame means what it did, also in the declarations that C++17 adds.
// flags: -std=c++17 -pedantic
// skip: runtime
#include "check.hpp"

#define SAME_TYPE(...) static_assert(std::is_same_v<__VA_ARGS__>)

YC_GENERATOR(int) static int give(int value) {
    yc_yield(value);
    return value;
}

static int category(Token &, int = 0) { return 1; }
static int category(const Token &, int = 0) { return 2; }
static int category(Token &&, int = 0) { return 3; }
static int width(char) { return 1; }
static int width(int) { return 4; }
static int width(const void *, int) { return 8; }

YC_GENERATOR(int) static void overloads_and_types() {
    Token plain(1);
    const Token constant(2);
    Token &&moved = std::move(plain);
    char letter = 'x';
    int row[3] = {};
    constexpr int length = 2;
    yc_yield(0);
    SAME_TYPE(decltype(plain), Token);
    SAME_TYPE(decltype((plain)), Token &);
    SAME_TYPE(decltype(constant), const Token);
    SAME_TYPE(decltype(moved), Token &&);
    SAME_TYPE(decltype(row), int[3]);
    SAME_TYPE(decltype(give(1)), int);
    decltype(auto) copy = letter;
    decltype(auto) alias = (letter);
    note(category(plain, give(0)));
    note(category(constant, give(0)));
    note(category(moved, give(0)));
    note(category(std::move(plain), give(0)));
    note(category(Token(3), give(0)));
    alias++;
    note(width(letter) + width(+letter) + width(nullptr, give(0)));
    note(letter - copy + plain.value() + std::integral_constant<int, length>::value + row[2]);
}

YC_GENERATOR(int) static Token from_a_local() {
    Token token(1);
    yc_yield(0);
    return token;
}

YC_GENERATOR(int) static Loud from_a_parameter(Loud loud) {
    yc_yield(0);
    return loud;
}

YC_GENERATOR(int) static Loud from_a_reference(Loud &loud) {
    yc_yield(0);
    return loud;
}

YC_GENERATOR(int) static int &same(int &target) {
    yc_yield(0);
    return target;
}

YC_GENERATOR(int) static void implicit_moves() {
    note(from_a_local().value());
    Loud loud = from_a_parameter(Loud(2));
    note(from_a_reference(loud).value);
    same(loud.value)++;
    note(from_a_parameter(loud).value);
}

YC_GENERATOR(int) static Pinned make(char name) {
    yc_yield(0);
    return Pinned(name);
}

YC_GENERATOR(int) static int take(Pinned object) {
    yc_yield(object.number());
    return object.number();
}

YC_GENERATOR(int) static void elision() {
    Pinned a = make('a');
    auto b = opaque(1) ? make('b') : Pinned('n');
    take(make('c'));
    yc_yield(a.number() + b.number());
}

struct Entry {
    Pinned key;
    int value;
};

// Takes part in structured bindings as a tuple does.
struct Halves {
    template <std::size_t I> int get() const { return life.number() * 10 + int(I); }

    Pinned life;
};

template <> struct std::tuple_size<Halves> : std::integral_constant<std::size_t, 2> {};
template <std::size_t I> struct std::tuple_element<I, Halves> {
    using type = int;
};

YC_GENERATOR(int) static void bindings() {
    auto [key, value] = Entry{'a', give(5)};
    const auto &[low, high] = Halves{'b'};
    int row[] = {1, 2};
    auto [first, second] = row;
    auto &[left, right] = row;
    SAME_TYPE(decltype(value), int);
    yc_yield(value++);
    left = 7;
    yc_yield(key.number() + value + low + high + first + second + row[0] + right);
}

YC_GENERATOR(int) static void initialisers() {
    if (Pinned a('a'); give(0))
        yc_yield(-1);
    else if (Pinned b = make('b'); b)
        yc_yield(a.number() + b.number());
    switch (Pinned c('c'); give(c.number())) {
    case 3:
        yc_yield(4);
    }
    Entry entries[] = {{'d', 1}, {'e', 2}};
    for (auto &[key, value] : entries)
        yc_yield(key.number() * value);
}

struct Cursor {
    int operator*() const { return at; }
    void operator++() { at++; }
    bool operator!=(int end) const { return at != end; }

    Pinned life;
    int at;
};

struct Span {
    Cursor begin() const { return {'i', 1}; }
    int end() const { return 3; }

    Pinned life;
};

YC_GENERATOR(int) static void hidden_iterator() {
    for (int each : Span{'r'})
        yc_yield(each);
}

template <class... T> YC_GENERATOR(int) static void each_of(T... values) {
    (yc_yield(values), ...);
    if constexpr (sizeof...(T) > 1)
        yc_yield((values + ...));
}

YC_GENERATOR(int) static void deduction() {
    std::pair pair(give(1), 'x');
    each_of(pair.first);
    each_of(2, short(3), 4);
}

int main() {
    GENERATE(overloads_and_types, "0 0 1 0 2 0 1 0 3 0 3 0 13 4");
    GENERATE(implicit_moves, "0 1 0 move 0 copy 2 0 copy 0 move 3");
    GENERATE(elision, "0 +a 0 +b 0 +c 3 -c 3 -b -a");
    CANCEL_EACH(elision, ", -a, -b -a, -c -b -a, -b -a");
    GENERATE(bindings, "+a 5 +b 5 60 -b -a");
    CANCEL_EACH(bindings, "-a, -b -a, -b -a");
    GENERATE(initialisers, "+a 0 0 +b 3 -b -a +c 3 4 -c +d +e 4 10 -e -d");
    CANCEL_EACH(initialisers, "-a, -a, -b -a, -c, -c, -e -d, -e -d");
    GENERATE(hidden_iterator, "+r +i 1 2 -i -r");
    CANCEL_EACH(hidden_iterator, "-i -r, -i -r");
    GENERATE(deduction, "1 1 2 3 4 9");
    expect(Token::alive(), 0);
    return finish();
}
