// What can't be lowered runs on a stack, and its objects still die when it is destroyed.
// flags: -std=gnu++14 -Wno-vla
// skip: stackful
#include "check.hpp"

#include <yieldc.hpp>

// engine: in_a_handler stackful
// warning: inside a catch handler
YC_GENERATOR(int) static void in_a_handler(int code) {
    Pinned a('a');
    try {
        throw Token(code);
    } catch (const Token &token) {
        Pinned b('b');
        yc_yield(token.value());
        throw;
    }
}

YC_GENERATOR(int) static void around_a_handler() {
    Pinned c('c');
    try {
        in_a_handler(1);
    } catch (const Token &token) {
        note(-token.value());
    }
    yc_yield(2);
}

static void each_rethrows_its_own() {
    yc_frame(in_a_handler) first(1), second(2);
    step(first);
    step(second);
    for (auto *frame : {&first, &second}) {
        try {
            frame->resume();
        } catch (const Token &token) {
            note(-token.value());
        }
    }
    expect_text(take_trace(), "+a +b 1 +a +b 2 -b -a -1 -b -a -2");
}

struct Shape {
    virtual ~Shape() = default;
    YC_GENERATOR(int) virtual Token corners(Token first) const = 0;
};

// engine: Line::corners any
// may-warn: is virtual
struct Line : Shape {
    YC_GENERATOR(int) Token corners(Token first) const override {
        Pinned l('l');
        yc_yield(first.value());
        return Token(2);
    }
};

// warning: takes by value dies when it returns
YC_GENERATOR(int) static void through_a_base() {
    Line line;
    const Shape &shape = line;
    Pinned a('a');
    yc_yield(shape.corners(Token(1)).value());
}

// engine: with_a_lambda::lambda any
// may-warn: is a lambda
YC_GENERATOR(int) static void with_a_lambda() {
    Pinned a('a');
    int total = 0;
    YC_GENERATOR(int) auto add = [&](int amount) {
        Pinned b('b');
        yc_yield(total += amount);
        return total;
    };
    add(1);
    yc_yield(add(2) + a.number());
}

static void visit_both(void (*visit)(int)) {
    visit(1);
    visit(2);
}

YC_GENERATOR(int) static void visitor(int value) {
    Pinned v('v');
    yc_yield(value);
}

// engine: with_a_callback private-stack
// warning: takes the address of the coroutine 'visitor'
YC_GENERATOR(int) static void with_a_callback() {
    Pinned a('a');
    visit_both(visitor);
}

// engine: with_an_array stackful
// warning: variable-length array
YC_GENERATOR(int) static void with_an_array() {
    Pinned a('a');
    int row[opaque(2)];
    row[1] = 5;
    try {
        yc_defer(mark("defer"););
        yc_yield(Pinned('b').number());
    } catch (...) {
        mark("never");
    }
    yc_yield(row[1]);
}

// engine: by_request stackful
YC_STACKFUL static yc::generator<Token> by_request(Token first) {
    Pinned a('a');
    yc_yield(std::move(first));
    yc_yield(Token(2));
    return {};
}

static void generators() {
    for (Token &token : by_request(Token(1))) {
        note(token.value());
        break;
    }
    expect_text(take_trace(), "+a 1 -a");

    // engine: generators::lambda any
    // may-warn: is a lambda
    const auto count = [to = opaque(3)](int from) -> yc::generator<int> {
        while (from < to)
            yc_yield(from++);
        return {};
    };
    expect_text(elements_of(count(1)), "1 2");
}

template <class T> YC_GENERATOR(int) void defined_below(T value);
template <class T> YC_GENERATOR(int) void above(T) { defined_below(1); }

// engine: defined_below stackful
// warning: used before its definition
template <class T> YC_GENERATOR(int) void defined_below(T value) { yc_yield(value); }
YC_GENERATOR(int) static void through_a_prototype() { above('a'); }

int main() {
    GENERATE(through_a_prototype, "1");
    GENERATE(around_a_handler, "+c +a +b 1 -b -a -1 2 -c");
    CANCEL_EACH(around_a_handler, "-b -a -c, -c");
    each_rethrows_its_own();
    GENERATE(through_a_base, "+a +l 1 -l 2 -a");
    CANCEL_EACH(through_a_base, "-l -a, -a");
    GENERATE(with_a_lambda, "+a +b 1 -b +b 3 -b 4 -a");
    CANCEL_EACH(with_a_lambda, "-b -a, -b -a, -a");
    GENERATE(with_a_callback, "+a +v 1 -v +v 2 -v -a");
    CANCEL_EACH(with_a_callback, "-v -a, -v -a");
    GENERATE(with_an_array, "+a +b 2 -b defer 5 -a");
    CANCEL_EACH(with_an_array, "-b defer -a, -a");
    generators();
    expect(Token::alive(), 0);
    return finish();
}
