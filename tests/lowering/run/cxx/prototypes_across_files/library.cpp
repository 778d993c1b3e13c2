#include "library.hpp"

namespace library {

YC_GENERATOR(int) Token total(Token first, int more) {
    Pinned t('t');
    yc_yield(first.value());
    return Token(first.value() + more);
}

YC_GENERATOR(int) void fail(int code) {
    yc_yield(code);
    throw code;
}

YC_GENERATOR(int) void fail(char name) {
    Pinned life(name);
    fail(life.number());
}

yc::generator<Token> tokens(int count) {
    for (int i = 1; i <= count; i++)
        yc_yield(Token(i));
    return {};
}

YC_GENERATOR(int) int Counter::up_to(int limit) {
    while (count_ < limit)
        yc_yield(count_++);
    return count_;
}

YC_GENERATOR(int) void Counter::zero() {
    yc_yield(0);
}

yc::generator<int> Counter::so_far() const {
    yc_yield(count_);
    return {};
}

} // namespace library

YC_GENERATOR(int) int from_cxx(int value) {
    Pinned x('x');
    yc_yield(value);
    return value + 1;
}
