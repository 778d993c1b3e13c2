// flags: -std=gnu++17
// Bodies that neither engine can rewrite run as written, and are cancelled by an exception.
#include "check.hpp"

#include <yieldc.hpp>

// engine: pass any
YC_GENERATOR(int) static int pass(int value) {
    const Pinned held('p');
    yc_yield(value);
    return value;
}

// engine: among_temporaries private-stack
// may-warn: statement expression
YC_GENERATOR(int) static void among_temporaries() noexcept {
    const Pinned outer('a');
    yc_defer(mark("deferred"));
    note((Pinned('b'), ({
                 const Pinned inner('c');
                 if (opaque(0) != 0)
                     return;
                 pass(1);
             })));
    try {
        note(pass(0) ?: (Pinned('d') ? pass(2) : 0));
    } catch (...) {
        mark("handler");
    }
}

// It is rewritten for a stack, and lies between the exception and its handler.
// engine: guarded private-stack
YC_GENERATOR(int) YC_STACKFUL static int guarded(Token token) {
    const Pinned held('g');
    try {
        yc_yield(token.value());
    } catch (...) {
        mark("handler");
    }
    return 1;
}

// engine: over_a_stack private-stack
// may-warn: without a middle operand
YC_GENERATOR(int) static int over_a_stack(Token token) {
    return opaque(0) ?: (Pinned('h') ? guarded(Token(token.value())) : 0);
}

// engine: nested private-stack
// may-warn: without a middle operand
YC_GENERATOR(int) static int nested() {
    return opaque(0) ?: (Pinned('i') ? over_a_stack(Token(3)) : 0);
}

// engine: under_a_stack private-stack
YC_GENERATOR(int) YC_STACKFUL static void under_a_stack() {
    const Pinned held('j');
    note(nested());
}

struct Failure {
    ~Failure() { mark("failure gone"); }
};

// engine: in_a_handler private-stack
YC_GENERATOR(int) YC_STACKFUL static void in_a_handler() {
    try {
        throw Failure();
    } catch (Failure) {
        yc_yield(4);
    }
}

struct Slow {
    // engine: Slow::run stackful
    // may-warn: only an ordinary function can be
    YC_GENERATOR(int) void run(int value = usual()) { yc_yield(value); }

    // engine: Slow::begin stackful
    // may-warn: only an ordinary function can be
    YC_GENERATOR(int) int *begin() {
        yc_yield(6);
        return values;
    }
    int *end() { return values + 2; }

private:
    static int usual() { return 5; }

    int values[2] = {7, 8};
};
struct Quick {
    void run() { mark("quick"); }
};

// engine: run_either private-stack
// may-warn: can't be rewritten
template <class Task> YC_GENERATOR(int) static void run_either(Task task) {
    task.run();
}

// engine: calls_by_itself private-stack
// may-warn: range-for calls a coroutine
YC_GENERATOR(int) static void calls_by_itself() {
    const Pinned held('k');
    for (const int value : Slow())
        note(value);
}

// engine: leaves_out_an_argument any
YC_GENERATOR(int) static void leaves_out_an_argument() {
    run_either(Slow());
    run_either(Quick());
}

// engine: from any
static yc::generator<int> from(const Pinned &first) {
    yc_yield(first.number());
    return {};
}

// engine: generates private-stack
// may-warn: without a middle operand
static yc::generator<int> generates() {
    for (const int value : from(Pinned('l')))
        yc_yield(opaque(0) ?: (Pinned('m') ? pass(value) : 0));
    return {};
}

int main() {
    GENERATE(among_temporaries, "+a +b +c +p 1 -p -c 1 -b +p 0 -p +d +p 2 -p 2 -d deferred -a");
    CANCEL_EACH(among_temporaries, "-p -c -b deferred -a, -p deferred -a, -p -d deferred -a");
    GENERATE(under_a_stack, "+j +i +h +g 3 -g -h -i 1 -j");
    CANCEL_EACH(under_a_stack, "-g -h -i -j");
    expect(Token::alive(), 0);
    CANCEL_EACH(in_a_handler, "failure gone failure gone");
    GENERATE(calls_by_itself, "+k 6 7 8 -k");
    CANCEL_EACH(calls_by_itself, "-k");
    GENERATE(leaves_out_an_argument, "5 quick");
    expect_text(elements_of(generates()), "+l +m +p 12 -p 12 -m -l");
    generates().begin();
    expect_text(take_trace(), "+l +m +p -p -m -l");
    return finish();
}
