// yc::task and yc_await.
// engine: in_handler private-stack
#include "check.hpp"

#include <yieldc.hpp>

// Runs a task to its end, and takes the trace. Each suspension leaves a "." in it.
template <class T> const char *trace_of_task(yc::task<T> &task) {
    while (record(task.resume(), nullptr))
        mark(".");
    return take_trace();
}
template <class T> T result_of(yc::task<T> task, const char *trace) {
    expect_text(trace_of_task(task), trace);
    expect(task.done(), true);
    return task.result();
}

struct Point {
    int x, y;
};
struct Wide {
    Wide(int number) : value(number) {}
    long value;
};

// Results.

yc::task<> nothing() {
    mark("nothing");
    return {};
}
yc::task<int> number(int value) {
    yc_yield();
    return value;
}
yc::task<Token> token(int value) {
    Token made(value);
    yc_yield();
    return made;
}
yc::task<Token> passed(Token given) { return given; }
yc::task<Point> point(int x) { return {x, 2}; }
yc::task<Point> origin() { return {}; }
yc::task<Wide> converted() { return yc_await(number(7)); }
yc::task<const char *> null() { return 0; }
yc::task<int &> place(int &target) {
    yc_yield();
    return target;
}
yc::task<int> picked(bool first) { return first ? number(1) : number(2); }
template <class T> yc::task<T> twice(T value) {
    yc_await(nothing());
    return value + yc_await(number(value));
}
template <class T> yc::task<T> forwarded(yc::task<T> inner) {
    T value = yc_await(inner);
    return value;
}
yc::task<> both(yc::task<> first, yc::task<int &> second) {
    yc_await(first);
    yc_await(second)++;
    return {};
}
template <class T> yc::task<T> zero() { return {}; }

yc::task<int> sum() {
    int target = 0;
    yc_await(place(target)) = 100;
    const Token held = yc_await(token(20));
    return target + held.value() + yc_await(picked(false)) + yc_await(passed(Token(1))).value();
}

void results() {
    yc::task<> lazy = nothing();
    expect_text(take_trace(), "");
    expect(lazy.done(), false);
    result_of(std::move(lazy), "nothing");
    expect(lazy.done(), true);
    expect(result_of(token(3), ".").value(), 3);
    expect(result_of(point(1), "").y, 2);
    expect(result_of(origin(), "").x, 0);
    expect(result_of(converted(), ".").value, 7);
    expect(result_of(null(), "") == nullptr, true);
    expect(result_of(twice(4), "nothing ."), 8);
    expect(result_of(forwarded(token(5)), ".").value(), 5);
    expect(result_of(zero<int>(), ""), 0);
    result_of(zero<void>(), "");
    int count = 0;
    result_of(both(nothing(), place(count)), "nothing .");
    expect(count, 1);
    expect(result_of(sum(), ". . ."), 123);
    expect(Token::alive(), 0);
}

// Virtual members and lambdas.

struct Actor {
    virtual ~Actor() { mark("~actor"); }
    virtual yc::task<int> act() = 0;
    yc::task<int> act_twice() { return yc_await(act()) * 10 + yc_await(act()); }
};
struct Counter : Actor {
    yc::task<int> act() override {
        yc_yield();
        return ++count;
    }
    int count = 0;
};

yc::task<int> closure(int value) {
    return [held = Token(value)]() -> yc::task<int> {
        yc_yield();
        return held.value();
    }();
}
yc::task<int> awaits_lambdas() {
    int local = 2;
    auto named = [&](int factor) -> yc::task<int> { return local * yc_await(number(factor)); };
    const int first = yc_await(named(3));
    return first + yc_await([held = Token(10)]() -> yc::task<int> {
               yc_yield();
               return held.value();
           }());
}

// It replaces its own task, which goes on to its next suspension.
struct Guard {
    yc::task<> patrol() {
        Pinned p('p');
        behaviour = nothing();
        mark("replaced");
        yc_yield();
        mark("never");
        return {};
    }
    yc::task<> behaviour;
};

void members() {
    {
        Counter counter;
        expect(result_of(static_cast<Actor &>(counter).act_twice(), ". ."), 12);
    }
    take_trace();
    expect(result_of(closure(6), "."), 6);
    expect(result_of(awaits_lambdas(), ". ."), 16);
    expect(Token::alive(), 0);
    Guard guard;
    guard.behaviour = guard.patrol();
    expect(guard.behaviour.resume(), YC_DONE);
    expect_text(trace_of_task(guard.behaviour), "+p replaced -p nothing");
}

// Exceptions and cancellation.

