// A recursion's frames share one loop, whether the outermost is driven, embedded or cancelled.
// skip: stackful
#include "check.hpp"

YC_GENERATOR(int) static Token descend(char name, char last, bool throws);

YC_GENERATOR(int) static Token detour(char name, char last, bool throws) {
    yc_yield(0);
    return descend(name, last, throws);
}

YC_GENERATOR(int) static Token descend(char name, char last, bool throws) {
    Pinned life(name);
    yc_yield(life.number());
    if (name == last && throws)
        throw 7;
    if (name == last)
        return Token(1);
    if (name == 'b')
        return detour('c', last, throws);
    const Token inner = descend(name + 1, last, throws);
    yc_yield(-life.number());
    return Token(inner.value() + 1);
}

YC_GENERATOR(int) static void embeds() {
    note(100 * descend('a', 'd', false).value());
}

YC_GENERATOR(int) static void catches() {
    try {
        descend('a', 'd', true);
    } catch (int code) {
        note(100 * code);
    }
    yc_yield(9);
}

static void throws_to_the_driver(char last, const char *trace) {
    yc_frame(descend) frame('a', last, true);
    try {
        trace_of(frame);
    } catch (int code) {
        note(100 * code);
    }
    expect(frame.resume(), YC_DONE);
    expect_text(take_trace(), trace);
}

static void runs_out_of_memory() {
    Allocations allocations;
    allocations.limit = 1;
    yc_frame(descend) frame('c', 'f', false);
    expect(step(frame) && step(frame), true);
    expect(frame.resume(), YC_NO_MEMORY);
    allocations.limit = -1;
    expect(frame.resume(), YC_NO_MEMORY);
    frame.destroy();
    expect_text(take_trace(), "+c 3 +d 4 -d -c");
}

static void has_its_own_allocator() {
    static unsigned char buffer[4096];
    yc_arena arena;
    Allocations allocations;
    allocations.limit = 0;
    yc_frame(descend) frame('c', 'e', false);
    yc_handle_set_allocator(yc_handle_of(descend, &frame),
                            yc_arena_init(&arena, buffer, sizeof buffer));
    expect(step(frame) && step(frame) && step(frame), true);
    expect(arena.used > 0, true);
    frame.destroy();
    expect(arena.used == 0, true);
    expect_text(take_trace(), "+c 3 +d 4 +e 5 -e -d -c");
}

int main() {
    GENERATE(embeds, "+a 1 +b 2 0 +c 3 +d 4 -d -3 -c -b -1 -a 300");
    GENERATE(catches, "+a 1 +b 2 0 +c 3 +d 4 -d -c -b -a 700 9");
    CANCEL_EACH(embeds, "-a, -b -a, -b -a, -c -b -a, -d -c -b -a, -c -b -a, -a");
    throws_to_the_driver('a', "+a 1 -a 700");
    throws_to_the_driver('d', "+a 1 +b 2 0 +c 3 +d 4 -d -c -b -a 700");
    runs_out_of_memory();
    has_its_own_allocator();
    expect(Token::alive(), 0);
    return finish();
}
