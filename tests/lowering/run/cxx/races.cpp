// yc_race and yc_all, without a scheduler.
#include "check.hpp"

#include <yieldc.hpp>

YC_COROUTINE int after(int turns, const Pinned &name) {
    while (turns-- > 0)
        yc_yield();
    return name.number();
}
YC_COROUTINE Token owner(char name, int turns) {
    Pinned own(name);
    return Token(after(turns, own));
}
YC_COROUTINE int recursive(char name, int depth) {
    Pinned own(name);
    if (depth == 0)
        yc_yield();
    return depth == 0 ? 0 : recursive(static_cast<char>(name + 1), depth - 1) + 1;
}
YC_STACKFUL YC_COROUTINE int on_a_stack(char name, int turns) {
    Pinned own(name);
    return after(turns, own);
}
// engine: on_a_stack stackful
YC_COROUTINE void throws(int turns) {
    while (turns-- > 0)
        yc_yield();
    throw 7;
}
YC_GENERATOR(int) void counts(int from, int to) {
    for (; from <= to; from++)
        yc_yield(from);
}
yc::task<int> task(char name, int turns) { return owner(name, turns).value(); }
yc::task<int> (*volatile opaque_task)(char, int) = task;

// The arguments of an arm are evaluated when it starts, and its place when it finishes.
YC_GENERATOR(int) void first_wins() {
    int first = 0;
    Token second;
    yc_yield(yc_race(first = after(2, Pinned('a')), second = owner('b', 1), owner('c', 5)));
    yc_yield(first * 10 + second.value());
    int places[2] = {0, 0};
    const int winner = yc_race(places[note(1)] += after(0, Pinned('d')), after(note(99), Pinned('e')));
    yc_yield(winner * 10 + places[1]);
}

YC_GENERATOR(int) void all_finish() {
    int a = 0, b = 0;
    long c = 0;
    yc_all(a = recursive('a', 1), b = recursive('m', 2), c = on_a_stack('x', 2));
    yc_yield(static_cast<int>(a * 10000 + b * 100 + c));
}

// No compiler may warn that these are unset.
YC_STACKFUL YC_GENERATOR(int) void assigns_on_a_stack() {
    int a, b;
    struct {
        int parts[1];
    } whole;
    yc_all(a = after(1, Pinned('a')), yc_all(b = after(0, Pinned('b'))));
    if (yc_race(whole.parts[0] = after(1, Pinned('c')), after(2, Pinned('d'))) == 0)
        yc_yield(a * 100 + b * 10 + whole.parts[0]);
}
// engine: assigns_on_a_stack stackful

YC_GENERATOR(int) void values() {
    yc_all(counts(1, 3), counts(10, 11));
    switch (yc_race(counts(1, 9), counts(20, 21))) {
    case 0:
        mark("long");
        break;
    default:
        mark("short");
    }
}

YC_GENERATOR(int) void nested() {
    int inner = -1;
    yc_yield(yc_race(yc_all(owner('a', 0), owner('b', 3)),
                     inner = yc_race(owner('c', 2), owner('d', 1))));
    yc_yield(inner);
}

YC_GENERATOR(int) void with_exception() {
    try {
        yc_all(recursive('a', 1), owner('x', 3), throws(0), owner('y', 3));
    } catch (int code) {
        note(code);
    }
}

// A task with a name is only borrowed.
YC_GENERATOR(int) void with_tasks() {
    int value = 0;
    yc::task<int> named = task('a', 2);
    yc_yield(yc_race(value = yc_await(named), yc_await(opaque_task('b', 5)), task('c', 5),
                     value = yc_await(task('d', 1))));
    yc_yield(value * 10 + yc_await(named));
}

template <class T, class Name> YC_COROUTINE T generic(Name name) {
    T value{};
    int number = 0;
    yc_all(value = owner(name, 1), number = after(2, Pinned('b')));
    while (yc_race(number = yc_await(task(name, number - 2)), after(1, Pinned('z'))) == 1)
        number--;
    return value;
}
YC_GENERATOR(int) void in_template() { yc_yield(generic<Token>('a').value()); }

