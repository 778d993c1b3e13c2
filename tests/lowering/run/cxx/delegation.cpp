// skip: stackful
#include "check.hpp"

#include <yieldc.hpp>

static yc::generator<int> range(char name, int from, int to) {
    Pinned life(name);
    for (; from < to; from++)
        yc_yield(from);
    return {};
}

static yc::generator<int> joined(yc::generator<int> started) {
    Pinned j('j');
    yc_yield_from(range('a', 0, 2));
    range('b', 2, 3);
    (void)range('n', 0, 1);
    yc_yield_from(yc::generator<int>());
    yc_yield_from(std::move(started));
    yc_yield(9);
    return {};
}

YC_GENERATOR(int) static void from_a_frame() {
    Pinned f('f');
    yc_yield_from(joined({}));
}

class Tree {
public:
    Tree(const Tree *left, int value, const Tree *right)
        : left_(left), right_(right), value_(value) {}

    yc::generator<int> in_order() const {
        if (left_)
            left_->in_order();
        yc_yield(value_);
        if (right_)
            yc_yield_from(right_->in_order());
        return {};
    }

private:
    const Tree *left_, *right_;
    int value_;
};

static yc::generator<int> fails(char name) {
    Pinned life(name);
    if (name == 'b') {
        yc_yield(1);
        throw 7;
    }
    fails(name + 1);
    mark("never");
    return {};
}

static yc::generator<int> recovers() {
    try {
        fails('a');
    } catch (int code) {
        note(-code);
    }
    yc_yield(2);
    return {};
}

constexpr int depth = 100000; // too much for the native stack
static int levels_left;
static Allocations::Block middle;

// Each level checks that those below it died first.
static yc::generator<int> deep(int level, const Allocations &allocations) {
    levels_left = level;
    yc_defer(expect(levels_left--, level););
    if (level == depth / 2)
        middle = allocations.latest;
    if (level < depth)
        deep(level + 1, allocations);
    else
        for (int i = 0;; i++)
            yc_yield(i);
    return {};
}

static void invert(Allocations::Block block) {
    for (size_t i = 0; i < block.size; i++)
        static_cast<unsigned char *>(block.address)[i] ^= 0xFF;
}

// A level in the middle is spoiled meanwhile, so no element can have passed through it.
static void depth_is_free() {
    Allocations allocations;
    {
        yc::generator<int> numbers = deep(1, allocations);
        auto at = numbers.begin();
        invert(middle);
        for (int i = 1; i < 10; i++)
            expect(*++at, i);
        invert(middle);
        expect(allocations.made, depth);
    }
    expect(levels_left, 0);
}

static void without_memory() {
    Allocations allocations;
    allocations.limit = 2;
    try {
        elements_of(deep(1, allocations));
    } catch (const std::bad_alloc &) {
        mark("refused");
    }
    expect_text(take_trace(), "refused");
}

int main() {
    yc::generator<int> started = range('s', 5, 7);
    note(*started.begin());
    expect_text(elements_of(joined(std::move(started))), "+s 5 +j +a 0 1 -a +b 2 -b 6 -s 9 -j");
    GENERATE(from_a_frame, "+f +j +a 0 1 -a +b 2 -b 9 -j -f");
    CANCEL_EACH(from_a_frame, "-a -j -f, -a -j -f, -b -j -f, -j -f");

    const Tree one(nullptr, 1, nullptr), three(nullptr, 3, nullptr), two(&one, 2, &three);
    const Tree four(&two, 4, nullptr);
    expect_text(elements_of(four.in_order()), "1 2 3 4");
    expect_text(elements_of(recovers()), "+a +b 1 -b -a -7 2");
    depth_is_free();
    without_memory();
    return finish();
}
