// flags: -std=c++14 -pedantic -fno-exceptions -fno-rtti
// skip: stackful
#include "check.hpp"

#include <yieldc.hpp>

static int news;

void *operator new(size_t size) {
    news++;
    return std::malloc(size);
}

void operator delete(void *block) noexcept {
    std::free(block);
}

void operator delete(void *block, size_t) noexcept {
    std::free(block);
}

template <class T> YC_GENERATOR(T) static T twice(T value) {
    Pinned t('t');
    yc_yield(value);
    yc_yield(value);
    return value;
}

static yc::generator<int> range(int from, int to) {
    Pinned r('r');
    for (; from < to; from++)
        yc_yield(from);
    return {};
}

template <class T> static yc::generator<T> squares(T below) {
    for (T each : range(1, below))
        yc_yield(each * each);
    return {};
}

struct Shelf {
    YC_GENERATOR(int) void all() const {
        for (int each : range(0, twice(size)))
            yc_yield(each);
    }
    yc::generator<int> halves() const {
        twice(size / 2);
        return {};
    }
    yc::generator<int> ends() const {
        yc_yield(0);
        yc_yield(size);
        return {};
    }

    int size;
};

static yc::generator<int> delegates() {
    range(1, 3);
    return {};
}

int main() {
    Allocations allocations;
    const Shelf shelf{2};
    yc_frame(Shelf::all) frame(&shelf);
    expect_text(trace_of(frame), "+t 2 2 -t +r 0 1 -r");
    frame.init(&shelf);
    expect(yc_handle_resume(frame.handle()), YC_VALUE);
    frame.destroy();
    expect_text(take_trace(), "+t -t");

    for (int each : range(1, 3))
        note(each);
    for (long each : squares(4L))
        note(int(each));
    for (int each : shelf.halves())
        note(each);
    for (int each : shelf.ends())
        note(each);
    expect_text(take_trace(), "+r 1 2 -r +r 1 4 9 -r +t 1 1 -t 0 2");
    expect(allocations.made, 0);

    // One that is kept takes a single block, from the user's allocator.
    yc::generator<int> kept = squares(3);
    expect_text(elements_of(kept), "+r 1 4 -r");
    expect(allocations.made, 1);
    expect_text(elements_of(delegates()), "+r 1 2 -r");
    expect(news, 0);
    const Token counted(1);
    escape(&counted);
    expect(news, 1);
    return finish();
}