yc::task<int> fails(int code) {
    Pinned f('f');
    yc_yield();
    throw code;
}
yc::task<int> (*volatile fails_opaquely)(int) = fails;
yc::task<int> catches() {
    int total = 0;
    try {
        yc_await(fails(1));
    } catch (int code) {
        total += code;
    }
    try {
        yc_await(fails_opaquely(20));
    } catch (int code) {
        total += code;
    }
    return total;
}
YC_STACKFUL yc::task<Token> in_handler() {
    try {
        yc_await(fails(3));
    } catch (int code) {
        return yc_await(token(code));
    }
    return {};
}

YC_COROUTINE int annotated(int depth);
yc::task<int> layer(int depth) {
    Pinned t(static_cast<char>('a' + depth));
    if (depth == 0)
        yc_yield();
    return depth == 0 ? 0 : annotated(depth - 1) + 1;
}
yc::task<int> (*volatile layer_opaquely)(int) = layer;
YC_COROUTINE int annotated(int depth) {
    Pinned c(static_cast<char>('a' + depth));
    return yc_await(layer_opaquely(depth - 1)) + 1;
}

void endings() {
    expect(result_of(catches(), "+f . -f +f . -f"), 21);
    expect(result_of(in_handler(), "+f . -f .").value(), 3);
    yc::task<int> failing = fails(4);
    failing.resume();
    try {
        failing.resume();
    } catch (int code) {
        note(code);
    }
    expect(failing.done(), true);
    try {
        failing.result();
    } catch (const std::exception &) {
        mark("refused");
    }
    expect_text(take_trace(), "+f -f 4 refused");

    expect(result_of(layer(4), "+e +d +c +b +a . -a -b -c -d -e"), 4);
    layer(4).resume();
    expect_text(take_trace(), "+e +d +c +b +a -a -b -c -d -e");

    // One that was begun by hand is awaited from where it is.
    yc::task<int> begun = layer(2);
    begun.resume();
    expect(result_of(forwarded(std::move(begun)), "+c +b +a -a -b -c"), 2);
    yc::task<int> finished = number(9);
    trace_of_task(finished);
    expect(result_of(forwarded(std::move(finished)), ""), 9);

    yc_handle handle = token(8);
    while (yc_handle_resume(handle) != YC_DONE) {
    }
    Token taken;
    yc_handle_result(handle, &taken);
    yc_handle_destroy(handle);
    expect(taken.value(), 8);
}

// Depth and memory.

struct Deep {
    YC_STACKLESS virtual yc::task<int> down(int depth) {
        if (depth == 0) {
            yc_yield();
            return 0;
        }
        yc::task<int> next = down(depth - 1);
        return yc_await(next) + 1;
    }
};
YC_STACKLESS yc::task<int> down(int depth) {
    if (depth == 0)
        yc_yield();
    return depth == 0 ? 0 : yc_await(down(depth - 1)) + 1;
}
YC_STACKLESS yc::task<int> leaf() {
    yc_yield();
    return 1;
}
YC_STACKLESS yc::task<int> leaves() { return yc_await(leaf()) + yc_await(leaf()); }

void memory() {
    Deep deep;
    expect(result_of(deep.down(300000), "."), 300000);
    expect(deep.down(300000).resume(), YC_YIELDED);
    expect(result_of(down(300000), "."), 300000);
    expect(down(300000).resume(), YC_YIELDED);

    Allocations allocations;
    expect(result_of(leaves(), ". ."), 2);
    expect(allocations.made, 1);
    allocations.limit = 3;
    expect(down(5).resume(), YC_NO_MEMORY);
    try {
        deep.down(5).resume();
    } catch (const std::bad_alloc &) {
        mark("bad_alloc");
    }
    expect_text(take_trace(), "bad_alloc");
}

// Objects of the user's, and generators that wait.

struct Countdown {
    int left;
    const Pinned &name;

    yc_status poll() { return left-- > 0 ? YC_WAITING : YC_DONE; }
    int result() const { return name.number(); }
    void cancel() { mark("cancel"); }
};
yc::task<int> counts_down() { return yc_await(Countdown{2, Pinned('c')}); }

yc::generator<int> slow_numbers(const Pinned &name) {
    for (int i = 0; i < 2; i++)
        yc_yield(yc_await(Countdown{1, name}) + i);
    return {};
}
yc::task<int> totals() {
    int total = 0;
    for (int each : yc_await(slow_numbers(Pinned('b'))))
        total += note(each);
    Pinned d('d');
    yc::generator<int> kept = slow_numbers(d);
    for (auto &each : yc_await(kept)) {
        yc_yield();
        total += note(each);
        break;
    }
    return total;
}

void objects() {
    expect(result_of(counts_down(), "+c . . -c"), 3);
    expect(counts_down().resume(), YC_WAITING);
    expect_text(take_trace(), "+c cancel -c");
    expect(result_of(totals(), "+b . 2 . 3 -b +d . . 4 -d"), 9);
}

int main() {
    results();
    members();
    endings();
    memory();
    objects();
    return finish();
}