// The assignment converts one type of value first, and takes the other as it is.
template <class T> struct Maybe {
    Maybe() = default;
    Maybe(int number) : value(number) {}
    Maybe &operator=(Maybe &&) = default;
    Maybe &operator=(Token &&token) { return *this = token.value(); }
    int value = 0;
};
template <class T> yc::task<int> within(yc::task<T> work, int turns) {
    Maybe<T> result;
    yc_race(result = yc_await(work), after(turns, Pinned('t')));
    return result.value;
}
yc::task<Token> token(char name) { return owner(name, 1); }
YC_GENERATOR(int) void with_timeouts() {
    yc_yield(yc_await(within(task('a', 1), 2)));
    yc_yield(yc_await(within(token('b'), 2)));
    const int late = yc_await(within(token('c'), 0));
    yc_yield(late);
}

// It races against itself, so those frames are allocated.
YC_COROUTINE int tree(int depth) {
    Pinned own(static_cast<char>('a' + depth));
    int left = 0, right = 0;
    if (depth == 0)
        yc_yield();
    else
        yc_all(left = tree(depth - 1), right = tree(depth - 1));
    return left + right + 1;
}
YC_GENERATOR(int) void trees() { yc_yield(tree(1)); }

YC_STACKLESS YC_COROUTINE void forever(char name) {
    Pinned own(name);
    yc_wait_until(false);
}
YC_STACKLESS YC_COROUTINE void bottomless() {
    Pinned own('b');
    bottomless();
}
YC_STACKLESS YC_COROUTINE void starves() { yc_race(forever('f'), bottomless()); }

YC_RECEIVER(int) void takes(int *out) { yc_receive(out); }
YC_RECEIVER(int) int receives() {
    int got = 0;
    return yc_race(forever('f'), takes(&got)) * 100 + got;
}

void without_heap() {
    Allocations allocations;
    GENERATE(first_wins, "+a +b +c -b -c 1 -a 2 +d 1 -d 4");
    GENERATE(nested, "+a -a +b +c +d -d -c -b 1 1");
    expect(allocations.made, 0);
}

void out_of_memory() {
    Allocations allocations;
    allocations.limit = 1;
    yc_frame(starves) frame;
    expect(frame.resume(), YC_NO_MEMORY);
    expect_text(take_trace(), "+f +b +b -b -b -f");
    expect(frame.resume(), YC_NO_MEMORY);
}

YC_STACKLESS YC_COROUTINE void branches(int depth) {
    if (depth == 0)
        yc_yield();
    else
        yc_all(branches(depth - 1), branches(depth - 1));
}

// Arms take their frames from the allocator of the coroutine that races.
void own_allocator() {
    Allocations of_process;
    unsigned char bytes[4096];
    yc_arena arena;
    yc_frame(branches) frame(2);
    yc_handle_set_allocator(frame, yc_arena_init(&arena, bytes, sizeof bytes));
    expect(frame.resume(), YC_YIELDED);
    expect(arena.used > 0, true);
    expect(frame.resume(), YC_DONE);
    expect(of_process.made, 0);
}

void input() {
    yc_frame(receives) frame;
    expect(frame.resume(), YC_NEEDS_INPUT);
    frame.send(5);
    expect(frame.resume(), YC_DONE);
    int result = 0;
    frame.result(&result);
    expect(result, 105);
    expect_text(take_trace(), "+f -f");
}

int main() {
    without_heap();
    GENERATE(all_finish, "+a +b +m +n +o +x -b -a -o -n -m -x 10224");
    CANCEL_EACH(all_finish, "-x -o -n -m -b -a, -x, ");
    GENERATE(assigns_on_a_stack, "+a +b -b -a +c +d -d -c 123");
    GENERATE(values, "1 10 2 11 3 1 20 2 21 3 short");
    CANCEL_EACH(nested, "-d -c -b, , ");
    GENERATE(with_exception, "+a +b +x -x -b -a 7");
    GENERATE(with_tasks, "+a +b +c +d -d -c -b 3 -a 41");
    GENERATE(in_template, "+a +b -a -b +a -a 1");
    GENERATE(with_timeouts, "+a +t -a -t 1 +b +t -b -t 2 +c +t -t -c 0");
    GENERATE(trees, "+b +a +a -a -a -b 3");
    CANCEL_EACH(trees, "-a -a -b, ");
    out_of_memory();
    own_allocator();
    input();
    expect(Token::alive(), 0);
    return finish();
}
